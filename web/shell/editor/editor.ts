import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import {
  ChangeSet,
  type ChangeSpec,
  Compartment,
  EditorState,
  type Extension,
  type Transaction,
} from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Mark, Page, Reply, Request } from "../../engine/protocol.ts";
import type { Control } from "../../loader/contract.ts";
import type { Source } from "../input.ts";
import { annotations, showAnnotations } from "./annotations.ts";
import { assistance } from "./assistance.ts";
import { attachments, attachmentsOf, setAttachments } from "./attachments.ts";
import { folding, foldLines } from "./folding.ts";
import { indentation } from "./indentation.ts";
import { locks, setLocks } from "./locks.ts";
import { theme } from "./theme.ts";

/** What the editor needs from the element around it. */
export interface Surroundings {
  changed(source: Source, typed?: boolean): void;
  ask(request: Request): Promise<Reply>;
  use(control: Control): void;
  tell(message: string): void;
}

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

  constructor(
    root: ShadowRoot,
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

  get hasSelection(): boolean {
    return !this.view.state.selection.main.empty;
  }

  withoutSelection(): string {
    return this.view.state.update(this.view.state.replaceSelection("")).newDoc.toString();
  }

  /**
   * Changes the source as one step that can be undone. If the new text was made from `base`,
   * what has been typed since then is kept.
   */
  replace(source: Source, { base, fromTop }: { base?: string; fromTop?: boolean } = {}): void {
    const current = this.source;
    const from = base ?? current.text;
    const wanted = ChangeSet.of(difference(from, source.text.replace(/\r\n?/g, "\n")), from.length);
    const sameFiles = source.files === current.files || source.files.length + current.files.length === 0;
    this.view.dispatch({
      changes: wanted.map(ChangeSet.of(difference(from, current.text), from.length)),
      effects: sameFiles ? [] : setAttachments.of(source.files),
      annotations: isolateHistory.of("full"),
      filter: false,
      ...(fromTop && { selection: { anchor: 0 }, scrollIntoView: true }),
    });
  }

  /** Changes the source, and forgets the history. */
  restart(source: Source): void {
    this.view.setState(this.stateFor(source));
    this.view.scrollDOM.scrollTop = 0;
    this.annotated = "";
    this.surroundings.changed(this.source);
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
    redo(this.view);
  }

  focus(): void {
    this.view.focus();
  }

  /** A key is reported before the editor redraws, so that the engine works meanwhile. */
  private apply(transactions: readonly Transaction[]): void {
    const files = attachmentsOf(this.view.state);
    const last = transactions.at(-1);
    const typed = transactions.every((one) => one.isUserEvent("input.type") || one.isUserEvent("delete"));
    const edited = last && transactions.some((one) => one.docChanged);
    if (edited) this.annotated = "";
    if (edited && typed) this.surroundings.changed({ text: last.newDoc.toString(), files }, true);
    this.view.update(transactions);
    if (!typed && (edited || files !== attachmentsOf(this.view.state))) this.surroundings.changed(this.source);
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
      theme,
      folding,
      attachments(source.files),
      locks(this.surroundings),
      annotations(this.surroundings),
      assistance(this.surroundings),
      placeholder("Paste manifests, a cron line or an aws ssm command, or drop files here."),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Manifests", "aria-description": description, tabindex: "0" }),
    ];
    return EditorState.create({ doc: source.text, extensions });
  }
}

/** Gives the one change between two texts, so that the caret, folds and scrolling around it stay. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
