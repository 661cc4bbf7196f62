// A long line wraps under its own beginning, so that its indentation can still be read.
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** Deeper lines would have too little room left. */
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
