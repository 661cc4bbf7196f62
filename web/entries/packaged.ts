// This locates the npm package's files. Bundlers recognize `new URL(literal, import.meta.url)` and copy the file.
import type { EngineFiles } from "../engine/browser.ts";
import { fetchEngine } from "../engine/download.ts";

export function packaged(): EngineFiles {
  const worker = new URL(WORKER_PATH, import.meta.url).href;
  const plain = new URL(ENGINE_PATH, import.meta.url).href;
  const packed = new URL(PACKED_PATH, import.meta.url).href;
  return {
    worker,
    engineBytes: ENGINE_BYTES,
    fetchEngine: () => fetchEngine({ plain, packed, worker, engineBytes: ENGINE_BYTES }),
    fetchData: () => fetch(new URL(DATA_PATH, import.meta.url)),
  };
}
