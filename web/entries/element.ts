// "kubewhen/element". Bundlers follow `new URL(literal, import.meta.url)`, and copy the file that it names.
import { fetchEngine } from "../engine/download.ts";
import { install } from "../loader/install.ts";

// A site generator also imports this on the server, where there is nothing to do.
if (typeof document !== "undefined") {
  install({
    styles: new URL(STYLES_PATH, import.meta.url).href,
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
    loadShell: () => import(SHELL_PATH),
  });
}
