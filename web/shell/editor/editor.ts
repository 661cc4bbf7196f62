import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { diff } from "@codemirror/merge";
import { ChangeSet, Compartment, EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Mark, Page } from "../../engine/protocol.ts";
import type { Point } from "../../loader/contract.ts";
import { asEdited, type Source } from "../input.ts";
import { annotations, showAnnotations } from "./annotations.ts";
import { assistance } from "./assistance.ts";
import { attachments, attachmentsOf, setAttachments } from "./attachments.ts";
import { folding, foldLines } from "./folding.ts";
import { indentation } from "./indentation.ts";
import { locks, setLocks } from "./locks.ts";
import { Revert } from "./revert.ts";
import type { Surroundings } from "./surroundings.ts";
import { theme } from "./theme.ts";
import { wrapping } from "./wrapping.ts";

const description =
  "Tab indents; press Escape and then Tab to leave. Ctrl+Space completes, Ctrl+Enter shows this line's answer, " +
  "and Ctrl+Shift+M lists problems and their fixes.";

/** The text and the attached files, with one history for both. */
export class Editor {
  private readonly view: EditorView;
  private readonly mode = new Compartment();
  private readOnly = false;
  /** The annotations on show, so that playback does not set them again on each frame. */
  private annotated = "";
  /** The history and caret of each document that is not on show. */
  private readonly shelved = new WeakMap<object, EditorState>();
  private reverts: Revert[] = [];

