import { messageOf } from "../errors.ts";
import type { FromWorker, Program, Reply, Request, ToWorker } from "./protocol.ts";

/** A Web Worker in a browser, or a worker thread in Node. */
export interface Thread {
  post(message: ToWorker, transfer: ArrayBuffer[]): void;
  stop(): void;
}

/** Loads the engine, and starts the workers that run it. */
export interface Platform {
  load(): Promise<Program>;
  spawn(receive: (message: FromWorker) => void): Thread;
}

/** The engine could not be fetched, compiled or started. */
export class Unavailable extends Error {}

/** This call crashed or hung the engine. */
export class Crashed extends Error {}

/** The worker that this call was meant for has been replaced. The call itself wasn't at fault. */
export class Replaced extends Error {}

export interface CallOptions {
  /** How long the call may take before the worker counts as hung. */
  seconds: number;
  /** This is transferred to the worker instead of being copied. */
  data?: ArrayBuffer;
  /** The worker that holds the caller's state. */
  generation?: number;
}

const startSeconds = 60;

/** Runs calls one at a time in a worker, and replaces the worker when it crashes or hangs. */
export class Engine {
  /** This increases each time the worker is replaced. A new worker has none of the old one's state. */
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
    // If no other call is waiting, this one is posted synchronously.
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
      // Counting ticks instead of setting a deadline means that a laptop's sleep isn't mistaken for a hang.
      let waited = 0;
      const watchdog = setInterval(() => {
        if (++waited >= seconds) this.receive?.({ failure: `no response after ${waited}s` });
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
