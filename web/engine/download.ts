/** The engine is on the host twice. */
export interface EngineAddresses {
  /** Only this can stay in the browser's cache of compiled code. It is over five times the size unless the host compresses it. */
  plain: string;
  /** Its body is gzip. */
  packed: string;
  /** A small script that is needed anyway. */
  worker: string;
  engineBytes: number;
}

/** Gives the address of the form that is stored already, or else of the one that is small on this host. */
export async function chooseEngine({ plain, packed, worker, engineBytes }: EngineAddresses): Promise<string> {
  try {
    for (const address of [plain, packed]) if (await globalThis.caches?.match(address)) return address;
  } catch {
    // The browser blocks storage.
  }
  try {
    const script = await fetch(worker, { cache: "force-cache" });
    if (!isCompressed(script, (await script.arrayBuffer()).byteLength)) return packed;
    // Many hosts compress scripts, but not WebAssembly, or nothing so large.
    return isCompressed(await fetch(plain, { method: "HEAD" }), engineBytes) ? plain : packed;
  } catch {
    return packed;
  }
}

/** Another origin shows only the length. */
function isCompressed({ ok, headers }: Response, bytes: number): boolean {
  const length = Number(headers.get("Content-Length"));
  return ok && (/gzip|br|zstd/.test(headers.get("Content-Encoding") ?? "") || (length > 0 && length < bytes));
}

export async function fetchEngine(addresses: EngineAddresses): Promise<Response> {
  const address = await chooseEngine(addresses);
  const response = await fetch(address);
  return address === addresses.packed && response.ok ? unpackEngine(response.body) : response;
}

export function unpackEngine(packed: ReadableStream<Uint8Array<ArrayBuffer>> | null): Response {
  const stream = packed?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}
