import { codeFolding, foldEffect, foldedRanges, unfoldEffect } from "@codemirror/language";
import type { EditorState, Extension, StateEffect } from "@codemirror/state";
import { make } from "../../loader/frame.ts";

export const folding: Extension = codeFolding({
  preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number + 1,
  placeholderDOM(_view, unfold, count: number) {
    const label = `… ${count} ${count === 1 ? "line" : "lines"}`;
    const placeholder = make("button", { type: "button", class: "cm-folded", title: "Show these lines" }, label);
    placeholder.onclick = unfold;
    return placeholder;
  },
});

/** Collapses exactly the lines in a list such as "1-12,20". It returns undefined if the list is malformed. */
export function foldLines(state: EditorState, list: string): StateEffect<unknown>[] | undefined {
  const { doc } = state;
  const effects: StateEffect<unknown>[] = [];
  foldedRanges(state).between(0, doc.length, (from, to) => void effects.push(unfoldEffect.of({ from, to })));
  for (const part of list.split(",").filter((item) => item.trim())) {
    const [, first = "", last = first] = /^\s*(\d+)(?:-(\d+))?\s*$/.exec(part) ?? [];
    if (Number(first) < 1 || Number(last) < Number(first)) return undefined;
    if (Number(first) > doc.lines) continue;
    const range = { from: doc.line(Number(first)).from, to: doc.line(Math.min(Number(last), doc.lines)).to };
    if (range.from < range.to) effects.push(foldEffect.of(range));
  }
  return effects;
}
