// This highlights and explains the field of a schedule that has the caret. The engine supplies the fields.
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { Mark } from "../../engine/protocol.ts";
import { make } from "../../loader/frame.ts";
import { renderMessage } from "../prose.ts";

export const setFields = StateEffect.define<Mark[]>();

// An edit can change what a field means, so the explanations are dropped until the engine sends new ones.
const known = StateField.define<Mark[]>({
  create: () => [],
  update: (marks, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setFields))?.value ?? (docChanged ? [] : marks),
});

function atCaret(state: EditorState): Mark | undefined {
  const { from, to } = state.selection.main;
  return state.field(known).find((mark) => mark.from <= from && to <= mark.to);
}

const highlight = Decoration.mark({ class: "cm-field" });

/** The explanation starts where the line does, because the editor would clip it at the side. */
function explanation({ from, message = [] }: Mark, state: EditorState): Tooltip {
  const dom = make("div", { class: "cm-help cm-field-help", role: "status" }, renderMessage(message));
  return { pos: state.doc.lineAt(from).from, create: () => ({ dom }) };
}

export const fields: Extension = [
  known,
  EditorView.decorations.compute([known, "selection"], (state) => {
    const field = atCaret(state);
    return field && field.from < field.to ? Decoration.set(highlight.range(field.from, field.to)) : Decoration.none;
  }),
  showTooltip.compute([known, "selection"], (state) => {
    const field = atCaret(state);
    return field ? explanation(field, state) : null;
  }),
];
