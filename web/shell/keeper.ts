import type { Page } from "../engine/protocol.ts";
import type { Input } from "./input.ts";
import { storage } from "./storage.ts";
import type { Widget } from "./widget.ts";

/** Decides when the draft and a learner's work are stored. */
export class Keeper {
  /** The open lesson's starting text. */
  lessonStart = "";
  /** False while the editor shows something that the reader did not put there, such as a link's text. */
  owned = false;
  private saved?: Input;
  private warned = false;

  constructor(private readonly widget: Widget) {}

  /** Stores an input that the engine has finished with, and so has judged private or not. */
  keep(page: Page, input: Input, lesson: string | undefined): void {
    if (page.solved && !storage.solved().includes(page.solved)) {
      storage.saveSolved(page.solved);
      this.widget.scheduler.render();
    }
    if (page.private || input === this.saved) return;
    this.saved = input;
    if (lesson) this.check(storage.saveLessonText(lesson, this.lessonStart, input.text));
    else if (this.widget.isApp && this.owned) {
      this.check(storage.saveDraft({ text: input.text, untouched: this.widget.untouched }));
    }
  }

  /** Stores a private input because the reader asked, with only the fields that the engine reads. */
  async saveStripped(): Promise<void> {
    const { status } = this.widget;
    const share = await this.widget.share();
    if (!share) return;
    if (!storage.saveDraft({ text: share.text, untouched: false })) {
      status.warn("This browser would not store it: it is too large, or storage is blocked. Keep the file instead.");
    } else if (share.stripped) status.toast("Saved in this browser, with only the fields that kubewhen reads.");
    else status.toast("Saved in this browser.");
  }

  private check(saved: boolean): void {
    if (saved || this.warned || !this.widget.isApp) return;
    this.warned = true;
    this.widget.status.warn("This browser's storage is blocked or full, so your text will not survive a reload.");
  }
}
