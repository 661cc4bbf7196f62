import { timestamp, type View } from "../engine/protocol.ts";
import type { Doc } from "./documents/document.ts";
import type { Documents } from "./documents/documents.ts";
import type { Editor } from "./editor/editor.ts";
import type { Input, Source } from "./input.ts";
import { storage } from "./storage.ts";

/** Who is told of changes. */
export interface Listener {
  /** `typed` is for a key, which is sure to be the only change of its turn of the event loop. */
  inputChanged(typed: boolean): void;
  viewChanged(): void;
  /** The open document has been edited, saved or described, or is another one. */
  documentChanged(switched: boolean): void;
}

/** These belong to the element, and stay when the document changes. */
const lastingKeys = ["app", "panels", "readonly", "theme", "offline"];

/** What is on the screen: the open document, the input that it makes, and the view of its answers. */
export class Workspace {
  // Both are replaced and never changed, so that identity tells whether a reply is stale.
  input: Input;
  view: View = {};
  /** The start that the page has pinned. */
  private pinned?: string;

  constructor(
    public current: Doc,
    private readonly documents: Documents,
    private readonly editor: Editor,
    private readonly listener: Listener,
  ) {
    documents.hold(current);
    this.input = { ...current.source, document: current.id, now: this.start() };
  }

  get readOnly(): boolean {
    return !!this.view.readonly;
  }

  /** Puts another document in the editor. Each has its own history, so no undo leads from one into another. */
  show(doc: Doc): void {
    if (doc !== this.current) {
      this.documents.reconcile(this.current);
      this.documents.hold(doc);
      this.current = doc;
      this.editor.show(doc, doc.source);
    }
    this.input = { ...doc.source, document: doc.id, now: this.start() };
    this.resetView();
    this.listener.inputChanged(false);
    this.listener.documentChanged(true);
  }

  /** Shows the open document as if for the first time, but for how far its lesson has got. */
  resetView(): void {
    const { lesson = "", origin } = this.current.details;
    const kept = [...lastingKeys, ...(lesson ? ["present"] : [])];
    this.view = Object.fromEntries(Object.entries(this.view).filter(([key]) => kept.includes(key)));
    const progress = lesson ? storage.progress(lesson) : {};
    this.setView({ ...progress, lesson, solution: origin === "solution" ? "1" : "", start: this.startKind() });
  }

  /** Takes an edit from the editor. The engine hears first, so that it works while the text is saved. */
  edited(source: Source, typed: boolean): void {
    this.input = { ...this.input, ...source };
    this.listener.inputChanged(typed);
    this.documents.edit(this.current, source);
    this.listener.documentChanged(false);
  }

  /** Says that something about the open document, other than its text, has changed. */
  described(): void {
    this.listener.documentChanged(false);
  }

  /** Sets keys of the view. An empty value removes its key. */
  updateView(changes: View): void {
    this.setView(changes);
    const { lesson, guess = "", hints = "" } = this.view;
    if (lesson && ("guess" in changes || "hints" in changes)) storage.saveProgress(lesson, { guess, hints });
  }

  /** Pins the start for the page, or with no argument lets it follow the clock. */
  pin(start?: string): void {
    this.pinned = start;
    this.refreshStart();
  }

  /** Lets go of the start that a link pinned. */
  unpin(): void {
    this.documents.describe(this.current, { start: undefined });
    this.refreshStart();
  }

  /** Moves a start that follows the clock, once it is that many seconds behind. Reports whether it has. */
  catchUp(patience: number): boolean {
    const behind = Math.abs(Date.now() - Date.parse(this.input.now)) / 1000;
    if (!patience || behind < patience || this.view.start !== "now" || this.view.playing) return false;
    this.refreshStart();
    return true;
  }

  private refreshStart(): void {
    this.input = { ...this.input, now: this.start() };
    this.setView({ start: this.startKind() });
    this.listener.inputChanged(false);
  }

  private start(): string {
    return this.current.details.start ?? this.pinned ?? timestamp(new Date());
  }

  private startKind(): View["start"] {
    return this.current.details.start ? "link" : this.pinned ? "" : "now";
  }

  private setView(changes: View): void {
    this.view = Object.fromEntries(Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== ""));
    this.listener.viewChanged();
  }
}
