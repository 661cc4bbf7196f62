import type { Engine } from "../engine/engine.ts";
import type { Page, Progress } from "../engine/protocol.ts";
import type { AnswersDetail } from "../package/element.d.ts";
import type { Features } from "./actions.ts";
import type { Input } from "./input.ts";
import { Motion } from "./motion.ts";
import { Regions } from "./regions.ts";
import type { Basis, Observer, State } from "./scheduler.ts";
import { Scrolling } from "./scrolling.ts";
import type { Choice } from "./status.ts";
import { storage } from "./storage.ts";

/** Shows the page that the engine has rendered, and the engine's progress. */
export class Painter implements Observer {
  private readonly regions: Regions;
  private readonly motion: Motion;
  private readonly scrolling: Scrolling;
  private painted?: Input;
  private announced?: Input;

  constructor(
    private readonly features: Features,
    private readonly engine: Engine,
  ) {
    const { host, status, workspace } = features;
    this.motion = new Motion(host.root);
    this.scrolling = new Scrolling(host.root);
    this.regions = new Regions(host.root, host.frame, status.element, () => {
      if (workspace.view.dialog)
        workspace.updateView({ dialog: "", link: "", snippet: "", iframe: "", whole: "", preview: "" });
    });
  }

  paint(page: Page, { input, view, answered }: Basis): void {
    const { workspace, editor, playback, scheduler, effects, keeper, isApp } = this.features;
    // Results for the previous document are dropped, because they would only flash by.
    if (input.document !== workspace.input.document) return;
    const current = answered && input === workspace.input;
    // The editor forces a layout, which is cheaper before the results are patched.
    if (current) editor.annotate(page);
    playback.clock = page.clock;
    playback.hidden = page.hidden;
    const moving = view.playing && workspace.view.playing && view.dialog === workspace.view.dialog;
    const untouched = (view === workspace.view || !!moving) && !scheduler.hasTasks;
    // Some tasks, such as completion, don't cause a render, so a postponed patch must ask for one.
    if (!this.regions.patch(page.regions ?? {}, untouched)) scheduler.render();
    this.scrolling.follow();
    this.motion.follow(page.clock.cursor, input === this.painted);
    this.painted = input;
    if (untouched) effects.reveal();
    if (!current) return;

    if (page.solved && !view.solution && !storage.solved().includes(page.solved)) {
      storage.saveSolved(page.solved);
      scheduler.render();
    }
    keeper.hasDump = page.hasDump;
    if (isApp) keeper.refresh();
    if (input !== this.announced) this.announce(page, input);
  }

  /** Updates a start time that follows the clock. The YAML is unchanged, so no event is dispatched. */
  catchUp(): void {
    const { workspace, playback, host } = this.features;
    const settled = host.frame.dataset.state === "ready" && this.announced === workspace.input;
    if (settled && workspace.catchUp(playback.clock.patience)) this.announced = workspace.input;
  }

  progress({ label, fraction, partial }: Progress): void {
    const { status, scheduler, host } = this.features;
    status.notice();
    // If a pane shows its own progress, a second bar would only cover it.
    if (partial && host.frame.querySelector(".working")) status.endProgress();
    else status.progress(label, fraction, () => scheduler.cancel());
  }

  complain(message: string): void {
    this.features.status.warn(message);
  }

  report(state: State, detail?: string): void {
    const { host, status, scheduler, workspace, editor } = this.features;
    host.frame.dataset.state = state;
    if (state === "working") return;
    status.endProgress();
    const resume = (label: string): Choice => ({ label, choose: () => scheduler.resume() });
    if (state === "ready") status.notice();
    if (state === "canceled") status.notice("Canceled before the results were complete.", resume("Resume"));
    if (state === "unavailable") status.notice(`The engine couldn't be loaded: ${detail}.`, resume("Retry"));
    if (state === "crashed") {
      const remove = { label: "Remove the files", choose: () => editor.replace({ ...editor.source, files: [] }) };
      status.notice(
        `The engine crashed on this input (${detail}). The results are out of date, but your YAML is safe.`,
        resume("Retry"),
        ...(workspace.input.files.length ? [remove] : []),
      );
    }
  }

  private announce(page: Page, input: Input): void {
    this.announced = input;
    const detail: AnswersDetail = {
      text: input.text,
      errors: page.marks?.filter((mark) => mark.severity === "error").length ?? 0,
      solved: page.solved,
      memoryBytes: this.engine.memoryBytes,
    };
    const event = new CustomEvent("kubewhen-answers", { detail, bubbles: true, composed: true });
    this.features.host.element.dispatchEvent(event);
  }
}
