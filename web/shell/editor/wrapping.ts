// A long line wraps with a hanging indent, so that the YAML's structure stays readable.
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** A deeper indent would leave too little room for the text. */
const deepest = 16;

function hangingIndents({ state, viewport }: EditorView): DecorationSet {
  const indents = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = state.doc.lineAt(at);
    const depth = Math.min(deepest, line.text.search(/[^ -]|$/));
    if (depth) indents.add(line.from, line.from, Decoration.line({ attributes: { style: `--indent: ${depth}ch` } }));
    at = line.to + 1;
  }
  return indents.finish();
}

export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      indents: hangingIndents(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.indents = hangingIndents(update.view);
      },
    }),
    { decorations: (plugin) => plugin.indents },
  ),
];
