import { mebibyte } from "./input.ts";
import type { Status } from "./status.ts";

export class TooLarge extends Error {
  constructor(limit: number) {
    super(`it is larger than the ${limit / mebibyte} MiB limit`);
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

/** The user canceled the download. */
export class Canceled extends Error {}

const fetchSeconds = 60;

/** Fetches a file that the page or the user named, and shows progress and a Cancel button in the status line. */
export async function fetchInSight(address: string, limit: number, status: Status): Promise<Blob> {
  const url = new URL(address, document.baseURI);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the URL must start with https:// or http://");
  const stop = new AbortController();
  const done = status.waiting(`Fetching ${address}`, () => stop.abort(new Canceled()));
  const late = setTimeout(
    () => stop.abort(new Error(`the download timed out after ${fetchSeconds}s`)),
    fetchSeconds * 1000,
  );
  try {
    const response = await fetch(url, { signal: stop.signal, referrerPolicy: "same-origin" }).catch(() => {
      throw new Error("the server is unreachable, or doesn't allow cross-origin requests (CORS)");
    });
    if (!response.ok) throw new Error(`the server returned HTTP ${response.status}`);
    return response.body ? await readBounded(response.body, limit) : new Blob();
  } catch (error) {
    throw stop.signal.reason ?? error;
  } finally {
    clearTimeout(late);
    done();
  }
}
