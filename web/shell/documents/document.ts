import type { FileBytes } from "../../engine/protocol.ts";
import type { Source } from "../input.ts";
import type { Finding } from "./privacy.ts";

export const origins = ["own", "example", "link", "file", "copy", "lesson", "solution"] as const;

/** The metadata that is stored with a document. */
export interface Details {
  origin: (typeof origins)[number];
  /** This is in milliseconds since 1970. */
  changedAt: number;
  /** This is the title that the user gave it. */
  title?: string;
  /** The name of its file or lesson. */
  name?: string;
  /** This is true until the user edits the text. */
  untouched?: boolean;
  /** This is the simulation's start time, if a link set it. */
  start?: string;
  lesson?: string;
  /** The lesson's starting text when the learner last worked on it. */
  lessonStart?: string;
}

/** Why a document would not survive a reload. */
export type Unsaved = "storage" | "private" | "attachment" | "deleted";

/** A file that was opened into the editor, as it was then. */
export interface Opened extends FileBytes {
  /** A private file is never stored, even if the user has removed the private part from the editor. */
  isPrivate?: boolean;
}

/** One of the user's documents, as this tab holds it. */
export interface Doc {
  id: string;
  source: Source;
  details: Details;
  /** This is its initial content, if it came from an example, a link or a lesson. */
  original?: Source;
  /** These are the files that its text was opened from. It is undefined until they have been read from storage. */
  opened?: readonly Opened[];
  /** This is the id under which those files are stored. */
  openedAs?: string;
  /** This URL fragment reopens the document as long as it is unedited. */
  fragment?: string;
  /** This is the stored text when this tab last checked. If storage has different text, another tab wrote it. */
  stored?: string;
  unsaved?: Unsaved;
  /** What makes it private, if that is why it is unsaved. */
  finding?: Finding;
  /** This is the stripped copy that the user saved, and the source that it was made from. */
  copy?: { doc: Doc; of: Source };
}

export function newId(): string {
  // randomUUID needs a secure context, and a classroom server may use plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function sameSource(a: Source, b: Source): boolean {
  return a.text === b.text && a.files.length === b.files.length && a.files.every((file) => b.files.includes(file));
}

/** Whether closing the tab would lose something. */
export function atRisk({ unsaved, copy, source }: Doc): boolean {
  return !!unsaved && !(copy?.doc.stored !== undefined && sameSource(copy.of, source));
}
