import type { Effect } from "../engine/protocol.ts";
import type { Control } from "../loader/contract.ts";
import { fromBase64 } from "./base64.ts";
import type { Revert } from "./editor/revert.ts";
import type { Source } from "./input.ts";
import type { Parts } from "./parts.ts";
import { reducedMotion } from "./playback.ts";
import { copy, saveFile } from "./transfer.ts";

/** Sends actions to the engine, and applies the effects that it returns. */
export class Effects {
  private toReveal?: string;
  /** This is the last gesture whose change the editor has scrolled to. */
  private revealed?: number;

  constructor(private readonly parts: Parts) {}

  /** Call it from a task. */
  async act({ action, argument, value, gesture, repeat }: Control): Promise<void> {
    const { workspace, session, status, editor, host, panes } = this.parts;
    const { view, input, current } = workspace;
    const { effect, error } = await session.call({ method: "act", view, action, argument, value, repeat });
    if (current !== workspace.current) return;
    if (error) status.warn(error);
    // Even a rejected action causes a render, so that its control goes back to the real value.
    workspace.updateView(effect?.view ?? {});
    if (!effect) return;

    const revert = this.edit(effect, input, gesture);
    if (effect.select && effect.select.from !== effect.select.to) panes.showText();
    // Scrolling forces a layout, so only the first change of a drag does it.
    if (effect.select && (!gesture || gesture !== this.revealed)) editor.select(effect.select);
    if (effect.select) this.revealed = gesture;
    if (effect.download) saveFile(effect.download);
    if (effect.copy) await copy(effect.copy, host.root, status, effect.message);
    else if (effect.message) status.edited(effect.message, revert);
    this.toReveal = effect.reveal;
  }

  /** Scrolls to the element with this id after it has been rendered. */
  want(id: string): void {
    this.toReveal = id;
  }

  reveal(): void {
    const target = this.toReveal && this.parts.host.root.getElementById(this.toReveal);
    if (!target) return;
    this.toReveal = undefined;
    if (target.closest(".answers")) this.parts.panes.showAnswers();
    target.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "instant" : "smooth" });
  }

  private edit(effect: Effect, base: Source, gesture?: number): Revert | undefined {
    const dropped = base.files.filter(({ name }) => !effect.files?.includes(name));
    if (effect.text === undefined && !dropped.length && !effect.changed) return undefined;
    const files = this.parts.workspace.input.files
      .filter((file) => !dropped.includes(file))
      .map((file) => {
        const data = effect.changed?.find(({ name }) => name === file.name)?.data;
        return data ? { name: file.name, content: fromBase64(data), original: file.original ?? file.content } : file;
      });
    return this.parts.editor.replace({ text: effect.text ?? base.text, files }, base.text, gesture);
  }
}
