import type { Engine } from "../engine/engine.ts";
import type { Control, Host, Live, Point } from "../loader/contract.ts";
import { type Features, perform } from "./actions.ts";
import { Address, recordedDocument } from "./address.ts";
import { Documents } from "./documents/documents.ts";
import { DocumentList } from "./documents/list.ts";
import { Editor } from "./editor/editor.ts";
import { Effects } from "./effects.ts";
import { linkedToken, receive } from "./handoff.ts";
import { sourceOf } from "./input.ts";
import { Intake } from "./intake.ts";
import { Keeper } from "./keeper.ts";
import { watchKeys } from "./keys.ts";
import { Lessons } from "./lessons.ts";
import { keepOffline } from "./offline.ts";
import { Opener } from "./opener.ts";
import { Page } from "./page.ts";
import { Painter } from "./painter.ts";
import { Panes } from "./panes.ts";
import type { Parts } from "./parts.ts";
import { Playback } from "./playback.ts";
import { Scheduler } from "./scheduler.ts";
import { Session } from "./session.ts";
import { Status } from "./status.ts";
import { storage } from "./storage.ts";
import { type Listener, Workspace } from "./workspace.ts";

const milliseconds = { waitForFiles: 1000, lookAtClock: 5000 };

/** One interactive element. It creates the parts and connects them, and none of them depends on it. */
export class Widget implements Live, Listener {
  readonly status: Status;
  private readonly features: Features;
  private readonly address: Address;
  private readonly painter: Painter;
  private connection?: AbortController;
  private arrived = false;

  constructor(host: Host, engine: Engine) {
    const isApp = host.element.hasAttribute("app");
    const status = new Status(host.frame.querySelector(".status") as HTMLElement);
    const documents = new Documents(isApp);
    const stored = isApp ? (documents.find(recordedDocument()) ?? documents.last()) : undefined;
    const first = stored ?? documents.create(sourceOf(host.text, "example"), { origin: "example", untouched: true });
    const editor = new Editor(host.root, first, first.source, {
      changed: (source, typed) => workspace.edited(source, typed),
      replaced: () => workspace.replaced(),
      ask: (request) => scheduler.ask(request),
      use: (control) => this.use(control),
      tell: (message) => status.toast(message),
    });
    const workspace: Workspace = new Workspace(first, documents, editor, this);
    const session = new Session(engine);
    const scheduler: Scheduler = new Scheduler(session, workspace);
    const panes = new Panes(host.frame, isApp);
    const parts: Parts = { host, isApp, status, documents, workspace, editor, session, scheduler, panes };

    const opener = new Opener(parts);
    const lessons = new Lessons(parts, opener);
    const list = new DocumentList(host.frame, documents, opener, status);
    this.features = {
      ...parts,
      opener,
      lessons,
      intake: new Intake(parts, opener, list),
      effects: new Effects(parts),
      playback: new Playback(workspace, host.frame, (control) => this.use(control)),
      keeper: new Keeper(parts),
      list,
      page: new Page(parts, opener, lessons),
    };
    this.status = status;
    this.address = new Address(parts, opener, lessons);
    this.painter = new Painter(this.features, engine);
    scheduler.observer = this.painter;
    watchKeys(this.features, (control) => this.use(control));
    void this.arrive();
  }

  get text(): string {
    return this.features.workspace.input.text;
  }

  setText(text: string): void {
    this.features.opener.given(sourceOf(text, "example"));
  }

  use(control: Control): void {
    perform(this.features, control);
  }

  attributeChanged(name: string): void {
    this.features.page.attributeChanged(name);
  }

  setTheme(theme: string): void {
    const { workspace } = this.features;
    if (theme !== workspace.view.theme) workspace.updateView({ theme });
  }

  setConnected(connected: boolean): void {
    const { workspace, scheduler } = this.features;
    this.connection?.abort();
    this.connection = connected ? new AbortController() : undefined;
    if (this.connection) this.watchSurroundings(this.connection.signal);
    else workspace.updateView({ playing: "" });
    scheduler.setConnected(connected && this.arrived);
  }

  focus(point?: Point, typed = ""): void {
    this.features.editor.focus(point, typed);
  }

  inputChanged(typed: boolean): void {
    this.features.scheduler.inputChanged(typed);
  }

  viewChanged(): void {
    const { host, workspace, playback, scheduler } = this.features;
    host.frame.toggleAttribute("data-present", !!workspace.view.present);
    playback.follow();
    scheduler.render();
  }

  documentChanged(switched: boolean): void {
    const { isApp, keeper, lessons } = this.features;
    this.status.dropSpent();
    if (switched) lessons.refresh(isApp);
    if (!isApp) return;
    keeper.refresh();
    this.address.record();
  }

  /** Waits briefly for the files that the attributes and the URL name, so that other results don't flash by first. */
  private async arrive(): Promise<void> {
    const { host, isApp, workspace, page, keeper, lessons, intake } = this.features;
    workspace.resetView();
    workspace.updateView({ app: isApp ? "1" : "" });
    for (const name of ["start", "panels", "readonly", "fold"]) page.attributeChanged(name);
    const theme = isApp && storage.theme();
    if (theme) page.chooseTheme(theme);
    if (isApp) keeper.refresh();
    // Offline storage starts after the engine has loaded, so that the engine is downloaded only once.
    if (isApp) host.element.addEventListener("kubewhen-answers", () => keepOffline(this.features), { once: true });

    const linked = isApp || host.element.hasAttribute("linked");
    // Two entries of the full page's history may differ only in their documents.
    if (linked) addEventListener(isApp ? "popstate" : "hashchange", () => void this.address.follow());
    if (isApp) addEventListener("hashchange", () => void (linkedToken() && receive(intake, this.status, false)));
    const connect = () => {
      this.arrived = true;
      this.setConnected(!!this.connection);
    };
    const impatient = setTimeout(connect, milliseconds.waitForFiles);
    // This awaits even without a file, because the element forwards attribute changes only after it has been mounted.
    await (host.src && page.fetchSource(host.src));
    if (isApp) await receive(intake, this.status, recordedDocument() === workspace.current.id);
    if (linked) await this.address.follow();
    if (isApp && !location.hash) this.address.record();
    lessons.refresh(isApp);
    void page.openLesson();
    clearTimeout(impatient);
    connect();
  }

  /** Watches the clock, and changes that other tabs make to storage. */
  private watchSurroundings(signal: AbortSignal): void {
    const { workspace, documents } = this.features;
    const lookAtClock = () => document.hidden || this.painter.catchUp();
    const timer = setInterval(lookAtClock, milliseconds.lookAtClock);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", lookAtClock, { signal });
    const reconcile = () => {
      if (documents.reconcile(workspace.current)) workspace.described();
    };
    for (const type of ["storage", "pageshow", "pagehide"]) addEventListener(type, reconcile, { signal });
  }
}
