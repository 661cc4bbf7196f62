// Mirrors internal/app/session/protocol.go, which explains each field. Go writes an empty list or map as null.

type Flag = "1" | "";

/** The keys of view.State that the shell reads or writes. It keeps the others for the engine. An empty value is none. */
export interface View {
  readonly app?: Flag;
  readonly readonly?: Flag;
  readonly panels?: string;
  readonly theme?: string;
  readonly offline?: "ready" | "update" | "";
  readonly start?: "now" | "link" | "";
  readonly dialog?: "share" | "embed" | "lessons" | "dump" | "export" | "solution" | "";
  readonly link?: string;
  readonly snippet?: string;
  readonly iframe?: string;
  /** Set if the link and the snippets hold private input as it is. */
  readonly whole?: string;
  readonly lesson?: string;
  readonly guess?: string;
  readonly hints?: string;
  readonly solution?: Flag;
  readonly present?: Flag;
  /** Seconds from the start. */
  readonly cursor?: string;
  readonly playing?: Flag;
  readonly pod?: string;
  readonly schedule?: string;
  /** A node, zone or pool. */
  readonly target?: string;
  /** Set if the question about the pod is when it goes. */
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
  whole?: boolean;
  more?: boolean;
  text?: string;
  name?: string;
  now?: string;
  zone?: string;
  at?: number;
  firings?: number;
  fixes?: number;
  explain?: string;
  view?: View;
  solved?: string[];
  action?: string;
  argument?: string;
  value?: string;
}

export interface Reply {
  error?: string;
  crashed?: boolean;
  text?: string;
  progress?: Progress;
  page?: Page;
  effect?: Effect;
  completion?: Completion;
  hover?: Mark;
  share?: Share;
  lesson?: Lesson;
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
  message: string;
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
  select?: Mark;
  reveal?: string;
  copy?: string;
  download?: Download;
  message?: string;
}

export interface Download {
  name: string;
  type: string;
  content: string;
}

export interface Completion {
  from: number;
  options: { label: string; insert: string; help?: string }[] | null;
}

export interface Share {
  text: string;
  start: string;
  /** Says why the text is stripped, if it is. */
  stripped?: string;
}

/** The compiled engine, and the time zones, examples and lessons that it needs. */
export interface Program {
  module: WebAssembly.Module;
  library: ArrayBuffer;
}

/** A worker is first given the program, and then calls. */
export type ToWorker = Program | { request: string; data?: ArrayBuffer };

/** A worker answers each message once. */
export type FromWorker = { reply: string; memoryBytes: number } | { failure: string };

/** Formats a moment as RFC 3339, to the second. */
export function timestamp(moment: Date): string {
  return moment.toISOString().replace(/\.\d+Z$/, "Z");
}
