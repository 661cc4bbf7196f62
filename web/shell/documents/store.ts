// Each document has its own storage keys, so that tabs never overwrite a shared list.
import { hasStrings, shelf } from "../storage.ts";
import { type Details, type Doc, newId, type Opened, origins } from "./document.ts";

/** Keeps the valid parts of stored metadata, so that a document still opens if its metadata is corrupt. */
export function checkedDetails(value: unknown): Details {
  const stored = value as Partial<Details> | null | undefined;
  const details: Details = {
    origin: origins.find((origin) => origin === stored?.origin) ?? "own",
    changedAt: new Date(Number(stored?.changedAt)).getTime() || 0,
    untouched: stored?.untouched === true,
  };
  for (const key of ["title", "name", "start", "lesson", "lessonStart"] as const) {
    if (hasStrings(stored, key)) details[key] = stored[key];
  }
  return details;
}

/** The documents in storage. */
export const store = {
  text: (id: string): string | undefined => shelf.text(`text:${id}`),

  get(id: string): Doc | undefined {
    const text = store.text(id);
    if (text === undefined) return undefined;
    const [source, details] = [{ text, files: [] }, checkedDetails(shelf.value(`document:${id}`))];
    return { id, source, details, stored: text, original: details.untouched ? source : undefined };
  },

  /** Lists the documents, newest first. */
  all: (): Doc[] =>
    shelf
      .keys("text:")
      .flatMap((id) => store.get(id) ?? [])
      .sort(latestFirst),

  /** Reports whether the text is stored. */
  put(id: string, text: string, details: Details): boolean {
    // The opened files are only copies of what the user has on disk, so they give way to text.
    const makeRoom = () => shelf.keys("opened:").map((other) => shelf.remove(`opened:${other}`)).length > 0;
    if (!shelf.putText(`text:${id}`, text) && !(makeRoom() && shelf.putText(`text:${id}`, text))) return false;
    store.putDetails(id, details);
    return true;
  },

  putDetails: (id: string, details: Details): boolean => shelf.putValue(`document:${id}`, details),

  opened(id: string): Opened[] {
    const stored = shelf.value(`opened:${id}`);
    return Array.isArray(stored) ? stored.filter((file) => hasStrings(file, "name", "data")) : [];
  },

  putOpened: (id: string, files: readonly Opened[]): boolean => shelf.putValue(`opened:${id}`, files),

  remove(id: string): void {
    shelf.remove(`opened:${id}`);
    shelf.remove(`text:${id}`);
    shelf.remove(`document:${id}`);
  },

  last: (): string => shelf.text("last") ?? "",
  setLast: (id: string): boolean => shelf.putText("last", id),
};

export function latestFirst(a: Doc, b: Doc): number {
  return b.details.changedAt - a.details.changedAt;
}

/** Converts the first release's storage format, which had one text per lesson and one draft, into documents. */
export function migrate(): void {
  const now = Date.now();
  for (const lesson of shelf.keys("lesson:")) {
    const saved = shelf.value(`lesson:${lesson}`);
    if (!hasStrings(saved, "start", "text")) continue;
    const untouched = saved.text === saved.start;
    const details = { changedAt: now - 1, lesson, name: lesson, lessonStart: saved.start, untouched };
    move(`lesson:${lesson}`, saved.text, { origin: "lesson", ...details });
  }
  const draft = shelf.value("draft");
  if (!hasStrings(draft, "text")) return;
  const untouched = (draft as { untouched?: unknown }).untouched === true;
  const id = move("draft", draft.text, { origin: untouched ? "example" : "own", changedAt: now, untouched });
  if (id) store.setLast(id);
}

/** The old key is removed first, because storage may not have room for both. */
function move(key: string, text: string, details: Details): string | undefined {
  const [id, old] = [newId(), shelf.text(key) ?? ""];
  shelf.remove(key);
  if (store.put(id, text, details)) return id;
  shelf.putText(key, old);
  return undefined;
}
