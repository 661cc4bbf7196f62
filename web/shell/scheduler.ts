import { Replaced, Unavailable } from "../engine/engine.ts";
import type { Page, Progress, Reply, Request, View } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import type { Input } from "./input.ts";
import type { Session } from "./session.ts";

/** Queued work, which runs once the engine has loaded the current input. */
export interface Task {
  run(): Promise<void> | void;
  /** The task doesn't need the input to be loaded, so it works even if that input crashes the engine. */
  standalone?: boolean;
  /** The task waits for the results, unless they take too long. */
  afterAnswers?: boolean;
  /** A task replaces the last one in the queue if their keys are the same. */
  key?: string;
  /** Called instead of finishing, if the task crashed the engine. */
  abandon?(): void;
}

/** What a page was rendered from. */
export interface Basis {
  input: Input;
  view: View;
  /** This is true if the engine had finished simulating this input, so the page isn't about an earlier one. */
  answered: boolean;
}

export type State = "working" | "ready" | "canceled" | "unavailable" | "crashed";

/** The input to simulate and the view to render. */
export interface Subject {
  readonly input: Input;
  readonly view: View;
}

/** Receives the results and the progress. */
export interface Observer {
  paint(page: Page, basis: Basis): void;
  report(state: State, detail?: string): void;
  progress(progress: Progress): void;
  complain(message: string): void;
}

const milliseconds = { answersFirst: 1000, partialRender: 400, typingPause: 150 };

/** A text longer than this is loaded only when typing pauses. */
const eagerLength = 64 << 10;

/** Decides what one element asks the engine next. Only one request is in flight, so stale work never starts. */
export class Scheduler {
  observer?: Observer;

