import { messageOf } from "../errors.ts";
import { fitsEditor, inputBytes } from "./input.ts";
import type { Lessons } from "./lessons.ts";
import { isTimestamp } from "./link.ts";
import type { Opener } from "./opener.ts";
import type { Parts } from "./parts.ts";
import { Canceled, fetchInSight } from "./streams.ts";

/** Does what the page around the element asks, through its attributes. */
export class Page {
  constructor(
    private readonly parts: Parts,
    private readonly opener: Opener,
    private readonly lessons: Lessons,
  ) {}

  attributeChanged(name: string): void {
    const { editor, workspace } = this.parts;
    const value = this.attribute(name);
    if (name === "panels") workspace.updateView({ panels: value });
    if (name === "fold") editor.fold(value);
    if (name === "start") this.pinStart(value);
    if (name === "src" && value) void this.fetchSource(value);
    if (name === "lessons" && value) void this.openLesson();
    if (name === "lesson") this.lessons.open(value);
    if (name === "readonly") {
      const readOnly = this.parts.host.element.hasAttribute(name) && value !== "false";
      editor.setReadOnly(readOnly);
      workspace.updateView({ readonly: readOnly ? "1" : "" });
    }
  }

  /** Opens the lesson that the attributes name, once its file is in. */
  async openLesson(): Promise<void> {
    const [address, id] = [this.attribute("lessons"), this.attribute("lesson")];
    if (id) await this.lessons.openFrom(address ? [address] : [], id);
    else if (address) await this.lessons.files.fetch(address);
  }

  async fetchSource(src: string): Promise<void> {
    const { workspace, status } = this.parts;
    const before = workspace.input.text;
    try {
      const content = await fetchInSight(src, inputBytes, status);
      const text = await content.text();
      // Text that is not UTF-8 goes to the engine as bytes, which it can read in any encoding.
      const plain = fitsEditor(text) && !text.includes("\uFFFD");
      const source = plain ? { text, files: [] } : { text: "", files: [{ name: src.replace(/.*\//, ""), content }] };
      if (workspace.input.text === before) this.opener.given(source);
      else status.warn(`${src} has loaded.`, { label: "Open", choose: () => this.opener.given(source) });
    } catch (error) {
      const retry = { label: "Retry", choose: () => void this.fetchSource(src) };
      status.warn(`${src} could not be loaded: ${error instanceof Canceled ? "canceled" : messageOf(error)}.`, retry);
    }
  }

  /** Returns to what the page gave: its lesson, or else its text. */
  reset(): void {
    const { workspace, editor, status, host } = this.parts;
    const linked = host.element.hasAttribute("linked") && new URLSearchParams(location.hash.slice(1)).get("lesson");
    const lesson = this.attribute("lesson") || linked;
    if (lesson) {
      this.lessons.open(lesson);
      return;
    }
    const revert = editor.replace(workspace.current.original ?? workspace.input);
    if (revert) status.edited("The text is back as the page gave it.", revert);
    this.attributeChanged("fold");
    workspace.resetView();
  }

  chooseTheme(theme: string): void {
    this.parts.host.element.setAttribute("theme", theme);
    if (this.parts.isApp) document.documentElement.dataset.theme = theme;
  }

  private attribute(name: string): string {
    return this.parts.host.element.getAttribute(name) ?? "";
  }

  /** The full page was drawn at build time, so its `start` is old; it answers from now. */
  private pinStart(start: string): void {
    const { isApp, workspace, status } = this.parts;
    if (isApp) return;
    workspace.pin(isTimestamp(start) ? start : undefined);
    if (start && !isTimestamp(start)) {
      status.warn(`start="${start}" is not a time such as 2027-03-13T00:00:00Z, so it is now instead.`);
    }
  }
}
