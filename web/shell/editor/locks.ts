// The ranges that a lesson does not let the learner change. The engine checks them too.
import { EditorState, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { Mark } from "../../engine/protocol.ts";
import { make } from "../../loader/frame.ts";

export const setLocks = StateEffect.define<Mark[]>();

const field = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(ranges, { effects, changes }) {
    const marks = effects.find((effect) => effect.is(setLocks))?.value as Mark[] | undefined;
    if (!marks) return ranges.map(changes);
    const decorations = marks
      .filter(({ from, to }) => from < to)
      .map(({ from, to, message }) => Decoration.mark({ class: "cm-locked", message }).range(from, to));
    return Decoration.set(decorations, true);
  },
  provide: (ranges) => EditorView.decorations.from(ranges),
});

const refuse = StateEffect.define<string>();

/** Says why beside the caret, until the reader moves on. */
const refusal = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, docChanged, selection, newSelection }) {
    const message: string | undefined = effects.find((effect) => effect.is(refuse))?.value;
    if (!message) return docChanged || selection ? null : tooltip;
    const dom = make("div", { class: "cm-help", role: "alert" }, message);
    return { pos: newSelection.main.head, create: () => ({ dom }) };
  },
  provide: (tooltips) => showTooltip.from(tooltips),
});

export const locks: Extension = [
  field,
  refusal,
  EditorState.transactionFilter.of((transaction) => {
    const message = refusalOf(transaction);
    if (!message) return transaction;
    return { effects: [refuse.of(message), EditorView.scrollIntoView(transaction.startState.selection.main.head)] };
  }),
];

function refusalOf({ changes, startState }: Transaction): string | undefined {
  let reason: string | undefined;
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    startState.field(field).between(from, to, (lockFrom, lockTo, { spec }) => {
      if (to <= lockFrom || from >= lockTo) return;
      // Pasting a whole answer over the text is fine, if the locked part comes back with it.
      const covered = from <= lockFrom && to >= lockTo;
      if (covered && inserted.toString().includes(startState.sliceDoc(lockFrom, lockTo))) return;
      reason = spec.message || "This lesson locks the shaded text. Change something else.";
    });
  });
  return reason;
}
