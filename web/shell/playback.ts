import type { Clock, View } from "../engine/protocol.ts";
import type { Control } from "../loader/contract.ts";

export interface Viewer {
  readonly view: View;
  updateView(changes: View): void;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** With reduced motion, the playhead jumps at this interval instead of gliding. */
const calmMilliseconds = 1000;

/** A hidden tab gets no frames. This limit makes playback continue from the same place when the user returns. */
const longestFrameMilliseconds = 2000;

/** A pointer that moves further is dragging. */
const clickPixels = 3;

/** Moves the playhead during playback, and when the user clicks or drags on the timeline. */
export class Playback {
  clock: Clock = { cursor: 0, from: 0, to: 0, end: 0, speed: 1, patience: 0 };
  /** This is set while a lesson hides the results. */
  hidden = false;
  private request?: number;
  private movedAt = 0;

  constructor(
    private readonly viewer: Viewer,
    frame: HTMLElement,
    private readonly use: (control: Control) => void,
  ) {
    frame.addEventListener("pointerdown", (event) => this.drag(event, frame));
  }

  toggle(): void {
    if (this.viewer.view.playing) this.viewer.updateView({ playing: "" });
    else this.viewer.updateView({ playing: "1", cursor: format(this.cursor >= this.clock.end ? 0 : this.cursor) });
  }

  seek(seconds: number): void {
    if (Number.isFinite(seconds)) this.viewer.updateView({ cursor: format(Math.max(seconds, 0)), playing: "" });
  }

  /** Starts the animation if the view is playing. */
  follow(): void {
    if (!this.viewer.view.playing || this.request !== undefined) return;
    this.movedAt = performance.now();
    this.request = requestAnimationFrame((now) => this.tick(now));
  }

  private get cursor(): number {
    const cursor = Number(this.viewer.view.cursor);
    return Number.isFinite(cursor) ? cursor : this.clock.cursor;
  }

  private tick(now: number): void {
    if (this.hidden) this.viewer.updateView({ playing: "" });
    if (!this.viewer.view.playing) {
      this.request = undefined;
      return;
    }
    this.request = requestAnimationFrame((next) => this.tick(next));
    const elapsed = Math.min(now - this.movedAt, longestFrameMilliseconds);
    if (elapsed <= (reducedMotion.matches ? calmMilliseconds : 0)) return;
    this.movedAt = now;
    const cursor = Math.min(this.cursor + (elapsed / 1000) * this.clock.speed, this.clock.end);
    this.viewer.updateView({ cursor: format(cursor), playing: cursor < this.clock.end ? "1" : "" });
  }

  private drag(start: PointerEvent, frame: HTMLElement): void {
    const target = start.target as Element;
    const track = target.closest("[data-scrub]");
    if (!track || start.button !== 0 || track.contains(target.closest("[data-act]"))) return;
    const { left, width } = track.getBoundingClientRect();
    const { from, to } = this.clock;
    const seek = (event: PointerEvent): void =>
      this.seek(from + Math.min(Math.max((event.clientX - left) / width, 0), 1) * (to - from));

    // The frame captures the pointer, because a render may replace the track during the drag.
    const dragging = new AbortController();
    const { signal } = dragging;
    frame.setPointerCapture(start.pointerId);
    frame.addEventListener("pointermove", seek, { signal });
    frame.addEventListener("pointerup", seek, { signal });
    // Clicking a mark also selects it. Clicking between marks only moves the playhead.
    const picked = target.matches("svg") ? undefined : target.closest<SVGElement>("[data-pick]")?.dataset;
    const control = picked?.pick && { action: picked.pick, argument: picked.arg };
    const pick = (end: PointerEvent) => {
      if (control && Math.abs(end.clientX - start.clientX) <= clickPixels) this.use(control);
    };
    frame.addEventListener("pointerup", pick, { signal });
    for (const end of ["pointerup", "pointercancel"]) frame.addEventListener(end, () => dragging.abort(), { signal });
    start.preventDefault();
    // A finger may be about to scroll the page instead.
    if (start.pointerType !== "touch") seek(start);
  }
}

function format(seconds: number): string {
  return String(Math.round(seconds * 1000) / 1000);
}
