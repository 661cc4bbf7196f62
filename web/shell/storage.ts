import type { LessonFile } from "./input.ts";

// Storage may be blocked or full, and may hold what another version, or another program, left there.
const version = 1;

function read(key: string): unknown {
  try {
    const stored = JSON.parse(localStorage.getItem(`kubewhen:${key}`) ?? "{}");
    return stored.version === version ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`kubewhen:${key}`, JSON.stringify({ version, value }));
    return true;
  } catch {
    return false;
  }
}

function hasStrings<Key extends string>(value: unknown, ...keys: Key[]): value is Record<Key, string> {
  return keys.every((key) => typeof (value as Record<string, unknown> | undefined)?.[key] === "string");
}

function list(key: string): unknown[] {
  const value = read(key);
  return Array.isArray(value) ? value : [];
}

export interface Draft {
  text: string;
  /** Whether the text is an example as it came. */
  untouched: boolean;
}

/** Holds this visit's progress even if storage does not. */
const solvedNow = new Set<string>();

/** What survives a reload. Each `save` reports whether it worked. */
export const storage = {
  draft(): Draft | undefined {
    const draft = read("draft");
    return hasStrings(draft, "text") ? { text: draft.text, untouched: (draft as Draft).untouched === true } : undefined;
  },
  saveDraft: (draft: Draft): boolean => write("draft", draft),

  /** Gives the learner's text, unless the lesson's start has changed since. */
  lessonText(id: string, start: string): string | undefined {
    const saved = read(`lesson:${id}`);
    return hasStrings(saved, "start", "text") && saved.start === start ? saved.text : undefined;
  },
  saveLessonText: (id: string, start: string, text: string): boolean => write(`lesson:${id}`, { start, text }),

  solved: (): string[] => [...new Set([...list("solved").filter((id) => typeof id === "string"), ...solvedNow])],
  saveSolved(id: string): boolean {
    solvedNow.add(id);
    return write("solved", storage.solved());
  },

  lessonFiles: (): LessonFile[] => list("lessons").filter((file) => hasStrings(file, "name", "text")),
  saveLessonFile: (file: LessonFile): boolean =>
    write("lessons", [...storage.lessonFiles().filter(({ name }) => name !== file.name), file]),

  theme(): string | undefined {
    const theme = read("theme");
    return theme === "light" || theme === "dark" ? theme : undefined;
  },
  saveTheme: (theme: string): boolean => write("theme", theme),
};
