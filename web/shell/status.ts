import { button, make } from "../loader/frame.ts";
import type { Revert } from "./editor/revert.ts";
import { type Message, plainText, renderMessage } from "./prose.ts";

export interface Choice {
  label: string;
  choose(): void;
}

const milliseconds = { beforeProgress: 250, toast: 3000, perCharacter: 50 };

/** The status line. It shows one persistent notice, the engine's progress, any downloads and one temporary message. */
export class Status {
  private readonly bar = make("progress", { max: "1", "aria-label": "Progress" });
  private readonly label = make("span", {});
  private noticeParts: Node[] = [];
  private messageParts: Node[] = [];
  private progressParts: Node[] = [];
  private readonly waits = new Set<Node>();
  /** Set while the message offers to undo an edit. */
  private revert?: Revert;
  private busySince?: number;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(readonly element: HTMLElement) {
    this.draw();
  }

  /** Shows a message for as long as it takes to read. */
  toast(message: Message, ...choices: Choice[]): void {
    this.show(message, choices);
    const reading = milliseconds.toast * (1 + choices.length) + milliseconds.perCharacter * plainText(message).length;
    this.timer = setTimeout(() => this.dismiss(), reading);
  }

  /** Reports an edit, with an Undo button that reverts that edit. */
  edited(message: Message, revert: Revert | undefined, ...others: Choice[]): void {
    this.toast(message, ...others, ...(revert ? [{ label: "Undo", choose: () => revert.apply() }] : []));
    this.revert = revert;
  }

  /** Removes a message whose edit can no longer be undone. */
  dropSpent(): void {
    if (this.revert?.spent) this.dismiss();
  }

  /** Shows a progress bar after a short delay. Returns a function that removes it. */
  waiting(label: string, cancel: () => void): () => void {
    const bar = make("progress", { "aria-label": label });
    const part = make("span", { class: "working" }, label, bar, button("Cancel", cancel));
    const timer = setTimeout(() => {
      this.waits.add(part);
      this.draw();
    }, milliseconds.beforeProgress);
    return () => {
      clearTimeout(timer);
      this.waits.delete(part);
      this.draw();
    };
  }

  /** Shows a message until the user dismisses it, or another message replaces it. */
  warn(message: Message, ...choices: Choice[]): void {
    this.show(message, [...choices, { label: "Dismiss", choose: () => undefined }]);
  }

  /** Shows why there are no results, until it is called without a text. */
  notice(text?: string, ...choices: Choice[]): void {
    if (!text && !this.noticeParts.length) return;
    this.noticeParts = text ? [make("span", {}, text), ...choices.map((c) => button(c.label, c.choose))] : [];
    this.draw();
  }

  /** Shows progress, unless the work ends too soon to be noticed. */
  progress(label: string, fraction: number, cancel?: () => void): void {
    this.busySince ??= performance.now();
    if (performance.now() - this.busySince < milliseconds.beforeProgress && cancel) return;
    this.bar.value = Number.isFinite(fraction) ? fraction : 0;
    if (this.label.textContent !== label) this.label.textContent = label;
    if (this.progressParts.length === (cancel ? 3 : 2)) return;
    this.progressParts = [this.label, this.bar, ...(cancel ? [button("Cancel", cancel)] : [])];
    this.draw();
  }

  endProgress(): void {
    this.busySince = undefined;
    if (!this.progressParts.length) return;
    this.progressParts = [];
    this.draw();
  }

  private show(message: Message, choices: Choice[]): void {
    clearTimeout(this.timer);
    this.revert = undefined;
    const buttons = choices.map(({ label, choose }) =>
      button(label, () => {
        this.dismiss();
        choose();
      }),
    );
    this.messageParts = [renderMessage(message), ...buttons];
    this.draw();
  }

  private dismiss(): void {
    this.revert = undefined;
    this.messageParts = [];
    this.draw();
  }

  /** Unchanged parts stay in the DOM, so that they keep the focus and screen readers don't announce them again. */
  private draw(): void {
    const parts = [...this.noticeParts, ...this.progressParts, ...this.waits, ...this.messageParts];
    for (const child of [...this.element.childNodes]) if (!parts.includes(child)) child.remove();
    parts.forEach((part, index) => {
      const present = this.element.childNodes[index] ?? null;
      if (present !== part) this.element.insertBefore(part, present);
    });
  }
}
