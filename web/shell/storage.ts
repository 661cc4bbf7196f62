// Storage may be blocked or full, and may hold what another version, or another program, left there.
import type { LessonFile } from "./input.ts";

const prefix = "kubewhen:";
const version = 1;

function attempt<T>(use: (store: Storage) => T, otherwise: T): T {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

/** This program's part of localStorage. Each write reports whether it worked. */
export const shelf = {
  /** Lists what follows `start` in each key that begins with it. */
  keys: (start: string): string[] =>
    attempt(Object.keys, [])
      .filter((key) => key.startsWith(prefix + start))
      .map((key) => key.slice(prefix.length + start.length)),
  text: (key: string): string | undefined => attempt((store) => store.getItem(prefix + key) ?? undefined, undefined),
  putText: (key: string, text: string): boolean =>
    attempt((store) => {
      store.setItem(prefix + key, text);
      return true;
    }, false),
  remove: (key: string): void => attempt((store) => store.removeItem(prefix + key), undefined),

  value: (key: string): unknown =>
    attempt(() => {
      const stored = JSON.parse(shelf.text(key) ?? "{}");
      return stored.version === version ? stored.value : undefined;
    }, undefined),
  putValue: (key: string, value: unknown): boolean => shelf.putText(key, JSON.stringify({ version, value })),
};

let askedToPersist = false;

/** Asks the browser once per visit not to delete the stored data. It may refuse, and plain HTTP pages can't ask. */
export function askToPersist(): void {
  if (askedToPersist) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => undefined);
}

export function hasStrings<Key extends string>(value: unknown, ...keys: Key[]): value is Record<Key, string> {
  return keys.every((key) => typeof (value as Record<string, unknown> | undefined)?.[key] === "string");
}

function list(key: string): unknown[] {
  const value = shelf.value(key);
  return Array.isArray(value) ? value : [];
}

/** A learner's prediction, and how many hints they have opened. */
export type Progress = { guess: string; hints: string };

/** This remembers the lessons solved during this visit, even if storage is unavailable. */
const solvedNow = new Set<string>();

/** What survives a reload, apart from documents. */
export const storage = {
  solved: (): string[] => [...new Set([...list("solved").filter((id) => typeof id === "string"), ...solvedNow])],
  saveSolved(id: string): void {
    solvedNow.add(id);
    shelf.putValue("solved", storage.solved());
  },

  progress(lesson: string): Progress {
    const saved = shelf.value(`progress:${lesson}`);
    if (hasStrings(saved, "guess", "hints")) return { guess: saved.guess, hints: saved.hints };
    return { guess: storage.solved().includes(lesson) ? "skip" : "", hints: "" };
  },
  saveProgress: (lesson: string, progress: Progress): boolean => shelf.putValue(`progress:${lesson}`, progress),

  lessonFiles: (): LessonFile[] => list("lessons").filter((file) => hasStrings(file, "name", "text")),
  saveLessonFile: (file: LessonFile): boolean => shelf.putValue("lessons", [...otherFiles(file.name), file]),
  removeLessonFile: (name: string): boolean => shelf.putValue("lessons", otherFiles(name)),

  /** The token with which this tab can fetch the input of `kubewhen open` again. No other tab can read it. */
  handoff: (): string | null => attempt(() => sessionStorage.getItem(`${prefix}handoff`), null),
  saveHandoff: (token: string): void => attempt(() => sessionStorage.setItem(`${prefix}handoff`, token), undefined),

  theme(): string | undefined {
    const theme = shelf.value("theme");
    return theme === "light" || theme === "dark" ? theme : undefined;
  },
  saveTheme: (theme: string): boolean => shelf.putValue("theme", theme),
};

function otherFiles(name: string): LessonFile[] {
  return storage.lessonFiles().filter((file) => file.name !== name);
}
