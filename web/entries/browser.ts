// "kubewhen" in a browser.
import { browserPlatform } from "../engine/browser.ts";
import { fetchEngine } from "../engine/download.ts";
import { evaluator } from "../engine/evaluator.ts";

export const { evaluate, review } = evaluator(
  browserPlatform({
    worker: new URL(WORKER_PATH, import.meta.url).href,
    engineBytes: ENGINE_BYTES,
    fetchEngine: () =>
      fetchEngine({
        plain: new URL(ENGINE_PATH, import.meta.url).href,
        packed: new URL(PACKED_PATH, import.meta.url).href,
        worker: new URL(WORKER_PATH, import.meta.url).href,
        engineBytes: ENGINE_BYTES,
      }),
    fetchData: () => fetch(new URL(DATA_PATH, import.meta.url)),
  }),
);
