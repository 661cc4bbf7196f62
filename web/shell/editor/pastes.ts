// This tells a paste that is an input of its own from a fragment, and keeps such pastes from running together.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** A paste with this many lines is treated as a whole input. */
const longPaste = 25;

/** These match the start of a line of a crontab, a cron field with a step, a command, its flags, or a Terraform block. */
const ownLine =
  /^[\s•]*(?:[\d*][\d*/,-]*(?:(?:\s+[\w*/,?#-]+){4}|\/\d+\s*$)|@[a-z]{4}|(?:cron|rate|at)\(|CRON_TZ=|(?:\$ )?(?:kubectl|oc|aws) |--[a-z]|(?:resource|module|locals) .*\{)/;

function firstCode(text: string): string {
  return text.split("\n", longPaste).find((line) => !/^\s*(?:#|[A-Z_]+=\S*\s*$|$)/.test(line)) ?? "";
}

/** Reports whether a paste is a complete input, such as a manifest or a command's output, rather than a fragment. */
function isInput(text: string): boolean {
  const isObject = ["apiVersion", "kind", "metadata|spec|items"].every((key) => new RegExp(`(?:${key})"?:`).test(text));
  const isOutput = /^\s*(?:NAME(?:SPACE)? {2}|Name: {2}|Events:|\.?spec\.\w+: )| nodes are available/.test(text);
  const isMessage = /^\s*[A-Z](?:\S+ +){7}/.test(text);
  return isObject || isOutput || isMessage || ownLine.test(firstCode(text));
}

/** Reports whether a paste is a complete input, or so long that it is meant as one. */
export function isWhole(text: string): boolean {
  return isInput(text) || text.split("\n", longPaste).length === longPaste;
}

/** Returns a paste with the line breaks and separators that it needs between the text before it and after it. */
export function separated(before: string, paste: string, after: string): string {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // In the middle of a line, or after a key, a comment sign or an open quote, the paste is a value.
  const isValue = !!line && (!!after.trim() || /[:=(#-]\s*$|^\s+$/.test(line) || line.split(/["']/).length % 2 === 0);
  const startsDocument = isInput(paste) && !/^\s*- /.test(paste);
  if (isValue || /[:|]\n$/.test(before) || /^\s*---/.test(paste)) return line && !isValue ? `\n${paste}` : paste;
  if (!startsDocument) return line && /^[^\n].*\n/.test(paste) ? `\n${paste}` : paste;
  const isLine = ownLine.test(firstCode(paste)) && !/\{\s*$/m.test(paste);
  const opens = !isLine && before.trim() && !/^---\s*$/.test(before.trimEnd().split("\n").at(-1) ?? "");
  const closes = !isLine && after.trim() && !/^\s*---/.test(after);
  const ending = after.trim() && !paste.endsWith("\n") && !after.startsWith("\n") ? "\n" : "";
  const closing = closes ? `${paste.endsWith("\n") ? "" : "\n"}---\n` : ending;
  return `${line ? "\n" : ""}${opens ? "---\n" : ""}${paste}${closing}`;
}

export const separatePastes: Extension = EditorView.clipboardInputFilter.of((paste, state) => {
  const { from, empty } = state.selection.main;
  return empty ? separated(state.sliceDoc(0, from), paste, state.sliceDoc(from)) : paste;
});
