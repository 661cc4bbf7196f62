import type { Source } from "../input.ts";
import type { Finding } from "./privacy.ts";

export const origins = ["own", "example", "link", "file", "copy", "lesson", "solution"] as const;

/** What is stored beside a text. */
export interface Details {
  origin: (typeof origins)[number];
  /** Milliseconds since 1970. */
  changedAt: number;
  /** What the reader has named it. */
  title?: string;
  /** The name of its file or lesson. */
  name?: string;
  /** Whether the text is as it came. */
  untouched?: boolean;
  /** The start that a link has pinned. */
  start?: string;
  lesson?: string;
  /** The lesson's starting text when the learner last worked on it. */
  lessonStart?: string;
}

/** Why a document would not survive a reload. */
export type Unsaved = "storage" | "private" | "attachment" | "deleted";

/** One text of the reader's, as this tab holds it. */
export interface Doc {
  id: string;
  source: Source;
  details: Details;
  /** What it opened with, if that came from elsewhere. */
  original?: Source;
  /** The fragment that opens it again while it is untouched. */
  fragment?: string;
  /** Its text in storage when this tab last looked. Any other text there is another tab's. */
  stored?: string;
  unsaved?: Unsaved;
  /** What makes it private, if that is why it is unsaved. */
  finding?: Finding;
  /** The stripped copy that the reader asked for, and what it was made from. */
  copy?: { doc: Doc; of: Source };
}

export function newId(): string {
  // randomUUID needs a secure context, which a classroom's plain HTTP is not.
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function sameSource(a: Source, b: Source): boolean {
  return a.text === b.text && a.files.length === b.files.length && a.files.every((file) => b.files.includes(file));
}

/** Whether closing the tab would lose something. */
export function atRisk({ unsaved, copy, source }: Doc): boolean {
  return !!unsaved && !(copy?.doc.stored !== undefined && sameSource(copy.of, source));
}
