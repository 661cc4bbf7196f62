// "kubewhen" in a browser.
import { browserPlatform } from "../engine/browser.ts";
import { evaluator } from "../engine/evaluator.ts";

export const { evaluate, review } = evaluator(
  browserPlatform({
    worker: new URL(WORKER_PATH, import.meta.url).href,
    engineBytes: ENGINE_BYTES,
    fetchEngine: () => fetch(new URL(ENGINE_PATH, import.meta.url)),
    fetchData: () => fetch(new URL(DATA_PATH, import.meta.url)),
  }),
);
