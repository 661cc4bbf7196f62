import type { Control } from "../loader/contract.ts";
import { openFiles } from "./intake.ts";
import { update } from "./offline.ts";
import { copyLessonLink, openInPlayground, showEmbedDialog, showShareDialog } from "./sharing.ts";
import { storage } from "./storage.ts";
import { pickFiles } from "./transfer.ts";
import type { Widget } from "./widget.ts";

type Action = (widget: Widget, control: Control) => Promise<void> | void;

/** These need the click's permission, or must not wait behind long work. */
const atOnce: Record<string, Action> = {
  "shell:cancel": (widget) => widget.scheduler.cancel(),
  "shell:open": (widget) =>
    pickFiles(widget.host.root, (files) => {
      widget.updateView({ dialog: "" });
      void openFiles(widget, files);
    }),
  "shell:copy": (widget, { argument }) => widget.copy(argument ?? ""),
  "shell:lesson-file": (widget) => pickFiles(widget.host.root, (files) => widget.lessons.open(files)),
  "shell:lesson-link": (widget, { argument }) => copyLessonLink(widget, argument || (widget.view.lesson ?? "")),
  "shell:lesson-url": (widget) => {
    const address = widget.host.frame.querySelector<HTMLInputElement>("input[name=lesson-url]")?.value.trim();
    if (address) widget.lessons.fetch(address);
    else widget.status.toast("Type the address of a lesson file first.");
  },
  "shell:theme": (widget) => {
    const theme = widget.view.theme === "dark" ? "light" : "dark";
    if (widget.isApp) storage.saveTheme(theme);
    widget.chooseTheme(theme);
  },
};

/** These keep their place among the engine's own actions. */
const inTurn: Record<string, Action> = {
  "shell:play": (widget) => widget.playback.toggle(),
  "shell:scrub": (widget, { value }) => widget.playback.seek(Number(value)),
  "shell:reset": (widget) => widget.reset(),
  "shell:undo": (widget) => widget.editor.undo(),
  "shell:share": showShareDialog,
  "shell:embed": showEmbedDialog,
  "shell:playground": openInPlayground,
  "shell:save-draft": (widget) => widget.keeper.saveStripped(),
  "shell:update": update,
};

/** Carries out one use of a control. */
export function perform(widget: Widget, control: Control): void {
  const immediate = atOnce[control.action];
  if (immediate) return void immediate(widget, control);
  const action: Action = inTurn[control.action] ?? (() => widget.act(control));
  widget.scheduler.enqueue({
    run: () => action(widget, control),
    afterAnswers: true,
    key: control.continuous ? `${control.action} ${control.argument}` : undefined,
  });
}
