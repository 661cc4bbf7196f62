import { messageOf } from "../errors.ts";
import { fitsEditor, inputBytes } from "./input.ts";
import type { Lessons } from "./lessons.ts";
import { isTimestamp } from "./link.ts";
import type { Opener } from "./opener.ts";
import type { Parts } from "./parts.ts";
import { code } from "./prose.ts";
import { Canceled, fetchInSight } from "./streams.ts";

/** Applies the attributes that the embedding page sets on the element. */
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

  /** Opens the lesson that the attributes name, once its file has loaded. */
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
      else status.warn(`Loaded ${src}.`, { label: "Open", choose: () => this.opener.given(source) });
    } catch (error) {
      const retry = { label: "Retry", choose: () => void this.fetchSource(src) };
      const reason = error instanceof Canceled ? "the download was canceled" : messageOf(error);
      status.warn(`${src} couldn't be loaded: ${reason}.`, retry);
    }
  }

  /** Returns to the lesson or the YAML that the page supplied. */
  reset(): void {
    const { workspace, editor, status, host } = this.parts;
    const linked = host.element.hasAttribute("linked") && new URLSearchParams(location.hash.slice(1)).get("lesson");
    const lesson = this.attribute("lesson") || linked;
    if (lesson) {
      this.lessons.open(lesson);
      return;
    }
    const revert = editor.replace(workspace.current.original ?? workspace.input);
    if (revert) status.edited("Restored the original YAML.", revert);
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

  /** The full page ignores `start`, which dates from when the site was built, and uses the current time. */
  private pinStart(start: string): void {
    const { isApp, workspace, status } = this.parts;
    if (isApp) return;
    workspace.pin(isTimestamp(start) ? start : undefined);
    if (start && !isTimestamp(start)) {
      const problem = " isn't valid, so the simulation starts now. Use a time such as ";
      status.warn([code(`start="${start}"`), problem, code("2027-03-13T00:00:00Z"), "."]);
    }
  }
}
