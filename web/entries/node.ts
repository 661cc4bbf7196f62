// This is the entry point of the "kubewhen" package in Node. A worker thread isolates the caller's program from Go's
// globals and from crashes.
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { evaluator } from "../engine/evaluator.ts";
import { messageOf } from "../errors.ts";

export const { evaluate, review } = evaluator({
  load: async () => ({
    module: await WebAssembly.compile(await readFile(new URL(ENGINE_PATH, import.meta.url))),
    library: new Uint8Array(gunzipSync(await readFile(new URL(DATA_PATH, import.meta.url)))).buffer,
  }),
  spawn(receive) {
    // The caller's flags, such as --input-type, are not meant for this file.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ failure: messageOf(error) }));
    // During a call, the watchdog's timer keeps the process alive. Between calls, the process must be free to exit.
    worker.unref();
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      stop: () => void worker.terminate(),
    };
  },
});
