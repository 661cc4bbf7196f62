// Mirrors internal/app/session/protocol.go, which explains each field. Go writes an empty list or map as null.

type Flag = "1" | "";

/**
 * These are the keys of nav.State that the shell uses. It stores the others for the engine. An empty value means unset.
 */
export interface View {
  readonly app?: Flag;
  readonly readonly?: Flag;
  readonly panels?: string;
  readonly theme?: string;
  readonly offline?: "ready" | "update" | "";
  readonly start?: "now" | "link" | "";
  /** This is set if the document was opened from files. */
  readonly files?: Flag;
  readonly dialog?: "share" | "embed" | "add" | "lessons" | "dump" | "export" | "solution" | "";
  readonly link?: string;
  readonly snippet?: string;
  readonly iframe?: string;
  /** These are the YAML, the start time and the panels of the widget that the Embed dialog previews. */
  readonly preview?: string;
  readonly "preview-start"?: string;
  readonly "preview-panels"?: string;
  /** This is set if the link and the snippets contain private input that isn't stripped. */
  readonly whole?: string;
  readonly lesson?: string;
  readonly guess?: string;
  readonly hints?: string;
  readonly solution?: Flag;
  readonly present?: Flag;
  /** This is the playhead's position, in seconds from the simulation's start time. */
  readonly cursor?: string;
  readonly playing?: Flag;
  readonly tab?: string;
  readonly pod?: string;
  readonly schedule?: string;
  /** A node, zone or pool. */
  readonly target?: string;
  /** This is set if the details explain the selected pod's eviction instead of its placement. */
  readonly eviction?: string;
}

export interface Request {
  method:
    | "load"
    | "step"
    | "cancel"
    | "render"
    | "act"
    | "attach"
    | "decode"
    | "folder"
    | "recognize"
    | "takeaway"
    | "example"
    | "lesson"
    | "lessons"
    | "verify"
    | "forget"
    | "complete"
    | "hover"
    | "share"
    | "evaluate"
    | "review"
    | "close";
  session?: number;
  document?: string;
  replacements?: number;
  repeat?: boolean;
  whole?: boolean;
  more?: boolean;
  text?: string;
  name?: string;
  now?: string;
  atOldDump?: boolean;
  zone?: string;
  at?: number;
  firings?: number;
  fixes?: number;
  explain?: string;
  paths?: string[];
  opened?: readonly FileBytes[];
  view?: View;
  solved?: string[];
  action?: string;
  argument?: string;
  value?: string;
}

export interface Reply {
  error?: string;
  message?: Span[];
  crashed?: boolean;
  text?: string;
  progress?: Progress;
  page?: Page;
  effect?: Effect;
  completion?: Completion;
  hover?: Mark;
  share?: Share;
  lesson?: Lesson;
  folder?: Folder;
  foreign?: boolean;
  takeaway?: Takeaway;
}

/** The bytes are in base64. */
export interface FileBytes {
  name: string;
  data: string;
  edited?: string;
}

export interface Folder {
  files: string[];
  skipped: number;
  command?: string;
  advice?: Span[];
}

export interface Takeaway {
  changed: FileBytes[];
  unchanged: FileBytes[];
  rest: string;
  diff: string;
  remark?: Span[];
}

/** One part of a message, which is either ordinary text or code. */
export interface Span {
  text: string;
  code?: boolean;
}

export interface Lesson {
  title: string;
  start: string;
  solution: string;
  file: string;
  source: string;
}

export interface Progress {
  label: string;
  fraction: number;
  partial: boolean;
}

export interface Page {
  regions: Record<string, string> | null;
  marks: Mark[] | null;
  hints: Mark[] | null;
  fields: Mark[] | null;
  locked: Mark[] | null;
  clock: Clock;
  busy: boolean;
  hasDump: boolean;
  hidden: boolean;
  solved: string;
}

export interface Mark {
  from: number;
  to: number;
  message?: Span[];
  severity?: "error" | "warning" | "note";
  fix?: string;
  argument?: string;
}

export interface Clock {
  cursor: number;
  from: number;
  to: number;
  end: number;
  speed: number;
  patience: number;
}

export interface Effect {
  view: View;
  text?: string;
  files: string[] | null;
  changed?: FileBytes[];
  select?: Mark;
  reveal?: string;
  copy?: string;
  download?: Download;
  message?: Span[];
}

export interface Download {
  name: string;
  type: string;
  content: string;
}

export interface Completion {
  from: number;
  options: { label: string; insert: string; help?: Span[] }[] | null;
}

export interface Share {
  text: string;
  start: string;
  /** This says why the YAML is stripped, if it is. */
  stripped?: Span[];
}

/** The compiled engine, and the time zones, examples and lessons that it needs. */
export interface Program {
  module: WebAssembly.Module;
  library: ArrayBuffer;
}

/** A worker receives the program first, and then calls. */
export type ToWorker = Program | { request: string; data?: ArrayBuffer };

/** A worker replies to each message exactly once. */
export type FromWorker = { reply: string; memoryBytes: number } | { failure: string };

/** Formats a moment as RFC 3339, to the second. */
export function timestamp(moment: Date): string {
  return moment.toISOString().replace(/\.\d+Z$/, "Z");
}
