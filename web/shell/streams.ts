import { mebibyte } from "./input.ts";

export class TooLarge extends Error {
  constructor(limit: number) {
    super(`it is over the limit of ${limit / mebibyte} MiB`);
  }
}

/** Reads a stream, and gives up as soon as it passes the limit. */
export async function readBounded(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  void reader.cancel().catch(() => undefined);
  throw new TooLarge(limit);
}

const fetchSeconds = 60;

/** Fetches a file that the page or the reader named. */
export async function fetchBounded(address: string, limit: number): Promise<Blob> {
  const url = new URL(address, document.baseURI);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the address must begin with https:// or http://");
  const signal = AbortSignal.timeout(fetchSeconds * 1000);
  const response = await fetch(url, { signal, referrerPolicy: "same-origin" }).catch(() => {
    throw new Error("it is out of reach, or its server does not let other sites read it (CORS)");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.body ? readBounded(response.body, limit) : new Blob();
}
