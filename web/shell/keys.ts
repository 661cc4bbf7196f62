import type { Control } from "../loader/contract.ts";
import type { Features } from "./actions.ts";

const presenterActions: Record<string, string> = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "previous",
  PageUp: "previous",
  " ": "shell:play",
};

/** Handles the keys that work outside the editor, which are undo, redo and the presentation keys. */
export function watchKeys({ host, isApp, workspace, playback }: Features, use: (control: Control) => void): void {
  const { frame } = host;
  const scope: GlobalEventHandlers = isApp ? document : frame;
  scope.addEventListener("keydown", (event) => {
    const target = event.composedPath()[0] as Element;
    if (event.defaultPrevented || event.altKey) return;
    if (target.matches("input[name=lesson-url]") && event.key === "Enter") {
      event.preventDefault();
      return use({ action: "shell:lesson-url" });
    }
    if (frame.querySelector("dialog:modal")) return;
    if (event.key === "Escape" && workspace.view.present) return workspace.updateView({ present: "" });
    if (target.closest(".cm-editor,textarea,input:not([type=range],[type=checkbox],[type=radio])")) return;

    const action = presenterActions[event.key];
    if (event.ctrlKey || event.metaKey) {
      const key = event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      use({ action: key === "y" || event.shiftKey ? "shell:redo" : "shell:undo" });
    } else if (action && workspace.view.present && !playback.hidden && !target.matches("select,input")) {
      // Space plays even on a button, because the button that started the presentation still has the focus.
      event.preventDefault();
      use({ action });
    }
  });
}
