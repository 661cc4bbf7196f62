/** A file kept beside the editor. The page holds the bytes, so that a new worker can be given them. */
export interface Attachment {
  name: string;
  content: Blob;
}

/** What the reader has given. */
export interface Source {
  text: string;
  files: readonly Attachment[];
}

/** Everything that the answers depend on. */
export interface Input extends Source {
  /** The id of the document that it is. */
  document: string;
  now: string;
}

/** A teacher's lesson, or a set of them. */
export interface LessonFile {
  name: string;
  text: string;
  /** Where it was fetched from. */
  address?: string;
}

export const mebibyte = 1 << 20;

/** A longer text is attached: the editor would send all of it to the engine on each keystroke. */
export const editorBytes = 256 << 10;

export const inputBytes = 512 * mebibyte;

export function sizeOf(files: readonly Attachment[]): number {
  return files.reduce((sum, file) => sum + file.content.size, 0);
}

export function fitsEditor(text: string): boolean {
  return text.length <= editorBytes && new Blob([text]).size <= editorBytes;
}

/** Puts a text in the editor if it fits, and beside it if not. */
export function sourceOf(text: string, name: string): Source {
  if (!fitsEditor(text)) return { text: "", files: [{ name, content: new Blob([text]) }] };
  return { text: asEdited(text), files: [] };
}

/** Gives a text the editor's line ends, so that the engine's offsets hold in it. */
export function asEdited(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
