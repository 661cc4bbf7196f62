// The ranges that a lesson does not let the learner change. The engine checks them too.
import { EditorState, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Mark } from "../../engine/protocol.ts";
import type { Surroundings } from "./editor.ts";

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

export function locks(surroundings: Surroundings): Extension {
  return [
    field,
    EditorState.transactionFilter.of((transaction) => {
      const refusal = refusalOf(transaction);
      if (!refusal) return transaction;
      surroundings.tell(refusal);
      return [];
    }),
    EditorView.domEventHandlers({
      // Left to type over shaded text, the browser writes inline styles, which the page's policy forbids.
      beforeinput({ inputType, data }, view) {
        const { state } = view;
        if (inputType !== "insertText" || !data || state.selection.main.empty || !state.field(field).size) return false;
        view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
        return true;
      },
    }),
  ];
}

function refusalOf({ changes, startState }: Transaction): string | undefined {
  let refusal: string | undefined;
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    startState.field(field).between(from, to, (lockFrom, lockTo, { spec }) => {
      if (to <= lockFrom || from >= lockTo) return;
      // Pasting a whole answer over the text is fine, if the locked part comes back with it.
      const covered = from <= lockFrom && to >= lockTo;
      if (covered && inserted.toString().includes(startState.sliceDoc(lockFrom, lockTo))) return;
      refusal = spec.message || "This lesson locks the shaded text. Change something else.";
    });
  });
  return refusal;
}
