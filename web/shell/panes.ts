import { button, make } from "../loader/frame.ts";
import { shelf } from "./storage.ts";

/** A pane that can be resized. Its size is a custom property of the frame, in pixels. */
interface Split {
  pane: string;
  property: string;
  size: "width" | "height";
  position: "clientX" | "clientY";
  keys: [smaller: string, larger: string];
  /** These are the minimum sizes, in pixels, of this pane and of the remaining space. */
  least: number;
  leaves: number;
}

const splits: Record<string, Split> = {
  columns: {
    pane: "div.source",
    property: "--source",
    size: "width",
    position: "clientX",
    keys: ["ArrowLeft", "ArrowRight"],
    least: 220,
    leaves: 380,
  },
  rows: {
    pane: ".stage",
    property: "--stage",
    size: "height",
    position: "clientY",
    keys: ["ArrowUp", "ArrowDown"],
    least: 130,
    leaves: 200,
  },
};

const pixelsPerKey = 24;

/** Collapses and resizes the panes. On a narrow screen, it switches between the YAML and the results. */
export class Panes {
  private readonly fold = button("", () => this.setFolded(!this.frame.hasAttribute("data-folded")), "folder");

  constructor(
    private readonly frame: HTMLElement,
    private readonly remembers: boolean,
  ) {
    const source = frame.querySelector("div.source") as HTMLElement;
    const splitter = make("div", {
      class: "splitter",
      id: "columns",
      role: "separator",
      tabindex: "0",
      "aria-orientation": "vertical",
      "aria-label": "Width of the YAML pane",
      "aria-valuenow": "33",
    });
    source.after(make("div", { class: "divider" }, splitter, this.fold));
    this.setFolded(false);
    for (const [id, split] of Object.entries(splits)) {
      const size = remembers && shelf.value(`pane:${id}`);
      if (typeof size === "number") frame.style.setProperty(split.property, `${size}px`);
    }
    frame.addEventListener("pointerdown", (event) => this.drag(event));
    frame.addEventListener("keydown", (event) => this.press(event));
    frame.addEventListener("dblclick", ({ target }) => this.resize(target as Element));
    // The pane switch may be rendered after the user has started typing.
    source.addEventListener("input", () => this.showText());
  }

  showText(): void {
    this.setFolded(false);
    this.choose("show-text");
  }

  showAnswers(): void {
    const choice = this.choose("show-answers");
    // The YAML pane stays visible while it has the focus, so the focus must move.
    if (choice?.checkVisibility() && this.frame.querySelector("div.source:focus-within")) choice.focus();
  }

  private choose(id: string): HTMLInputElement | null {
    const choice = this.frame.querySelector<HTMLInputElement>(`#${id}`);
    if (choice) choice.checked = true;
    return choice;
  }

  private setFolded(folded: boolean): void {
    this.frame.toggleAttribute("data-folded", folded);
    this.fold.title = this.fold.ariaLabel = folded ? "Show the YAML" : "Collapse the YAML";
  }

  private sizeOf(split: Split): number {
    return this.frame.querySelector(split.pane)?.getBoundingClientRect()[split.size] ?? 0;
  }

  private drag(start: PointerEvent): void {
    const splitter = start.target as Element;
    const split = splits[splitter.id];
    if (!split || start.button !== 0) return;
    const from = this.sizeOf(split) - start[split.position];
    const move = (event: Event) => this.resize(splitter, from + (event as PointerEvent)[split.position]);
    splitter.setPointerCapture(start.pointerId);
    splitter.addEventListener("pointermove", move);
    splitter.addEventListener("lostpointercapture", () => splitter.removeEventListener("pointermove", move), {
      once: true,
    });
  }

  private press(event: KeyboardEvent): void {
    const splitter = event.target as Element;
    const split = splits[splitter.id];
    if (!split || !(split.keys.includes(event.key) || event.key === "Enter")) return;
    event.preventDefault();
    const step = event.key === split.keys[0] ? -pixelsPerKey : pixelsPerKey;
    this.resize(splitter, event.key === "Enter" ? undefined : this.sizeOf(split) + step);
  }

  /** Resizes a pane. Without a size, it restores the default. */
  private resize(splitter: Element, wanted?: number): void {
    const split = splits[splitter.id];
    if (!split) return;
    const whole = this.frame.getBoundingClientRect()[split.size];
    const size =
      wanted === undefined ? null : Math.round(Math.max(split.least, Math.min(wanted, whole - split.leaves)));
    if (splitter.id === "columns") this.setFolded(false);
    this.frame.style.setProperty(split.property, size === null ? null : `${size}px`);
    splitter.ariaValueNow = String(Math.round((100 * this.sizeOf(split)) / whole));
    if (this.remembers) shelf.putValue(`pane:${splitter.id}`, size);
  }
}
