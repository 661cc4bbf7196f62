// The shell draws this dialog itself, because the user needs it most when the engine has stopped.
import { button, make } from "../../loader/frame.ts";
import type { Status } from "../status.ts";
import { pickFiles } from "../transfer.ts";
import { downloadAll, loadAll } from "./backup.ts";
import { atRisk, type Doc } from "./document.ts";
import type { Documents } from "./documents.ts";
import { originOf, previewOf, titleOf } from "./labels.ts";

/** The actions that the list can perform on the open document. */
export interface Chooser {
  readonly current: Doc;
  choose(doc: Doc): void;
  createBlank(): void;
  rename(doc: Doc, title: string): void;
  download(doc: Doc): void;
  remove(doc: Doc): () => void;
  /** This is called after documents are loaded from a backup. The open document stays open. */
  restored(): void;
}

/** A shorter list has no search box. */
const searchFrom = 9;

const storageNotice =
  "Documents are stored only in this browser, which may delete them. Safari deletes them after seven days without a visit.";

/** The dialog that lists the user's documents. */
export class DocumentList {
  private readonly rows = make("ul", { class: "documents" });
  private readonly search = make("input", {
    class: "search",
    type: "search",
    placeholder: "Find a document",
    "aria-label": "Find a document",
  });
  /** The dialog has its own status line, because it covers the main one. */
  private readonly report = make("p", { role: "status" });
  private readonly dialog = make("dialog", { id: "dialog-documents", "aria-label": "Documents" });
  /** This maps each document deleted since the dialog opened to a function that restores it. */
  private readonly deleted = new Map<Doc, () => void>();
  private listed: Doc[] = [];

  constructor(
    private readonly frame: HTMLElement,
    private readonly documents: Documents,
    private readonly chooser: Chooser,
    private readonly status: Status,
  ) {
    const create = button("New document", () => this.closeAnd(() => chooser.createBlank()));
    const close = button("✕", () => this.dialog.close(), "tool");
    close.ariaLabel = "Close";
    this.dialog.append(
      make("div", { class: "controls" }, make("h2", {}, "Documents"), close),
      make("div", { class: "controls" }, create, this.search),
      this.rows,
      make("p", { class: "aside" }, storageNotice),
      make(
        "div",
        { class: "controls" },
        button("Download all documents", () => this.report.replaceChildren(downloadAll(documents.list()))),
        button("Load documents", () => pickFiles(frame.getRootNode() as ShadowRoot, (files) => void this.load(files))),
      ),
      this.report,
    );
    this.search.oninput = () => this.draw();
    this.dialog.onclose = () => this.closed();
  }

  show(): void {
    this.refresh();
    this.report.replaceChildren();
    this.frame.append(this.dialog);
    this.dialog.showModal();
  }

  /** Adds the documents of files that "Download all documents" wrote. */
  async load(files: File[]): Promise<void> {
    const reports = [];
    for (const file of files) reports.push(await loadAll(file, this.documents));
    this.chooser.restored();
    if (this.dialog.open) this.refresh();
    else this.show();
    this.report.replaceChildren(reports.join(" "));
    this.report.scrollIntoView({ block: "nearest" });
  }

  private refresh(): void {
    const { current } = this.chooser;
    const others = this.documents.list().filter(({ id }) => id !== current.id);
    this.listed = [current, ...others];
    this.search.value = "";
    this.search.hidden = this.listed.length < searchFrom;
    this.draw();
  }

  private closeAnd(then: () => void): void {
    this.dialog.close();
    then();
  }

  private closed(): void {
    // The close event is asynchronous, so the dialog may have reopened by now.
    if (this.dialog.open) return;
    this.dialog.remove();
    const [first, restorers] = [[...this.deleted.keys()][0], [...this.deleted.values()]];
    this.deleted.clear();
    if (!first) return;
    const undo = () => {
      for (const restore of restorers) restore();
    };
    const what = restorers.length > 1 ? `${restorers.length} documents` : `“${titleOf(first)}”`;
    this.status.toast(`Deleted ${what}.`, { label: "Undo", choose: undo });
  }

  private draw(): void {
    const wanted = this.search.value.trim().toLowerCase();
    const found = this.listed.filter((doc) => `${titleOf(doc)}\n${doc.source.text}`.toLowerCase().includes(wanted));
    const rows = found.map((doc) => this.fill(make("li", {}), doc));
    this.rows.replaceChildren(...(rows.length ? rows : [make("li", { class: "muted" }, "No documents match.")]));
  }

  private fill(row: HTMLElement, doc: Doc): HTMLElement {
    const title = titleOf(doc);
    const action = (label: string, act: () => void): HTMLElement => {
      const control = button(label, act, "button small");
      control.ariaLabel = `${label} ${title}`;
      return control;
    };
    const restore = this.deleted.get(doc);
    if (restore) {
      const undo = button("Undo", () => {
        restore();
        this.deleted.delete(doc);
        this.refill(row, doc);
      });
      row.replaceChildren(make("span", { class: "grow muted" }, `Deleted “${title}”.`), undo);
      return row;
    }
    const remove = () => {
      const latest = this.latest(doc);
      this.deleted.set(latest, this.chooser.remove(latest));
      this.refill(row, latest);
    };
    const actions = [
      action("Rename", () => this.rename(row, doc)),
      action("Download", () => this.chooser.download(this.latest(doc))),
      action("Delete", remove),
    ];
    row.replaceChildren(this.entry(doc), make("span", { class: "actions" }, ...actions));
    return row;
  }

  /** Looks a document up again, because another tab may have changed it since it was listed. */
  private latest(doc: Doc): Doc {
    const latest = this.documents.find(doc.id) ?? doc;
    this.listed = this.listed.map((other) => (other === doc ? latest : other));
    return latest;
  }

  private refill(row: HTMLElement, doc: Doc): void {
    this.fill(row, doc).querySelector("button")?.focus();
  }

  private entry(doc: Doc): HTMLElement {
    const badge = (tone: string, text: string) => (text ? make("span", { class: `badge ${tone}` }, text) : "");
    const isOpen = doc === this.chooser.current;
    const changed = new Date(doc.details.changedAt);
    const time = changed.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
    const entry = button("", () => this.closeAnd(() => this.chooser.choose(doc)), "entry");
    if (isOpen) entry.ariaCurrent = "true";
    entry.append(
      make(
        "span",
        { class: "headline" },
        make("strong", {}, titleOf(doc)),
        badge("good", isOpen ? "Current" : ""),
        badge("quiet", originOf(doc)),
        badge("warn", atRisk(doc) ? "Not saved" : ""),
      ),
      make("span", { class: "preview" }, make("time", {}, doc.details.changedAt ? time : ""), previewOf(doc)),
    );
    return entry;
  }

  private rename(row: HTMLElement, doc: Doc): void {
    const field = make("input", { class: "search grow", "aria-label": "Title", maxlength: "100", value: titleOf(doc) });
    const finish = () => {
      const latest = this.latest(doc);
      if (field.value.trim() !== titleOf(doc)) this.chooser.rename(latest, field.value.trim());
      this.refill(row, latest);
    };
    field.onkeydown = (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (event.key === "Enter") finish();
      else this.refill(row, doc);
    };
    row.replaceChildren(field, button("Save", finish));
    field.select();
    field.focus();
  }
}
