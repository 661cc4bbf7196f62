// Finds the dump in a source, so that a newer one can take its place.
import type { Attachment, Source } from "./input.ts";

const separator = /^---\n/m;

export function isList(text: string): boolean {
  return /kind"?: *"?List\b/.test(text);
}

/** Names the dump, attached or small enough for the editor. It is "" if there is none. */
export function dumpIn({ text, files }: Source): string {
  return namesOf(files) || (text.split(separator).some(isOnlyList) ? "the last dump" : "");
}

export function withoutDumps(text: string): string {
  const kept = text.split(separator).filter((part) => !isOnlyList(part));
  return kept.join("---\n");
}

export function namesOf(files: readonly Attachment[]): string {
  const names = files.map(({ name }) => name);
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more files` : names.join(", ");
}

/** It begins and ends as kubectl's does, so nothing that was written above or below it would go with it. */
function isOnlyList(part: string): boolean {
  const text = part.trim();
  return isList(text) && /^(?:apiVersion: v1\n|\{)/.test(text) && /\n(?:kind: List| +\w+: ""|\})$/.test(text);
}