  private readonly tasks: Task[] = [];
  private work: "answers" | "extras" | "done" | "canceled" = "answers";
  private answered = false;
  private running = false;
  private connected = false;
  private halted = false;
  private crashes = 0;
  private wantsRender = true;
  private wantsCancel = false;
  private previous: "load" | "step" | "render" | "task" = "load";
  private loadedAt = 0;
  private renderedAt = 0;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Pick<Session, "loaded" | "lost" | "holds" | "call" | "load" | "open" | "close">,
    private readonly subject: Subject,
  ) {}

  setConnected(connected: boolean): void {
    this.connected = connected;
    this.wake();
  }

  /** Set `immediately` if no other change can happen in this turn of the event loop. */
  inputChanged(immediately = false): void {
    clearTimeout(this.pause);
    this.pause = undefined;
    if (this.subject.input.text.length > eagerLength) {
      this.pause = setTimeout(() => {
        this.pause = undefined;
        this.wake();
      }, milliseconds.typingPause);
    }
    this.halted = false;
    this.wake(immediately);
  }

  render(): void {
    this.wantsRender = true;
    this.wake();
  }

  enqueue(task: Task): void {
    // The first task may be running already.
    if (task.key && this.tasks.length > 1 && this.tasks.at(-1)?.key === task.key) this.tasks.pop();
    this.tasks.push(task);
    this.wake();
  }

  /** Queues a request. The reply is empty if the engine has stopped. */
  ask(request: Request): Promise<Reply> {
    if (this.halted) return Promise.resolve({});
    return new Promise((resolve) => {
      this.enqueue({ run: () => this.session.call(request).then(resolve), abandon: () => resolve({}) });
    });
  }

  cancel(): void {
    this.wantsCancel = this.stepping;
    this.wake();
  }

  /** Resumes work after a failure or a cancellation. */
  resume(): void {
    this.session.loaded = undefined;
    this.inputChanged();
  }

  get hasTasks(): boolean {
    return this.tasks.length > 0;
  }

  private get stepping(): boolean {
    return this.work === "answers" || this.work === "extras";
  }

  private wake(immediately = false): void {
    if (this.running) return;
    this.running = true;
    if (!this.halted) this.observer?.report("working");
    // Changes made in one turn of the event loop are seen together.
    if (immediately) void this.run();
    else queueMicrotask(() => void this.run());
  }

  private async run(): Promise<void> {
    for (let job = this.next(); job; job = this.next()) {
      try {
        await job();
      } catch (error) {
        if (!this.recover(error)) break;
      }
    }
    this.running = false;
    if (this.halted || this.pause || !this.connected) return;
    this.crashes = 0;
    this.observer?.report(this.work === "canceled" ? "canceled" : "ready");
  }

  /** Handles a failed job, and reports whether to continue. */
  private recover(error: unknown): boolean {
    if (error instanceof Replaced) return true;
    if (error instanceof Unavailable) {
      this.halted = true;
      this.observer?.report("unavailable", error.message);
      return false;
    }
    // One retry distinguishes a transient failure from an input that would crash every worker.
    if (++this.crashes > 1) {
      this.halted = true;
      this.observer?.report("crashed", messageOf(error));
      for (const task of this.tasks.splice(0)) task.abandon?.();
    }
    return true;
  }

  private next(): (() => Promise<void>) | undefined {
    if (!this.connected) return this.session.lost ? undefined : () => this.session.close();
    const task = this.tasks[0];
    // Controls still work while halted, because one of them may remove the input that caused the crash.
    if (!task && (this.halted || this.pause)) return undefined;
    if (task?.standalone) return () => this.perform(task);
    if (!this.session.holds(this.subject.input)) {
      const wanted = task || this.wantsRender || this.stepping || this.session.loaded !== this.subject.input;
      return wanted ? () => this.load() : undefined;
    }
    if (this.wantsCancel) return () => this.stop();

    const settling = this.work === "answers" && performance.now() - this.loadedAt < milliseconds.answersFirst;
    if (task && (this.halted || !task.afterAnswers)) return () => this.perform(task);
    if (task && settling) return () => this.step();
    if (task && (!this.wantsRender || this.previous === "render")) return () => this.perform(task);
    // Renders and steps take turns, so that neither playback nor long work starves the other.
    if (this.wantsRender && (task || !this.stepping || this.previous === "step")) return () => this.draw();
    return this.stepping ? () => this.step() : undefined;
  }

  private async load(): Promise<void> {
    this.previous = "load";
    this.work = "answers";
    this.answered = false;
    const { input, view } = this.subject;
    const { page, error } = await this.session.load(input, view, (fraction) =>
      this.observer?.progress({ label: "Reading the dump", fraction, partial: false }),
    );
    if (error) this.observer?.complain(error);
    this.loadedAt = performance.now();
    if (page) this.finish(page, input, view);
  }

  private async step(): Promise<void> {
    this.previous = "step";
    const { input, view } = this.subject;
    const { page, progress, error } = await this.session.call({ method: "step", view });
    if (error) this.observer?.complain(error);
    if (page) return this.finish(page, input, view);
    const now = performance.now();
    this.work = !progress ? "done" : progress.partial ? "extras" : "answers";
    // During long work, the page renders periodically to show the list of files and then partial results.
    const due = now - Math.max(this.renderedAt, this.loadedAt) > milliseconds.partialRender;
    if (!progress || (due && (progress.partial || this.renderedAt < this.loadedAt))) this.wantsRender = true;
    if (progress) this.observer?.progress(progress);
  }

  /** Shows the page that the engine returns when a simulation finishes. */
  private finish(page: Page, input: Input, view: View): void {
    this.work = "done";
    this.answered = true;
    this.wantsRender = view !== this.subject.view;
    this.paint(page, { input, view, answered: true });
  }

  private async draw(): Promise<void> {
    this.previous = "render";
    this.wantsRender = false;
    const basis = { input: this.subject.input, view: this.subject.view, answered: this.answered };
    const request: Request = { method: "render", view: basis.view };
    const { page, error } = await this.session.call(request).catch((failure) => {
      this.wantsRender = true;
      throw failure;
    });
    if (error) this.observer?.complain(error);
    if (page) this.paint(page, basis);
  }

  private paint(page: Page, basis: Basis): void {
    this.renderedAt = performance.now();
    if (page.busy && this.work === "done") this.work = "extras";
    this.observer?.paint(page, basis);
  }

  private async stop(): Promise<void> {
    this.wantsCancel = false;
    await this.session.call({ method: "cancel" });
    this.work = "canceled";
    this.wantsRender = true;
  }

  private async perform(task: Task): Promise<void> {
    this.previous = "task";
    try {
      if (this.session.lost) await this.session.open();
      await task.run();
    } catch (error) {
      if (error instanceof Replaced || error instanceof Unavailable) throw error;
      task.abandon?.();
      this.wantsRender = true;
      this.observer?.complain(`The action failed: ${messageOf(error)}. Your YAML is safe.`);
    }
    this.tasks.shift();
    if (this.work === "canceled" && this.answered) this.work = "done";
  }
}
