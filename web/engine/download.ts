/** The site has two copies of the engine, one plain and one gzipped. */
export interface EngineAddresses {
  /** Browsers cache compiled code only for this copy. It is over five times larger unless the host compresses it. */
  plain: string;
  /** This copy is gzipped. */
  packed: string;
  /** This small script is needed anyway, so it is used to test whether the host compresses responses. */
  worker: string;
  engineBytes: number;
}

/** Returns the address of the copy that is already cached, or otherwise of the best copy to download from this host. */
export async function chooseEngine({ plain, packed, worker, engineBytes }: EngineAddresses): Promise<string> {
  try {
    for (const address of [plain, packed]) if (await globalThis.caches?.match(address)) return address;
  } catch {
    // The browser blocks storage.
  }
  try {
    const script = await fetch(worker, { cache: "force-cache" });
    if (!isCompressed(script, (await script.arrayBuffer()).byteLength)) return packed;
    // Many hosts compress scripts, but not WebAssembly or files this large.
    return isCompressed(await fetch(plain, { method: "HEAD" }), engineBytes) ? plain : packed;
  } catch {
    return packed;
  }
}

/** A cross-origin response hides its encoding, so its length is checked too. */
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
