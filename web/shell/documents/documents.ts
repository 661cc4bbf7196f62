import type { Source } from "../input.ts";
import { askToPersist } from "../storage.ts";
import { atRisk, type Details, type Doc, newId, type Opened, sameSource } from "./document.ts";
import { findPrivate } from "./privacy.ts";
import { latestFirst, migrate, store } from "./store.ts";

/** Manages all documents and saves them. It doesn't depend on the engine or on the screen. */
export class Documents {
  /** These are the documents that this tab has opened. Some of them aren't stored anywhere else. */
  private readonly held = new Set<Doc>();

  /** A widget stores only lessons, because its other YAML belongs to the page that embeds it. */
  constructor(private readonly isApp: boolean) {
    migrate();
  }

  /** Lists the documents, newest first. */
  list(): Doc[] {
    for (const doc of this.held) if (this.isStale(doc)) this.held.delete(doc);
    const own = [...this.held].filter((doc) => doc.stored !== undefined || doc.unsaved);
    const others = store.all().filter(({ id }) => !own.some((doc) => doc.id === id));
    return [...own, ...others].sort(latestFirst);
  }

  find(id: string): Doc | undefined {
    return [...this.held].find((doc) => doc.id === id && !this.isStale(doc)) ?? store.get(id);
  }

  /** Returns the document that was most recently edited or opened. */
  last(): Doc | undefined {
    return this.find(store.last()) ?? this.list().find(({ details }) => !details.lesson);
  }

  /** A document that its address can reopen isn't stored until it is edited. A link's is, because links get lost. */
  create(source: Source, details: Omit<Details, "changedAt">): Doc {
    const doc: Doc = { id: newId(), source, details: { ...details, changedAt: Date.now() } };
    this.held.add(doc);
    if (details.untouched) doc.original = source;
    else this.save(doc);
    if (details.origin === "link" && !source.files.length && !findPrivate(source.text)) this.write(doc);
    return doc;
  }

  /** Adds the documents from a backup, skipping duplicates. Returns the ones that it added. */
  restore(saved: { text: string; details: Details }[]): Doc[] {
    const keyOf = (text: string, { title, lesson }: Details) => JSON.stringify([text, title, lesson]);
    const present = new Set(this.list().map(({ source, details }) => keyOf(source.text, details)));
    const added = saved
      .filter(({ text, details }) => !present.has(keyOf(text, details)))
      .map(({ text, details }): Doc => {
        const source = { text, files: [] };
        return { id: newId(), source, details, original: details.untouched ? source : undefined };
      })
      .sort(latestFirst);
    // The document that is saved last is the one that opens by default.
    for (const doc of added.toReversed()) this.save(doc);
    return added;
  }

  hold(doc: Doc): void {
    this.held.add(doc);
  }

  /** Lists the files that the document's text was opened from. */
  openedOf(doc: Doc): readonly Opened[] {
    doc.opened ??= store.opened(doc.id);
    return doc.opened;
  }

  /** Records that files were opened into the document. Each replaces an earlier file of the same name. */
  addOpened(doc: Doc, files: readonly Opened[], earlier = this.openedOf(doc)): void {
    doc.opened = [...earlier.filter(({ name }) => !files.some((file) => file.name === name)), ...files];
    doc.openedAs = undefined;
    this.storeOpened(doc);
  }

  /** Makes this the document that opens when the address has no fragment. */
  prefer(doc: Doc): void {
    if (this.isApp && doc.stored !== undefined && store.last() !== doc.id) store.setLast(doc.id);
  }

  edit(doc: Doc, source: Source): void {
    doc.source = source;
    const untouched = !!doc.original && sameSource(source, doc.original);
    doc.details = { ...doc.details, untouched, changedAt: Date.now() };
    // An example whose edits have all been undone has nothing worth saving.
    if (untouched && doc.details.origin === "example" && !doc.details.title) this.unstore(doc);
    else this.save(doc);
  }

  describe(doc: Doc, changes: Partial<Details>): void {
    doc.details = { ...doc.details, ...changes };
    if (doc.stored !== undefined && doc.stored === store.text(doc.id)) store.putDetails(doc.id, doc.details);
    else if (changes.title) this.save(doc);
  }

