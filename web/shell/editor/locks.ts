// This protects the ranges that a lesson doesn't let the learner change. The engine checks them too.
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
      .map(({ from, to }) => Decoration.mark({ class: "cm-locked" }).range(from, to));
    return Decoration.set(decorations, true);
  },
  provide: (ranges) => EditorView.decorations.from(ranges),
});

const refuse = StateEffect.define<string>();

/** Shows why an edit was rejected next to the caret, until the user types or moves the caret. */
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
    startState.field(field).between(from, to, (lockFrom, lockTo) => {
      if (to <= lockFrom || from >= lockTo) return;
      // Pasting a whole solution over the YAML is allowed if it includes the locked part unchanged.
      const covered = from <= lockFrom && to >= lockTo;
      if (covered && inserted.toString().includes(startState.sliceDoc(lockFrom, lockTo))) return;
      reason = "This lesson locks the shaded YAML. Edit another part instead.";
    });
  });
  return reason;
}
