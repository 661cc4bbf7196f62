import { timestamp, type View } from "../engine/protocol.ts";
import type { Doc } from "./documents/document.ts";
import type { Documents } from "./documents/documents.ts";
import type { Editor } from "./editor/editor.ts";
import type { Input, Source } from "./input.ts";
import { storage } from "./storage.ts";

/** Receives the workspace's changes. */
export interface Listener {
  /** `typed` is true for a keystroke, which is always the only change in its turn of the event loop. */
  inputChanged(typed: boolean): void;
  viewChanged(): void;
  /** The open document was edited, saved or renamed, or a different one was opened. */
  documentChanged(switched: boolean): void;
}

/** These belong to the element, and stay when the document changes. */
const lastingKeys = ["app", "panels", "readonly", "theme", "offline"];

/** These tabs suit only some inputs, so another input chooses its own. */
const subjectTabs = ["why", "latency", "taints"];

/** Holds the open document, the engine input that is built from it, and the view of its results. */
export class Workspace {
  // Both are replaced and never changed, so that identity tells whether a reply is stale.
  input: Input;
  view: View = {};
  /** This is the start time that the page set. */
  private pinned?: string;

  constructor(
    public current: Doc,
    private readonly documents: Documents,
    private readonly editor: Editor,
    private readonly listener: Listener,
  ) {
    documents.hold(current);
    this.input = { ...current.source, document: current.id, ...this.start() };
  }

  get readOnly(): boolean {
    return !!this.view.readonly;
  }

  /** Opens another document in the editor. Each has its own history, so undo never crosses documents. */
  show(doc: Doc): void {
    if (doc !== this.current) {
      this.documents.reconcile(this.current);
      this.documents.hold(doc);
      this.current = doc;
      this.editor.show(doc, doc.source);
    }
    this.input = { ...doc.source, document: doc.id, ...this.start() };
    this.resetView();
    this.listener.inputChanged(false);
    this.listener.documentChanged(true);
  }

  /** Resets the view of the open document, but keeps the learner's progress in its lesson. */
  resetView(): void {
    const { lesson = "", origin } = this.current.details;
    const kept = [...lastingKeys, ...(lesson ? ["present"] : [])];
    this.view = Object.fromEntries(Object.entries(this.view).filter(([key]) => kept.includes(key)));
    const progress = lesson ? storage.progress(lesson) : {};
    this.setView({
      ...progress,
      lesson,
      solution: origin === "solution" ? "1" : "",
      start: this.startKind(),
      files: this.hasFiles(),
    });
  }

  /** Handles an edit from the editor. The engine is told first, so that it works while the YAML is being saved. */
  edited(source: Source, typed: boolean): void {
    this.input = { ...this.input, ...source };
    this.listener.inputChanged(typed);
    this.documents.edit(this.current, source);
    if (this.hasFiles() !== (this.view.files ?? "")) this.setView({ files: this.hasFiles() });
    this.listener.documentChanged(false);
  }

  /** Forgets the results and the selection, because the next edit replaces the whole text. */
  replaced(): void {
    this.input = { ...this.input, replacements: (this.input.replacements ?? 0) + 1 };
    const tab = subjectTabs.includes(this.view.tab ?? "") ? "" : (this.view.tab ?? "");
    this.setView({ tab, cursor: "", playing: "", pod: "", schedule: "", target: "", eviction: "" });
  }

  /** Reports that the open document's metadata has changed. */
  described(): void {
    this.listener.documentChanged(false);
  }

  /** Sets keys of the view. An empty value removes its key. */
  updateView(changes: View): void {
    this.setView(changes);
    const { lesson, guess = "", hints = "" } = this.view;
    if (lesson && ("guess" in changes || "hints" in changes)) storage.saveProgress(lesson, { guess, hints });
  }

  /** Sets a fixed start time. Without an argument, the start time follows the clock. */
  pin(start?: string): void {
    this.pinned = start;
    this.refreshStart();
  }

  /** Clears the start time that a link set. */
  unpin(): void {
    this.documents.describe(this.current, { start: undefined });
    this.refreshStart();
  }

  /** Updates a start time that follows the clock, once it is that many seconds behind. Reports whether it did. */
  catchUp(patience: number): boolean {
    const behind = Math.abs(Date.now() - Date.parse(this.input.now)) / 1000;
    if (!patience || behind < patience || this.view.start !== "now" || this.view.playing) return false;
    this.refreshStart();
    return true;
  }

  private refreshStart(): void {
    this.input = { ...this.input, ...this.start() };
    this.setView({ start: this.startKind() });
    this.listener.inputChanged(false);
  }

  private start(): Pick<Input, "now" | "atOldDump"> {
    const chosen = this.current.details.start ?? this.pinned;
    return { now: chosen ?? timestamp(new Date()), atOldDump: chosen === undefined };
  }

  private hasFiles(): View["files"] {
    return this.input.files.length || this.documents.openedOf(this.current).length ? "1" : "";
  }

  private startKind(): View["start"] {
    return this.current.details.start ? "link" : this.pinned ? "" : "now";
  }

  private setView(changes: View): void {
    this.view = Object.fromEntries(Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== ""));
    this.listener.viewChanged();
  }
}
