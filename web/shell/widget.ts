import type { Engine } from "../engine/engine.ts";
import { type Page, type Progress, type Share, timestamp, type View } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import type { Control, Host, Live } from "../loader/contract.ts";
import type { AnswersDetail } from "../package/element.d.ts";
import { perform } from "./actions.ts";
import { followAddress, recordAddress } from "./address.ts";
import { Editor } from "./editor/editor.ts";
import { Effects } from "./effects.ts";
import { fitsEditor, type Input, inputBytes, type Source, sourceOf } from "./input.ts";
import { watchIntake } from "./intake.ts";
import { Keeper } from "./keeper.ts";
import { watchKeys } from "./keys.ts";
import { Lessons } from "./lessons.ts";
import { isTimestamp } from "./link.ts";
import { keepOffline } from "./offline.ts";
import { Playback } from "./playback.ts";
import { Regions } from "./regions.ts";
import { type Basis, type Owner, Scheduler, type State } from "./scheduler.ts";
import { Session } from "./session.ts";
import { type Choice, Status } from "./status.ts";
import { storage } from "./storage.ts";
import { fetchBounded } from "./streams.ts";
import { copyText } from "./transfer.ts";

/** One live element: it holds the input and the view, and joins the parts that change them. */
export class Widget implements Live, Owner {
  // Both are replaced and never changed, so that identity tells whether a reply is stale.
  input: Input;
  view: View = {};
  /** Whether the input holds a dump or a Secret. */
  isPrivate = false;

  readonly isApp: boolean;
  readonly status: Status;
  readonly session: Session;
  readonly scheduler: Scheduler;
  readonly editor: Editor;
  readonly playback: Playback;
  readonly lessons: Lessons;
  readonly keeper = new Keeper(this);
  readonly effects = new Effects(this);

  private readonly regions: Regions;
  /** What Reset returns to. */
  private original: Source;
  /** The text of the example in the editor, as it came. */
  private example?: string;
  private announced?: Input;
  private connected = false;
  private arrived = false;

  constructor(
    readonly host: Host,
    private readonly engine: Engine,
  ) {
    const { element, frame, root } = host;
    this.isApp = element.hasAttribute("app");
    this.status = new Status(frame.querySelector(".status") as HTMLElement);
    this.lessons = new Lessons(this);
    this.session = new Session(engine, () => this.lessons.files);
    this.scheduler = new Scheduler(this.session, this);
    this.playback = new Playback(this, frame);
    this.regions = new Regions(root, frame, this.status.element, () => {
      if (this.view.dialog) this.updateView({ dialog: "", link: "", snippet: "", iframe: "" });
    });

    this.original = sourceOf(host.text, "example");
    const draft = this.isApp ? storage.draft() : undefined;
    const first = draft ? sourceOf(draft.text, "draft") : this.original;
    this.editor = new Editor(root, first, {
      changed: (source, typed) => this.edited(source, typed),
      ask: (request) => this.scheduler.ask(request),
      use: (control) => this.use(control),
      tell: (message) => this.status.toast(message),
    });
    this.input = { ...this.editor.source, now: this.start() };
    if (draft?.untouched ?? true) this.example = this.input.text;

    this.updateView({ app: this.isApp ? "1" : "" });
    for (const name of ["panels", "readonly", "fold"]) this.attributeChanged(name);
    watchIntake(this);
    watchKeys(this);
    void this.arrive();
  }

  get text(): string {
    return this.input.text;
  }

  get readOnly(): boolean {
    return !!this.view.readonly;
  }

  /** Whether the editor holds an example as it came, which a file may replace. */
  get untouched(): boolean {
    return !this.view.lesson && this.input.text === this.example && !this.input.files.length;
  }

