import type { Engine } from "../engine/engine.ts";
import type { Reply, Request, View } from "../engine/protocol.ts";
import { type Attachment, type Input, type LessonFile, mebibyte, sizeOf } from "./input.ts";
import { storage } from "./storage.ts";

/**
 * A call that takes longer counts as hung. A large input gets more time, because each document is parsed in one call.
 */
const patience = { seconds: 15, perMebibyte: 3 };

/** After this much input is removed, the worker is replaced to free its memory. */
const hugeBytes = 4 * mebibyte;

/** Above this size, files are sent in parts, and the engine keeps only the fields that it reads. */
const wholeBytes = 60 * mebibyte;
const partBytes = 2 * mebibyte;

let lastId = 0;

/** Tracks one element's state in the worker, and rebuilds that state if the worker is replaced. */
export class Session {
  /** What the worker was last told to load. */
  loaded?: Input;
  /** These are the teachers' lesson files, which are sent to each new worker. */
  lessonFiles: readonly LessonFile[] = [];

  private readonly id = ++lastId;
  private generation = -1;
  private files: readonly Attachment[] = [];

  constructor(private readonly engine: Engine) {}

  holds(input: Input): boolean {
    return this.generation === this.engine.generation && this.loaded === input;
  }

  /** Whether the worker that held this session has been replaced. */
  get lost(): boolean {
    return this.generation !== this.engine.generation;
  }

  call(request: Request, data?: ArrayBuffer): Promise<Reply> {
    const bytes = sizeOf(this.files) + (this.loaded?.text.length ?? 0);
    const seconds = patience.seconds + (patience.perMebibyte * bytes) / mebibyte;
    const whole = { ...request, session: this.id, solved: request.view && storage.solved() };
    return this.engine.call(whole, { seconds, data, generation: this.generation });
  }

  /**
   * Sends any files that the worker doesn't have, and starts the simulation. A quick one returns its page immediately.
   */
  async load(input: Input, view: View, progress: (fraction: number) => void): Promise<Reply> {
    // The protocol can't remove or reorder files, so the session is restarted instead.
    if (this.files.some((file, index) => input.files[index]?.name !== file.name)) await this.close();
    if (this.lost) await this.open();
    let complaint: string | undefined;
    for (const [index, file] of input.files.entries()) {
      if (this.files[index] === file) continue;
      this.files = this.files.toSpliced(index, 1, file);
      const { error } = await this.attach(file, sizeOf(input.files) > wholeBytes, progress);
      complaint ??= error;
    }
    this.loaded = input;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const { document, replacements, text, now, atOldDump } = input;
    const reply = await this.call({ method: "load", document, replacements, text, now, atOldDump, zone, view });
    return complaint ? { ...reply, error: complaint } : reply;
  }

  private async attach(
    { name, content }: Attachment,
    inParts: boolean,
    progress: (fraction: number) => void,
  ): Promise<Reply> {
    for (let at = 0; inParts && at < content.size; at += partBytes) {
      progress(at / content.size);
      await this.call({ method: "attach", name, more: true }, await content.slice(at, at + partBytes).arrayBuffer());
    }
    return this.call({ method: "attach", name }, inParts ? undefined : await content.arrayBuffer());
  }

  async close(): Promise<void> {
    if (!this.lost) await (sizeOf(this.files) >= hugeBytes ? this.engine.recycle() : this.call({ method: "close" }));
    this.generation = -1;
    this.files = [];
  }

  /** Starts the session in a worker that doesn't have it yet. */
  async open(): Promise<void> {
    this.loaded = undefined;
    this.generation = this.engine.generation;
    this.files = [];
    try {
      for (const { name, text } of this.lessonFiles) await this.call({ method: "lessons", name, text });
    } catch (error) {
      this.generation = -1;
      throw error;
    }
  }
}