  save(doc: Doc): void {
    if (!this.isApp && !doc.details.lesson) return;
    const { text, files } = doc.source;
    this.held.add(doc);
    doc.finding = text === doc.stored ? undefined : findPrivate(text);
    if (doc.finding) doc.unsaved = "private";
    // If all of a document's text has moved into an attachment, its stored version is kept.
    else if (files.length && !text.trim()) doc.unsaved = "attachment";
    else if (!this.write(doc)) doc.unsaved = "storage";
    else doc.unsaved = files.length ? "attachment" : undefined;
    if (doc.unsaved !== "private") this.prefer(doc);
  }

  /** Stores a copy of a document that can't be saved as it is. Reports whether that worked. */
  saveCopy(doc: Doc, of: Source, text: string, title: string): boolean {
    const source = { text, files: [] };
    // An earlier copy is overwritten only if it hasn't been opened, because the user may have edited it.
    const earlier = doc.copy && !this.held.has(doc.copy.doc) ? doc.copy.doc : undefined;
    const details: Details = { origin: "copy", name: title, changedAt: Date.now() };
    const copy: Doc = { id: newId(), ...earlier, source, details };
    if (!this.write(copy)) return false;
    doc.copy = { doc: copy, of };
    if (!doc.details.lesson) this.prefer(copy);
    return true;
  }

  /** Deletes a document, and returns a function that restores it. */
  remove(doc: Doc): () => void {
    const { stored } = doc;
    this.openedOf(doc);
    this.unstore(doc);
    this.held.delete(doc);
    return () => {
      if (stored !== undefined && store.put(doc.id, stored, doc.details)) doc.stored = stored;
      this.storeOpened(doc);
      this.held.add(doc);
      if (stored !== doc.source.text || doc.stored === undefined || doc.source.files.length) this.save(doc);
    };
  }

  /**
   * Checks whether other tabs have changed the open document, and reports whether they have. If one has overwritten it,
   * this tab's version becomes a separate document.
   */
  reconcile(doc: Doc): boolean {
    const { stored } = doc;
    const now = store.text(doc.id);
    if (doc.unsaved === "deleted" && now === doc.source.text) {
      Object.assign(doc, { stored: now, unsaved: undefined });
      return true;
    }
    if (stored === undefined || now === stored) return false;
    doc.stored = undefined;
    if (now !== undefined) this.fork(doc, stored);
    else if (!doc.details.untouched) doc.unsaved = "deleted";
    return true;
  }

  get atRisk(): boolean {
    return [...this.held].some(atRisk);
  }

  private isStale(doc: Doc): boolean {
    return !doc.unsaved && doc.stored !== undefined && doc.stored !== store.text(doc.id);
  }

  private fork(doc: Doc, text: string): void {
    doc.id = newId();
    if (doc.details.untouched && doc.details.origin !== "link") return;
    // A third tab may have done the same already.
    const twin = store.all().find((other) => other.stored === text && other.details.lesson === doc.details.lesson);
    if (twin) doc.id = twin.id;
    if (twin || store.put(doc.id, text, doc.details)) doc.stored = text;
    else doc.unsaved = "storage";
  }

  private write(doc: Doc): boolean {
    const now = store.text(doc.id);
    if (now !== undefined && now !== doc.stored) Object.assign(doc, { id: newId(), stored: undefined });
    if (!store.put(doc.id, doc.source.text, doc.details)) return false;
    doc.stored = doc.source.text;
    this.storeOpened(doc);
    if (this.isApp && !doc.details.untouched) askToPersist();
    return true;
  }

  private storeOpened(doc: Doc): void {
    const files = doc.opened?.filter(({ isPrivate }) => !isPrivate);
    if (!files?.length || doc.stored === undefined || doc.openedAs === doc.id) return;
    store.putOpened(doc.id, files);
    doc.openedAs = doc.id;
  }

  private unstore(doc: Doc): void {
    doc.openedAs = undefined;
    if (doc.stored === store.text(doc.id)) store.remove(doc.id);
    doc.stored = undefined;
    doc.unsaved = undefined;
  }
}