  /** Fetches what the page and its address name before any work begins, so that nothing else flashes by. */
  private async arrive(): Promise<void> {
    const { element, src } = this.host;
    const theme = this.isApp && storage.theme();
    if (theme) this.chooseTheme(theme);
    if (src) await this.fetchSource(src);
    if (this.isApp || element.hasAttribute("linked")) {
      addEventListener("hashchange", () => void followAddress(this));
      await followAddress(this);
    }
    for (const name of ["lessons", "lesson"]) if (element.hasAttribute(name)) this.attributeChanged(name);
    // Storing the site waits for the engine, so that it is fetched once.
    if (this.isApp) element.addEventListener("kubewhen-answers", () => keepOffline(this), { once: true });
    this.arrived = true;
    this.setConnected(this.connected);
  }

  private async fetchSource(src: string): Promise<void> {
    const before = this.input.text;
    try {
      const content = await fetchBounded(src, inputBytes);
      const text = await content.text();
      if (this.input.text !== before) return;
      // Text that is not UTF-8 goes to the engine as bytes, which it can read in any encoding.
      const plain = fitsEditor(text) && !text.includes("\uFFFD");
      this.open(plain ? { text, files: [] } : { text: "", files: [{ name: src.replace(/.*\//, ""), content }] });
    } catch (error) {
      const retry = { label: "Retry", choose: () => void this.fetchSource(src) };
      this.status.warn(`${src} could not be loaded: ${messageOf(error)}.`, retry);
    }
  }

  /** The full page was drawn at build time, so its `start` is old; it answers from now. */
  private start(): string {
    const start = this.isApp ? null : this.host.element.getAttribute("start");
    if (start && isTimestamp(start)) return start;
    if (start) this.status.warn(`start="${start}" is not a time such as 2027-03-13T00:00:00Z, so it is now instead.`);
    return timestamp(new Date());
  }

  private edited(source: Source, typed = false): void {
    this.input = { ...source, now: this.input.now };
    this.keeper.owned = true;
    this.scheduler.inputChanged(typed);
  }

  /** Shows a source that the page or a link gave. */
  open(source: Source, start?: string): void {
    this.editor.replace(source);
    this.original = this.editor.source;
    this.startAfresh(start);
    this.keeper.owned = false;
    this.attributeChanged("fold");
  }

  /** Marks the editor's text as an example, with a start of its own. */
  startAfresh(now = this.start()): void {
    this.example = this.input.text;
    this.setStart(now);
  }

  private setStart(now: string): void {
    this.input = { ...this.input, now };
    this.scheduler.inputChanged();
  }

  async reset(): Promise<void> {
    if (this.view.lesson) return this.act({ action: "lesson", argument: this.view.lesson });
    this.editor.replace(this.original);
    this.example = this.input.text;
    this.attributeChanged("fold");
    const { app = "", panels = "", readonly = "", theme = "", offline = "", present = "" } = this.view;
    this.view = {};
    this.updateView({ app, panels, readonly, theme, offline, present });
  }

  setText(text: string): void {
    this.leaveLesson();
    this.open(sourceOf(text, "example"));
  }

  leaveLesson(): void {
    if (!this.view.lesson) return;
    this.updateView({ lesson: "" });
    this.effects.restoreOutside();
  }

  /** Sets keys of the view. An empty value removes its key. */
  updateView(changes: Record<string, string>): void {
    this.view = Object.fromEntries(Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== ""));
    this.host.frame.toggleAttribute("data-present", !!this.view.present);
    this.playback.follow();
    this.scheduler.render();
  }

  use(control: Control): void {
    perform(this, control);
  }

  /** Sends an action to the engine. Call it from a task. */
  act(control: Control): Promise<void> {
    return this.effects.act(control);
  }

  /** Opens an example or a lesson that the page or a link names, leaving the draft as it is. */
  actUnasked(action: string, argument: string): void {
    this.scheduler.enqueue({
      run: async () => {
        if (action === "lesson" && argument === this.view.lesson) return;
        await this.effects.act({ action, argument }, false);
        if (action === "example") this.original = this.editor.source;
        this.keeper.owned = false;
      },
    });
  }

  /** Asks what a link must hold. Call it from a task. */
  async share(): Promise<Share | undefined> {
    const { share, error } = await this.session.call({ method: "share", view: this.view });
    if (error) this.status.warn(error);
    return share;
  }

  async copy(text: string, message = "Copied."): Promise<void> {
    if (await copyText(text, this.host.root)) this.status.toast(message);
    else this.status.warn("The browser did not allow the copy.", { label: "Copy", choose: () => void this.copy(text) });
  }

  attributeChanged(name: string): void {
    const value = this.host.element.getAttribute(name);
    if (name === "panels") this.updateView({ panels: value ?? "" });
    if (name === "fold") this.editor.fold(value ?? "");
    if (name === "start") this.setStart(this.start());
    if (name === "src" && value) void this.fetchSource(value);
    if (name === "lessons" && value) this.lessons.fetch(value);
    if (name === "lesson") this.actUnasked("lesson", value ?? "");
    if (name === "readonly") {
      const readOnly = value !== null && value !== "false";
      this.editor.setReadOnly(readOnly);
      this.updateView({ readonly: readOnly ? "1" : "" });
    }
  }

  chooseTheme(theme: string): void {
    this.host.element.setAttribute("theme", theme);
    if (this.isApp) document.documentElement.dataset.theme = theme;
  }

  setTheme(theme: string): void {
    if (theme !== this.view.theme) this.updateView({ theme });
  }

  setConnected(connected: boolean): void {
    this.connected = connected;
    if (!connected) this.updateView({ playing: "" });
    this.scheduler.setConnected(connected && this.arrived);
  }

  focus(): void {
    this.editor.focus();
  }

  solved(): string[] {
    return storage.solved();
  }

  paint(page: Page, { input, view, answered }: Basis): void {
    const current = answered && input === this.input && view.lesson === this.view.lesson;
    // The editor forces a layout, which is cheap only until the answers are patched.
    if (current) this.editor.annotate(page);
    this.playback.clock = page.clock;
    const moving = view.playing && this.view.playing && view.dialog === this.view.dialog;
    this.regions.patch(page.regions ?? {}, (view === this.view || !!moving) && !this.scheduler.hasTasks);
    this.effects.reveal();
    if (!current) return;

    this.isPrivate = page.private;
    this.keeper.keep(page, input, view.lesson);
    if (this.keeper.owned && !page.private) recordAddress(this);
    if (input === this.announced) return;
    this.announced = input;
    const detail: AnswersDetail = {
      text: input.text,
      errors: page.marks?.filter((mark) => mark.severity === "error").length ?? 0,
      solved: page.solved,
      memoryBytes: this.engine.memoryBytes,
    };
    this.host.element.dispatchEvent(new CustomEvent("kubewhen-answers", { detail, bubbles: true, composed: true }));
  }

  progress({ label, fraction }: Progress): void {
    this.status.notice();
    this.status.progress(label, fraction, () => this.scheduler.cancel());
  }

  complain(message: string): void {
    this.status.warn(message);
  }

  report(state: State, detail?: string): void {
    this.host.frame.dataset.state = state === "ready" && !this.arrived ? "working" : state;
    if (state === "working") return;
    this.status.endProgress();
    const resume = (label: string): Choice => ({ label, choose: () => this.scheduler.resume() });
    if (state === "ready") this.status.notice();
    if (state === "cancelled") this.status.notice("Stopped before the answers were complete.", resume("Resume"));
    if (state === "unavailable") this.status.notice(`The engine could not be loaded: ${detail}.`, resume("Retry"));
    if (state === "crashed") {
      const remove = { label: "Remove the files", choose: () => this.editor.replace({ text: this.text, files: [] }) };
      this.status.notice(
        `The engine stopped on this input (${detail}). The answers are out of date, but your text is safe.`,
        resume("Retry"),
        ...(this.input.files.length ? [remove] : []),
      );
    }
  }
}
