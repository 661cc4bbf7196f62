// This finds the cluster dump in a source, so that a newer dump can replace it.
import type { Attachment, Source } from "./input.ts";

const separator = /^---\n/m;

export function isList(text: string): boolean {
  return /kind"?: *"?List\b/.test(text);
}

/** Names the dump, whether it is attached or in the editor. Returns "" if there is none. */
export function dumpIn({ text, files }: Source): string {
  return namesOf(files) || (text.split(separator).some(isOnlyList) ? "the previous dump" : "");
}

export function withoutDumps(text: string): string {
  const kept = text.split(separator).filter((part) => !isOnlyList(part));
  return kept.join("---\n");
}

export function namesOf(files: readonly Attachment[]): string {
  const names = files.map(({ name }) => name);
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more files` : names.join(", ");
}

/** Checks that a part starts and ends like kubectl's output, so that removing it can't remove the user's own YAML. */
function isOnlyList(part: string): boolean {
  const text = part.trim();
  return isList(text) && /^(?:apiVersion: v1\n|\{)/.test(text) && /\n(?:kind: List| +\w+: ""|\})$/.test(text);
}
