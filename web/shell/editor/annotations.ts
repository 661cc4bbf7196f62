// This shows diagnostics with their fixes, and short results at the ends of lines.
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type EditorState, type Extension, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, WidgetType } from "@codemirror/view";
import type { Mark } from "../../engine/protocol.ts";
import { make } from "../../loader/frame.ts";
import { plainText, renderMessage } from "../prose.ts";
import type { Surroundings } from "./surroundings.ts";

class Hint extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.message === this.message;
  }

  // CSS draws the hint, so that it is never selected, copied or read aloud as part of the YAML.
  toDOM(): HTMLElement {
    return make("span", { class: "cm-hint", "data-hint": this.message, "aria-hidden": "true" });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

const setHints = StateEffect.define<DecorationSet>();

const hintField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (hints, { effects, changes }) => effects.find((effect) => effect.is(setHints))?.value ?? hints.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function annotations(surroundings: Surroundings): Extension {
  const showAnswer = (offset: number): true => {
    surroundings.use({ action: "line", argument: String(offset) });
    return true;
  };
  return [
    hintField,
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const hint = (event.target as Element).closest(".cm-hint");
        if (!hint) return false;
        let offset = view.posAtDOM(hint);
        view.state.field(hintField).between(offset, offset, (_from, to, { spec }) => {
          offset = Math.max(to - spec.distance, 0);
        });
        showAnswer(offset);
        return false; // The click also moves the caret, as any click past the end of a line does.
      },
    }),
    keymap.of([{ key: "Mod-Enter", run: (view) => showAnswer(view.state.selection.main.head) }, ...lintKeymap]),
  ];
}

export function showAnnotations(
  state: EditorState,
  marks: Mark[],
  hints: Mark[],
  surroundings: Surroundings,
): TransactionSpec {
  const diagnostics = marks.map(
    ({ from, to, message = [], severity = "error", fix, argument }): Diagnostic => ({
      from,
      to,
      message: plainText(message),
      renderMessage: () => renderMessage(message),
      severity: severity === "note" ? "info" : severity,
      // CodeMirror accepts only plain text as the name of an action.
      actions:
        fix && !state.readOnly ? [{ name: fix, apply: () => surroundings.use({ action: "correct", argument }) }] : [],
    }),
  );
  const widgets = hints.map(({ from, message = [] }) => {
    const end = state.doc.lineAt(from).to;
    return Decoration.widget({ widget: new Hint(plainText(message)), side: 1, distance: end - from }).range(end);
  });
  const { effects = [] } = setDiagnostics(state, diagnostics);
  return { effects: [effects, setHints.of(Decoration.set(widgets, true))].flat() };
}
