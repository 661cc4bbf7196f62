// A share link's fragment is "v1=" and then base64url of zlib-compressed JSON. zlib's checksum shows damage.
import { mebibyte } from "./input.ts";
import { readBounded, TooLarge } from "./streams.ts";

/** What a link holds. */
export interface Shared {
  text: string;
  start: string;
  cursor?: string;
  pod?: string;
}

/** Longer addresses fail in Safari. */
const longestLink = 64_000;
const largestContent = 4 * mebibyte;

/** Gives the fragment, or nothing if the text is too big for a link. */
export async function encodeLink(shared: Shared): Promise<string | undefined> {
  const content = new Blob([JSON.stringify(shared)]);
  if (content.size > largestContent) return undefined;
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if ((packed.byteLength * 4) / 3 > longestLink) return undefined;
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Reads a fragment, if it is a share link. What it throws is a message for the reader. */
export async function decodeLink(fragment: URLSearchParams): Promise<Shared | undefined> {
  const key = [...fragment.keys()].find((name) => /^v\d+$/.test(name));
  if (!key) return undefined;
  if (key !== "v1") throw new Error("This link was made by a newer version of kubewhen. Update, and open it again.");
  try {
    const binary = atob((fragment.get(key) ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const content = await readBounded(packed.stream().pipeThrough(new DecompressionStream("deflate")), largestContent);
    return checked(JSON.parse(await content.text()));
  } catch (error) {
    throw new Error(
      error instanceof TooLarge
        ? `This link cannot be opened: ${error.message}. Ask for the file instead.`
        : "This link is damaged; it may have been cut short. Ask for it to be sent again.",
    );
  }
}

function checked({ text, start, cursor, pod }: Record<string, unknown>): Shared {
  const sound =
    typeof text === "string" &&
    typeof start === "string" &&
    isTimestamp(start) &&
    (cursor === undefined || (typeof cursor === "string" && Number.isFinite(Number(cursor)))) &&
    (pod === undefined || typeof pod === "string");
  if (!sound) throw new TypeError("not a share link");
  return { text, start, cursor, pod };
}

/** Reports whether a text is an RFC 3339 time. */
export function isTimestamp(text: string): boolean {
  return /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(text) && !Number.isNaN(Date.parse(text));
}
