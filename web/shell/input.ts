/** An attached file. The page keeps its bytes, so that it can send them to a new worker. */
export interface Attachment {
  name: string;
  content: Blob;
  /** This is the content that was opened, if a fix has changed it since. */
  original?: Blob;
}

/** The YAML and the files that the user has supplied. */
export interface Source {
  text: string;
  files: readonly Attachment[];
}

/** Everything that the results depend on. */
export interface Input extends Source {
  /** This is the document's id. */
  document: string;
  now: string;
  /** This is set if the start time follows the clock. An old dump then starts when it was taken. */
  atOldDump: boolean;
  /** This counts the pastes that have replaced the whole text. */
  replacements?: number;
}

/** A teacher's lesson, or a set of them. */
export interface LessonFile {
  name: string;
  text: string;
  /** Where it was fetched from. */
  address?: string;
}

export const mebibyte = 1 << 20;

/** A longer text is attached instead, because the editor sends all its text to the engine on each keystroke. */
export const editorBytes = 256 << 10;

export const inputBytes = 512 * mebibyte;

export function sizeOf(files: readonly Attachment[]): number {
  return files.reduce((sum, file) => sum + file.content.size, 0);
}

export function fitsEditor(text: string): boolean {
  return text.length <= editorBytes && new Blob([text]).size <= editorBytes;
}

/** Puts a text in the editor if it fits, and otherwise attaches it. */
export function sourceOf(text: string, name: string): Source {
  if (!fitsEditor(text)) return { text: "", files: [{ name, content: new Blob([text]) }] };
  return { text: asEdited(text), files: [] };
}

/** Normalizes line endings as the editor does, so that the engine's offsets match the editor's. */
export function asEdited(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
