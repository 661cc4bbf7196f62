import "go:wasm_exec";
import { messageOf } from "../errors.ts";
import type { FromWorker, Program, ToWorker } from "./protocol.ts";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Set by wasm/main.go. It returns nothing if the program died during the call. */
declare function kubewhenCall(request: string, data: Uint8Array | undefined): string | undefined;

/** 32 MiB. */
const firstHeapPages = 512;

let memory: WebAssembly.Memory | undefined;

async function start({ module, library }: Program): Promise<string> {
  Object.assign(globalThis, { kubewhenData: new Uint8Array(library) });
  const go = new Go();
  // WebAssembly has one thread, so a stop-the-world collection is cheaper than a concurrent one.
  go.env = { GODEBUG: "gcstoptheworld=1" };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  memory = instance.exports.mem as WebAssembly.Memory;
  // Otherwise Go would grow the memory a little on each of the first hundred edits. Untouched pages cost nothing.
  memory.grow(firstHeapPages);
  // The program runs until it is waiting for calls. Its promise settles only if it exits before that.
  const died = go.run(instance).then(() => Promise.reject(new Error("the engine exited")));
  await Promise.race([died, new Promise((resolve) => setTimeout(resolve))]);
  return "{}";
}

/** Handles one message inside a worker, in a browser or in Node. */
export async function answer(message: ToWorker): Promise<FromWorker> {
  try {
    const reply =
      "module" in message
        ? await start(message)
        : kubewhenCall(message.request, message.data && new Uint8Array(message.data));
    if (reply === undefined) return { failure: "out of memory or stack space" };
    return { reply, memoryBytes: memory?.buffer.byteLength ?? 0 };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
