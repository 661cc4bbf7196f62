// A share link's fragment is "v1=" followed by zlib-compressed JSON in base64url. The checksum detects damage.
import { mebibyte } from "./input.ts";
import { readBounded, TooLarge } from "./streams.ts";

/** The content of a share link. */
export interface Shared {
  text: string;
  start: string;
  cursor?: string;
  pod?: string;
  schedule?: string;
  target?: string;
  eviction?: string;
}

/** Longer addresses fail in Safari. */
const longestLink = 64_000;
const largestContent = 4 * mebibyte;

/** Returns the fragment, or undefined if the YAML is too large for a link. */
export async function encodeLink(shared: Shared): Promise<string | undefined> {
  const packed = await pack(JSON.stringify(shared));
  return packed && `v1=${packed}`;
}

/** Returns a fragment that contains a teacher's lesson, or undefined if the lesson is too large. */
export async function encodeLesson(id: string, source: string): Promise<string | undefined> {
  const packed = await pack(source);
  return packed && `lesson=${id}&lesson-v1=${packed}`;
}

/** Reads a fragment if it is a share link. Its errors have messages that can be shown to the user. */
export function decodeLink(fragment: URLSearchParams): Promise<Shared | undefined> {
  return unpack(fragment, "", async (content) => checked(JSON.parse(await content.text())));
}

/** Reads the lesson that a fragment carries, if any. It throws as decodeLink does. */
export function decodeLesson(fragment: URLSearchParams): Promise<Blob | undefined> {
  return unpack(fragment, "lesson-", async (content) => content);
}

async function pack(text: string): Promise<string | undefined> {
  const content = new Blob([text]);
  if (content.size > largestContent) return undefined;
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if ((packed.byteLength * 4) / 3 > longestLink) return undefined;
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack<T>(
  fragment: URLSearchParams,
  prefix: string,
  read: (content: Blob) => Promise<T>,
): Promise<T | undefined> {
  const key = [...fragment.keys()].find((name) => name.startsWith(prefix) && /^v\d+$/.test(name.slice(prefix.length)));
  if (!key) return undefined;
  if (key !== `${prefix}v1`) {
    throw new Error("This link was created by a newer version of kubewhen. Update kubewhen, then open the link again.");
  }
  try {
    const binary = atob((fragment.get(key) ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    return await read(await readBounded(unpacked, largestContent));
  } catch (error) {
    throw new Error(
      error instanceof TooLarge
        ? `This link can't be opened, because ${error.message}. Ask the sender for the file instead.`
        : "This link is damaged, and may have been truncated. Ask the sender for it again.",
    );
  }
}

function checked({ text, start, cursor, pod, schedule, target, eviction }: Record<string, unknown>): Shared {
  if (typeof text !== "string" || typeof start !== "string" || !isTimestamp(start)) throw new TypeError("not a link");
  if (!Number.isFinite(Number(optional(cursor) ?? 0))) throw new TypeError("not a moment");
  const selection = { pod: optional(pod), schedule: optional(schedule), target: optional(target) };
  return { text, start, cursor: optional(cursor), ...selection, eviction: optional(eviction) };
}

function optional(value: unknown): string | undefined {
  if (value === undefined || typeof value === "string") return value;
  throw new TypeError("not a string");
}

/** Reports whether a text is an RFC 3339 time. */
export function isTimestamp(text: string): boolean {
  return /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(text) && !Number.isNaN(Date.parse(text));
}
