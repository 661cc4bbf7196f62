import type { Effect, View } from "../engine/protocol.ts";
import type { Control } from "../loader/contract.ts";
import { recordAddress } from "./address.ts";
import type { Source } from "./input.ts";
import { reducedMotion } from "./playback.ts";
import { storage } from "./storage.ts";
import { saveFile } from "./transfer.ts";
import type { Widget } from "./widget.ts";

/** Sends actions to the engine, and does what it answers. */
export class Effects {
  /** What the editor held before a lesson was opened. */
  private outside?: Source;
  private toReveal?: string;

  constructor(private readonly widget: Widget) {}

  /** An action that the reader did not ask for does not scroll the page. */
  async act({ action, argument, value }: Control, asked = true): Promise<void> {
    const { widget } = this;
    const { view, input } = widget;
    const request = { method: "act", view, solved: storage.solved(), action, argument, value } as const;
    const { effect, error } = await widget.session.call(request);
    if (error) widget.status.warn(error);
    // Even an action that was refused renders, so that its control shows the truth again.
    widget.updateView(effect ? changes(view, effect.view ?? {}) : {});
    if (!effect) return;

    if (view.lesson === widget.view.lesson) this.edit(effect, input);
    else this.changeLesson(effect, action);
    if (effect.select) widget.editor.select(effect.select);
    if (effect.download) saveFile(effect.download);
    if (effect.copy) await widget.copy(effect.copy, effect.message);
    else if (effect.message) widget.status.toast(effect.message);
    if (asked) this.toReveal = effect.reveal;
  }

  /** Scrolls to what the last action asked for, once it has been rendered. */
  reveal(): void {
    const target = this.toReveal && this.widget.host.root.getElementById(this.toReveal);
    if (!target) return;
    this.toReveal = undefined;
    target.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "instant" : "smooth" });
  }

  /** Puts back what the editor held before the lesson. */
  restoreOutside(): void {
    if (this.outside) this.widget.editor.restart(this.outside);
    this.outside = undefined;
    this.widget.keeper.owned = false;
  }

  private edit(effect: Effect, base: Source): void {
    const { editor, input } = this.widget;
    const dropped = base.files.filter(({ name }) => !effect.files?.includes(name));
    const files = dropped.length ? input.files.filter((file) => !dropped.includes(file)) : input.files;
    if (effect.fresh) {
      editor.replace({ text: effect.text ?? input.text, files }, { fromTop: true });
      this.widget.startAfresh();
    } else if (effect.text !== undefined || dropped.length) {
      editor.replace({ text: effect.text ?? base.text, files }, { base: base.text });
    }
  }

  /** A lesson has its own history: undoing into another text would get round its locks, and overwrite its work. */
  private changeLesson(effect: Effect, action: string): void {
    const { widget } = this;
    const lesson = widget.view.lesson;
    if (lesson) {
      this.outside ??= widget.editor.source;
      const start = effect.text ?? "";
      widget.keeper.lessonStart = start;
      widget.editor.restart({ text: storage.lessonText(lesson, start) ?? start, files: [] });
    } else {
      this.restoreOutside();
      if (action !== "lesson") this.edit(effect, widget.input);
    }
    recordAddress(widget);
  }
}

/** Only the keys that the action changed are taken, because playback may have moved the cursor meanwhile. */
function changes(before: View, after: View): Record<string, string> {
  const keys = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? ""]));
}
