import type { Platform, Thread } from "./engine.ts";
import type { FromWorker } from "./protocol.ts";

/** The engine's files. */
export interface EngineFiles {
  worker: string;
  /** This is the uncompressed size, which a compressed response doesn't report. */
  engineBytes: number;
  fetchEngine(): Promise<Response>;
  /** The response's body is gzipped. */
  fetchData(): Promise<Response>;
}

const stallSeconds = 30;

/** Runs the engine in a Web Worker, and reports how much of it has been fetched. */
export function browserPlatform(files: EngineFiles, progress?: (fraction: number) => void): Platform {
  return {
    async load() {
      const [module, library] = await Promise.all([compile(files, progress), unpackData(files)]);
      return { module, library };
    },
    spawn: (receive) => spawn(files.worker, receive),
  };
}

async function compile(files: EngineFiles, progress?: (fraction: number) => void): Promise<WebAssembly.Module> {
  progress?.(0);
  const response = await successful(files.fetchEngine());
  // The response itself goes to the compiler, so that the browser may cache the machine code.
  const fetched = drain(response.clone(), (bytes) => progress?.(bytes / files.engineBytes));
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  return (await Promise.all([compiled, fetched]))[0];
}

async function unpackData(files: EngineFiles): Promise<ArrayBuffer> {
  const response = await successful(files.fetchData());
  const unpacked = new Response(response.clone().body?.pipeThrough(new DecompressionStream("gzip")));
  return (await Promise.all([unpacked.arrayBuffer(), drain(response, () => {})]))[0];
}

async function successful(request: Promise<Response>): Promise<Response> {
  const response = await unlessStalled(request);
  if (!response.ok) throw new Error(`the server returned HTTP ${response.status}`);
  return response;
}

async function drain(response: Response, progress: (bytes: number) => void): Promise<void> {
  const reader = response.body?.getReader();
  for (let bytes = 0; reader; progress(bytes)) {
    const { value } = await unlessStalled(reader.read());
    if (!value) return;
    bytes += value.length;
  }
}

function unlessStalled<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the download stalled")), stallSeconds * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

let shim: string | undefined;

function spawn(url: string, receive: (message: FromWorker) => void): Thread {
  // A worker's script must have the page's origin, but it can import scripts from any other origin.
  const foreign = /^https?:/.test(url) && new URL(url).origin !== origin;
  if (foreign) {
    shim ??= URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(url)})`], { type: "text/javascript" }));
  }
  const worker = new Worker((foreign && shim) || url, { name: "kubewhen" });
  worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({
      failure: event.message || "the worker script is unreachable or blocked by the page's Content Security Policy",
    });
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    stop: () => worker.terminate(),
  };
}
