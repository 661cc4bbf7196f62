// Colors come from static/styles.css. Sizes match its .listing, so that nothing moves when the editor loads.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// This uses text-decoration, because a strict CSP blocks CodeMirror's background image.
function underline(style: string, color: string): Record<string, string> {
  return { backgroundImage: "none", textDecoration: `underline ${style} var(${color})`, textUnderlineOffset: "3px" };
}

const small = { font: "13px/1.45 var(--sans)" };

const parts = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size, 13px)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "var(--code-line, 20px)", overflow: "auto" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": {
    padding: "0 10px 0 calc(6px + 2ch + var(--indent, 0ch))",
    textIndent: "calc(-2ch - var(--indent, 0ch))",
  },
  ".cm-line *": { textIndent: "0" },
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--code-comment)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", padding: "0 8px 0 0" },
  ".cm-placeholder": { color: "var(--muted)", whiteSpace: "normal", width: "100%" },
  ".cm-specialChar": { color: "var(--bad)" },

  ".cm-hint": { display: "inline-block", marginLeft: "10px", cursor: "pointer" },
  ".cm-hint::after": {
    content: "attr(data-hint)",
    padding: "1px 6px",
    borderRadius: "4px",
    font: "0.92em/1 var(--sans)",
    fontVariantNumeric: "tabular-nums",
    color: "var(--accent)",
    backgroundColor: "var(--accent-soft)",
  },
  ".cm-hint:hover::after": { textDecoration: "underline" },
  "&.cm-focused .cm-field": { backgroundColor: "var(--accent-mid)", borderRadius: "3px" },
  "&:not(.cm-focused) .cm-field-help": { display: "none" },
  ".cm-tooltip.cm-field-help": { width: "max-content", maxWidth: "280px", pointerEvents: "none" },
  ".cm-locked": { backgroundColor: "var(--sunken)", padding: "2px 0", cursor: "not-allowed" },
  ".cm-folded": { all: "unset", color: "var(--muted)", cursor: "pointer" },
  ".cm-folded:hover, .cm-folded:focus-visible": { color: "var(--accent)", textDecoration: "underline" },

  ".cm-lintRange-error": underline("wavy", "--bad"),
  ".cm-lintRange-warning": underline("dashed", "--warn"),
  ".cm-lintRange-info": underline("dotted", "--muted"),
  ".cm-lintRange-active": { backgroundColor: "var(--accent-soft)" },
  ".cm-diagnostic": { padding: "8px 10px" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--bad)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warn)" },
  ".cm-diagnostic-info": { borderLeft: "3px solid var(--muted)" },
  ".cm-diagnosticAction": {
    display: "block",
    margin: "6px 0 0",
    padding: "3px 10px",
    borderRadius: "6px",
    color: "var(--accent)",
    backgroundColor: "var(--accent-soft)",
  },

  ".cm-tooltip": {
    ...small,
    maxWidth: "min(420px, 90vw)",
    color: "var(--text)",
    backgroundColor: "var(--surface)",
    border: "1px solid var(--line)",
    borderRadius: "6px",
    boxShadow: "0 4px 16px rgb(0 0 0 / 14%)",
  },
  ".cm-help, .cm-tooltip.cm-completionInfo": { padding: "8px 10px", whiteSpace: "pre-line" },
  ".cm-tooltip-autocomplete > .cm-tooltip.cm-completionInfo": { inset: "calc(100% + 3px) -1px auto" },
  ".cm-tooltip-above > .cm-tooltip.cm-completionInfo": { inset: "auto -1px calc(100% + 3px)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 10px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected], .cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]":
    { color: "var(--text)", backgroundColor: "var(--accent-soft)" },
  ".cm-panels": { ...small, color: "var(--text)", backgroundColor: "var(--surface)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-panel.cm-panel-lint [name=close]": { color: "var(--text)" },
});

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--code-string)" },
  { tag: [tags.comment, tags.meta], color: "var(--code-comment)" },
]);

export const theme: Extension = [parts, syntaxHighlighting(colors)];
