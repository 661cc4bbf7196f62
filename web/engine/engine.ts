import { messageOf } from "../errors.ts";
import type { FromWorker, Program, Reply, Request, ToWorker } from "./protocol.ts";

/** A worker of the browser or of Node. */
export interface Thread {
  post(message: ToWorker, transfer: ArrayBuffer[]): void;
  stop(): void;
}

/** Where the engine comes from, and where it runs. */
export interface Platform {
  load(): Promise<Program>;
  spawn(receive: (message: FromWorker) => void): Thread;
}

/** The engine could not be fetched, compiled or started. */
export class Unavailable extends Error {}

/** This call crashed or hung the engine. */
export class Crashed extends Error {}

/** The worker that this call was meant for is gone, through no fault of the call. */
export class Replaced extends Error {}

export interface CallOptions {
  /** How long the call may take before the worker counts as hung. */
  seconds: number;
  /** Moved to the worker, not copied. */
  data?: ArrayBuffer;
  /** The worker that holds the caller's state. */
  generation?: number;
}

const startSeconds = 60;

/** Runs calls one at a time in a worker, and replaces the worker when it crashes or hangs. */
export class Engine {
  /** Counts workers: what was sent to one generation is unknown to the next. */
  generation = 0;
  /** The size of the worker's WebAssembly memory after the last call. */
  memoryBytes = 0;

  private program?: Program;
  private thread?: Thread;
  private receive?: (message: FromWorker) => void;
  private turns: Promise<unknown> = Promise.resolve();
  private unanswered = 0;

  constructor(private readonly platform: Platform) {}

  call(request: Request, options: CallOptions): Promise<Reply> {
    return this.inTurn(async () => {
      if ((options.generation ?? this.generation) !== this.generation) throw new Replaced();
      const thread = this.thread ?? (await this.start());
      try {
        const message = { request: JSON.stringify(request), data: options.data };
        const reply: Reply = JSON.parse(await this.exchange(thread, message, options.seconds));
        if (reply.crashed) throw new Error(reply.error);
        return reply;
      } catch (error) {
        this.discard();
        throw new Crashed(messageOf(error));
      }
    });
  }

  /** Replaces the worker, which is the only way to give WebAssembly memory back. */
  recycle(): Promise<void> {
    return this.inTurn(async () => this.discard());
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    // Alone, a call is posted before its caller goes on.
    const result = this.unanswered++ ? this.turns.then(work) : work();
    this.turns = result.catch(() => undefined).then(() => this.unanswered--);
    return result;
  }

  private async start(): Promise<Thread> {
    try {
      this.program ??= await this.platform.load();
      const thread = this.platform.spawn((message) => {
        if (this.thread === thread) this.receive?.(message);
      });
      this.thread = thread;
      await this.exchange(thread, this.program, startSeconds);
      return thread;
    } catch (error) {
      this.thread?.stop();
      this.thread = undefined;
      throw new Unavailable(messageOf(error));
    }
  }

  private discard(): void {
    this.thread?.stop();
    this.thread = undefined;
    this.generation++;
  }

  private exchange(thread: Thread, message: ToWorker, seconds: number): Promise<string> {
    return new Promise((resolve, reject) => {
      thread.post(message, "data" in message && message.data ? [message.data] : []);
      // Ticks are counted instead of setting one deadline, so that a laptop's sleep is not taken for a hang.
      let waited = 0;
      const watchdog = setInterval(() => {
        if (++waited >= seconds) this.receive?.({ failure: `it gave no answer for ${waited} seconds` });
      }, 1000);
      this.receive = (answer) => {
        clearInterval(watchdog);
        this.receive = undefined;
        if ("failure" in answer) return reject(new Error(answer.failure));
        this.memoryBytes = answer.memoryBytes;
        resolve(answer.reply);
      };
    });
  }
}