  constructor(
    root: ShadowRoot,
    private owner: object,
    source: Source,
    private readonly surroundings: Surroundings,
  ) {
    const listing = root.querySelector(".listing") as HTMLElement;
    const scrolled = Math.max(listing.scrollTop, listing.parentElement?.scrollTop ?? 0);
    this.view = new EditorView({ state: this.stateFor(source), root, dispatchTransactions: (all) => this.apply(all) });
    listing.replaceWith(this.view.dom);
    if (scrolled) this.view.scrollDOM.scrollTop = scrolled;
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get source(): Source {
    return { text: this.view.state.doc.toString(), files: attachmentsOf(this.view.state) };
  }

  get caretAtEnd(): boolean {
    const { doc, selection } = this.view.state;
    return !doc.sliceString(selection.main.head).trim();
  }

  get selected(): "nothing" | "part" | "all" {
    const { doc, selection } = this.view.state;
    const { from, to, empty } = selection.main;
    if (empty) return "nothing";
    return (doc.sliceString(0, from) + doc.sliceString(to)).trim() ? "part" : "all";
  }

  /**
   * Changes the source as one step that can be undone, and gives the way back if anything changed.
   * If the new text was made from `base`, what has been typed since then is kept.
   */
  replace(source: Source, base?: string): Revert | undefined {
    const { text, files } = this.source;
    const changes = difference(base ?? text, asEdited(source.text)).map(difference(base ?? text, text));
    const sameFiles = source.files.length === files.length && source.files.every((file) => files.includes(file));
    if (changes.empty && sameFiles) return undefined;
    const edit = this.view.state.update({
      changes,
      effects: sameFiles ? [] : setAttachments.of(source.files),
      annotations: isolateHistory.of("full"),
      filter: false,
    });
    this.view.dispatch(edit);
    const revert = new Revert(this.view, edit);
    // A message outlives no more than a few later edits of this kind.
    for (const old of this.reverts.splice(0, this.reverts.length - 8)) old.spent = true;
    this.reverts.push(revert);
    return revert;
  }

  /** Changes to another document, with the history that it had. */
  show(owner: object, source: Source): void {
    for (const revert of this.reverts.splice(0)) revert.spent = true;
    this.shelved.set(this.owner, this.view.state);
    this.owner = owner;
    this.view.setState(this.shelved.get(owner) ?? this.stateFor(source));
    this.setReadOnly(this.readOnly);
    this.view.scrollDOM.scrollTop = 0;
    this.annotated = "";
  }

  /** Shows what the engine said of the current text. */
  annotate(page: Page): void {
    const summary = JSON.stringify([page.marks, page.hints, page.locked]);
    if (summary === this.annotated) return;
    this.annotated = summary;
    const { state } = this.view;
    const within = (marks: Mark[] | null): Mark[] => (marks ?? []).map((mark) => this.clamp(mark));
    this.view.dispatch(showAnnotations(state, within(page.marks), within(page.hints), this.surroundings), {
      effects: setLocks.of(within(page.locked)),
    });
  }

  /** An empty range marks an edit that a control made: it is brought into view, and the focus stays on the control. */
  select(mark: Mark): void {
    const { from, to } = this.clamp(mark);
    if (from === to) {
      const { scrollDOM } = this.view;
      this.view.dispatch({ selection: { anchor: from } });
      scrollDOM.scrollTop = this.view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
      return;
    }
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: to, head: from }, effects });
    this.view.focus();
  }

  fold(lines: string): void {
    const effects = foldLines(this.view.state, lines);
    if (effects) this.view.dispatch({ effects });
    else this.surroundings.tell(`fold="${lines}" is not a list of lines such as 1-12,20-31, so nothing is folded.`);
  }

  setReadOnly(readOnly: boolean): void {
    this.readOnly = readOnly;
    this.view.dispatch({ effects: this.mode.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  undo(): void {
    if (!undo(this.view)) this.surroundings.tell("There is nothing to undo.");
  }

  redo(): void {
    if (!redo(this.view)) this.surroundings.tell("There is nothing to redo.");
  }

  /** Takes the focus, with the caret at a point of the editor's box, and then what was typed before it was there. */
  focus(point?: Point, typed = ""): void {
    const { view } = this;
    const { left, top } = view.dom.getBoundingClientRect();
    if (point)
      view.dispatch({ selection: { anchor: view.posAtCoords({ x: left + point.x, y: top + point.y }, false) } });
    view.focus();
    if (typed && !this.readOnly) view.dispatch(view.state.replaceSelection(typed), { userEvent: "input.type" });
  }

  /** A key is reported before the editor redraws, so that the engine works meanwhile. */
  private apply(transactions: readonly Transaction[]): void {
    const files = attachmentsOf(this.view.state);
    const last = transactions.at(-1);
    const typed = transactions.every((one) => one.isUserEvent("input.type") || one.isUserEvent("delete"));
    const edited = last && transactions.some((one) => one.docChanged);
    if (edited) this.annotated = "";
    for (const one of transactions) for (const revert of this.reverts) revert.track(one);
    if (edited && typed) this.surroundings.changed({ text: last.newDoc.toString(), files }, true);
    this.view.update(transactions);
    if (!typed && (edited || files !== attachmentsOf(this.view.state))) this.surroundings.changed(this.source, false);
  }

  private clamp(mark: Mark): Mark {
    const { length } = this.view.state.doc;
    const from = Math.min(Math.max(mark.from, 0), length);
    return { ...mark, from, to: Math.min(Math.max(mark.to, from), length) };
  }

  private stateFor(source: Source): EditorState {
    const extensions: Extension[] = [
      this.mode.of(EditorState.readOnly.of(this.readOnly)),
      lineNumbers(),
      highlightSpecialChars({ addSpecialChars: /[\t\u00a0\u3000]/ }),
      history(),
      yaml(),
      indentation,
      wrapping,
      theme,
      folding,
      attachments(source.files),
      locks,
      typeOver,
      annotations(this.surroundings),
      assistance(this.surroundings),
      placeholder("Paste manifests, a cron line or an aws ssm command, or drop files here."),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Manifests", "aria-description": description, tabindex: "0" }),
    ];
    return EditorState.create({ doc: source.text, extensions });
  }
}

/** Left to type over a selection, the browser writes inline styles, which the page's policy forbids. */
const typeOver = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || !event.data || view.state.readOnly) return false;
    // On a busy machine the editor may not have heard of the selection yet.
    view.dom.ownerDocument.dispatchEvent(new Event("selectionchange"));
    if (view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** Gives small changes, so that the caret, folds and scrolling between them stay. */
function difference(before: string, after: string): ChangeSet {
  const changes = diff(before, after, { scanLimit: 500 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}
