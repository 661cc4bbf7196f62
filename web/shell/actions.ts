import type { Control } from "../loader/contract.ts";
import { download, downloadDiff } from "./documents/download.ts";
import type { DocumentList } from "./documents/list.ts";
import type { Effects } from "./effects.ts";
import { chosenFolder } from "./folders.ts";
import type { Intake } from "./intake.ts";
import type { Keeper } from "./keeper.ts";
import type { Lessons } from "./lessons.ts";
import { update } from "./offline.ts";
import type { Opener } from "./opener.ts";
import type { Page } from "./page.ts";
import type { Parts } from "./parts.ts";
import type { Playback } from "./playback.ts";
import { copyLessonLink, openInPlayground, showEmbedDialog, showShareDialog } from "./sharing.ts";
import { storage } from "./storage.ts";
import { copy, pickFiles } from "./transfer.ts";

/** Everything that an action can use. */
export interface Features extends Parts {
  readonly opener: Opener;
  readonly lessons: Lessons;
  readonly intake: Intake;
  readonly effects: Effects;
  readonly playback: Playback;
  readonly keeper: Keeper;
  readonly list: DocumentList;
  readonly page: Page;
}

type Action = (features: Features, control: Control) => Promise<void> | void;

function pick({ host, workspace, intake }: Features, apart: boolean): void {
  pickFiles(host.root, (files) => {
    workspace.updateView({ dialog: "" });
    void intake.open(files, apart);
  });
}

function pickFolder({ host, workspace, intake }: Features): void {
  const picked = (files: File[]) => {
    workspace.updateView({ dialog: "" });
    intake.openFolder(chosenFolder(files));
  };
  pickFiles(host.root, picked, true);
}

function takeAway(features: Features, save: typeof download): Promise<void> {
  features.workspace.updateView({ dialog: "" });
  return save(features, features.workspace.current);
}

/** Undo waits for queued edits, but it still works if the engine has stopped. */
function afterEdits({ scheduler }: Features, run: () => void): void {
  if (scheduler.hasTasks) scheduler.enqueue({ run, standalone: true });
  else run();
}

/** These run immediately, because they need the user's click, must not wait for long work, or queue their own task. */
const immediateActions: Record<string, Action> = {
  example: ({ opener, effects }, { argument, value }) => {
    const name = argument || value;
    if (name) opener.example(name, () => effects.want("top"));
  },
  lesson: ({ lessons, effects }, { argument }) =>
    lessons.open(argument ?? "", () => effects.want(argument ? "lesson-top" : "top")),
  "shell:documents": ({ list }) => list.show(),
  "shell:download": (features) => takeAway(features, download),
  "shell:diff": (features) => takeAway(features, downloadDiff),
  "shell:save": ({ documents, workspace }) => {
    documents.save(workspace.current);
    workspace.described();
  },
  "shell:undo": (features) => afterEdits(features, () => features.editor.undo()),
  "shell:redo": (features) => afterEdits(features, () => features.editor.redo()),
  "shell:unpin": ({ workspace }) => workspace.unpin(),
  "shell:cancel": ({ scheduler }) => scheduler.cancel(),
  "shell:open": (features) => pick(features, true),
  "shell:folder": pickFolder,
  "shell:add": (features) => pick(features, false),
  "shell:copy": ({ host, status }, { argument }) => copy(argument ?? "", host.root, status),
  "shell:lesson-file": ({ host, lessons }) => pickFiles(host.root, (files) => lessons.files.open(files)),
  "shell:lesson-remove": ({ lessons }, { argument }) => lessons.files.remove(argument ?? ""),
  "shell:lesson-url": ({ host, lessons, status }) => {
    const address = host.frame.querySelector<HTMLInputElement>("input[name=lesson-url]")?.value.trim();
    if (address) void lessons.files.fetch(address);
    else status.toast("Enter the URL of a lesson file first.");
  },
  "shell:theme": ({ workspace, isApp, page }) => {
    const theme = workspace.view.theme === "dark" ? "light" : "dark";
    if (isApp) storage.saveTheme(theme);
    page.chooseTheme(theme);
  },
};

/** These are queued in order with the engine's own actions. */
const queuedActions: Record<string, Action> = {
  "shell:play": ({ playback }) => playback.toggle(),
  "shell:scrub": ({ playback }, { value }) => playback.seek(Number(value)),
  "shell:reset": ({ workspace, effects, page }) =>
    workspace.view.lesson ? effects.act({ action: "restart" }) : page.reset(),
  // A widget has no document list to keep the attempt in, so restarting there is an undoable edit.
  restart: ({ isApp, lessons, effects }, control) => (isApp ? lessons.restart() : effects.act(control)),
  "shell:solution": ({ lessons }) => lessons.showSolution(),
  "shell:lesson-link": (features) => copyLessonLink(features, features.lessons),
  "shell:share": showShareDialog,
  "shell:embed": showEmbedDialog,
  "shell:embed-panels": (features, { action, argument = "" }) => {
    features.workspace.updateView({ "preview-panels": argument });
    return showEmbedDialog(features, { action, argument: features.workspace.view.whole });
  },
  "shell:playground": openInPlayground,
  "shell:save-draft": ({ keeper }) => keeper.saveCopy(),
  "shell:update": (features) => update(features, () => features.keeper.release()),
};

/** Carries out one use of a control. */
export function perform(features: Features, control: Control): void {
  const immediate = immediateActions[control.action];
  if (immediate) return void immediate(features, control);
  const { workspace, scheduler, effects } = features;
  const action: Action = queuedActions[control.action] ?? (() => effects.act(control));
  const meantFor = workspace.current;
  scheduler.enqueue({
    run: () => (meantFor === workspace.current ? action(features, control) : undefined),
    afterAnswers: true,
    key: control.continuous ? `${control.action} ${control.argument} ${control.gesture}` : undefined,
  });
}
