import { defaultKeymap, historyKeymap, indentWithTab, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { diff } from "@codemirror/merge";
import { ChangeSet, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Mark, Page } from "../../engine/protocol.ts";
import type { Point } from "../../loader/contract.ts";
import { asEdited, type Source } from "../input.ts";
import { code } from "../prose.ts";
import { annotations, showAnnotations } from "./annotations.ts";
import { assistance } from "./assistance.ts";
import { attachments, attachmentsOf, setAttachments } from "./attachments.ts";
import { fields, setFields } from "./fields.ts";
import { folding, foldLines } from "./folding.ts";
import { undoHistory, undoStep } from "./history.ts";
import { indentation } from "./indentation.ts";
import { locks, setLocks } from "./locks.ts";
import { separatePastes } from "./pastes.ts";
import { Revert } from "./revert.ts";
import type { Surroundings } from "./surroundings.ts";
import { theme } from "./theme.ts";
import { wrapping } from "./wrapping.ts";

const description =
  "Tab indents. To leave the editor, press Escape and then Tab. Ctrl+Space shows completions, " +
  "Ctrl+Enter shows the results for this line, and Ctrl+Shift+M lists problems and their fixes.";

/** Holds the YAML and the attached files, with one undo history for both. */
export class Editor {
  private readonly view: EditorView;
  private readonly mode = new Compartment();
  private readOnly = false;
  /** This summarizes the current annotations, so that playback doesn't set them again on each frame. */
  private annotated = "";
  /** This keeps the undo history and the caret of each document that isn't open. */
  private readonly shelved = new WeakMap<object, EditorState>();
  private reverts: Revert[] = [];
  /** This is the gesture that made the last change through `replace`, if one did. */
  private gesture?: number;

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

  /** Reports whether the caret is on a line that has no text, where a fragment can go. */
  get caretOnBlankLine(): boolean {
    const { doc, selection } = this.view.state;
    return !doc.lineAt(selection.main.head).text.trim();
  }

  get selected(): "nothing" | "part" | "all" {
    const { doc, selection } = this.view.state;
    const { from, to, empty } = selection.main;
    if (empty) return "nothing";
    return (doc.sliceString(0, from) + doc.sliceString(to)).trim() ? "part" : "all";
  }

  /**
   * Changes the source in one undoable step, and returns a way to revert it if anything changed. If the new text was
   * derived from `base`, anything typed since then is kept. The changes of one `gesture` share their undo step.
   */
  replace(source: Source, base?: string, gesture?: number): Revert | undefined {
    const { text, files } = this.source;
    const changes = difference(base ?? text, asEdited(source.text)).map(difference(base ?? text, text));
    const sameFiles = source.files.length === files.length && source.files.every((file) => files.includes(file));
    if (changes.empty && sameFiles) return undefined;
    const edit = this.view.state.update({
      changes,
      effects: sameFiles ? [] : setAttachments.of(source.files),
      annotations: undoStep(gesture, gesture === this.gesture),
      filter: false,
    });
    this.gesture = gesture;
    this.view.dispatch(edit);
    const revert = new Revert(this.view, edit);
    // Only the last few edits stay revertible, because a message with an Undo button doesn't last any longer.
    for (const old of this.reverts.splice(0, this.reverts.length - 8)) old.spent = true;
    this.reverts.push(revert);
    return revert;
  }

  /** Switches to another document, and restores its undo history. */
  show(owner: object, source: Source): void {
    this.dropReverts();
    this.shelved.set(this.owner, this.view.state);
    this.owner = owner;
    this.view.setState(this.shelved.get(owner) ?? this.stateFor(source));
    this.setReadOnly(this.readOnly);
    this.view.scrollDOM.scrollTop = 0;
    this.annotated = "";
  }

  /** Shows the engine's diagnostics, hints and locks for the current text. */
  annotate(page: Page): void {
    const summary = JSON.stringify([page.marks, page.hints, page.fields, page.locked]);
    if (summary === this.annotated) return;
    this.annotated = summary;
    const { state } = this.view;
    const within = (marks: Mark[] | null): Mark[] => (marks ?? []).map((mark) => this.clamp(mark));
    this.view.dispatch(showAnnotations(state, within(page.marks), within(page.hints), this.surroundings), {
      effects: [setLocks.of(within(page.locked)), setFields.of(within(page.fields))],
    });
  }

  /** Selects a range. An empty range marks an edit by a control, so it scrolls into view without taking the focus. */
  select(mark: Mark): void {
    const { from, to } = this.clamp(mark);
    if (from === to) {
      const { scrollDOM } = this.view;
      this.view.dispatch({ selection: { anchor: from }, annotations: Transaction.addToHistory.of(false) });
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
    else {
      const problem = " isn't valid, so no lines are collapsed. Use a list of lines such as ";
      this.surroundings.tell([code(`fold="${lines}"`), problem, code("1-12,20-31"), "."]);
    }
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

  /** Takes the focus, puts the caret at a point in the editor's box, and inserts anything typed before it loaded. */
  focus(point?: Point, typed = ""): void {
    const { view } = this;
    const { left, top } = view.dom.getBoundingClientRect();
    if (point)
      view.dispatch({ selection: { anchor: view.posAtCoords({ x: left + point.x, y: top + point.y }, false) } });
    view.focus();
    if (typed && !this.readOnly) view.dispatch(view.state.replaceSelection(typed), { userEvent: "input.type" });
  }

  /** A keystroke is reported before the editor redraws, so that the engine can work in parallel. */
  private apply(transactions: readonly Transaction[]): void {
    const files = attachmentsOf(this.view.state);
    const last = transactions.at(-1);
    const typed = transactions.every((one) => one.isUserEvent("input.type") || one.isUserEvent("delete"));
    const edited = last && transactions.some((one) => one.docChanged);
    if (edited) this.annotated = "";
    for (const one of transactions) for (const revert of this.reverts) revert.track(one);
    if (edited && typed) this.surroundings.changed({ text: last.newDoc.toString(), files }, true);
    if (this.selected === "all" && transactions.some((one) => one.isUserEvent("input.paste"))) {
      this.dropReverts();
      this.surroundings.replaced();
    }
    this.view.update(transactions);
    if (!typed && (edited || files !== attachmentsOf(this.view.state))) this.surroundings.changed(this.source, false);
  }

  private dropReverts(): void {
    for (const revert of this.reverts.splice(0)) revert.spent = true;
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
      undoHistory,
      fields,
      separatePastes,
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
      placeholder("Paste manifests, a cron expression or an aws ssm command, or drop files here."),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Manifests", "aria-description": description, tabindex: "0" }),
    ];
    return EditorState.create({ doc: source.text, extensions });
  }
}

/**
 * When typing replaces a selection, the browser adds inline styles that the CSP forbids. This does the edit instead.
 */
const typeOver = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || !event.data || view.state.readOnly) return false;
    // On a busy machine, the editor may not have received the selection change yet.
    view.dom.ownerDocument.dispatchEvent(new Event("selectionchange"));
    if (view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** Computes minimal changes, so that the caret, the collapsed lines and the scroll position are preserved. */
function difference(before: string, after: string): ChangeSet {
  const changes = diff(before, after, { scanLimit: 500 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}
