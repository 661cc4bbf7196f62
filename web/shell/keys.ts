import type { Widget } from "./widget.ts";

const presenterActions: Record<string, string> = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "previous",
  PageUp: "previous",
  " ": "shell:play",
};

/** Keys that work outside the editor: undo, and the presenter's. */
export function watchKeys(widget: Widget): void {
  const { frame } = widget.host;
  const scope: GlobalEventHandlers = widget.isApp ? document : frame;
  scope.addEventListener("keydown", (event) => {
    const target = event.composedPath()[0] as Element;
    if (event.defaultPrevented || event.altKey) return;
    if (target.matches("input[name=lesson-url]") && event.key === "Enter") {
      event.preventDefault();
      return widget.use({ action: "shell:lesson-url" });
    }
    if (frame.querySelector("dialog:modal")) return;
    if (event.key === "Escape" && widget.view.present) return widget.updateView({ present: "" });
    if (target.closest(".cm-editor,textarea,input:not([type=range],[type=checkbox],[type=radio])")) return;

    const action = presenterActions[event.key];
    if (event.ctrlKey || event.metaKey) {
      const key = event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      const redo = key === "y" || event.shiftKey;
      widget.scheduler.enqueue({ run: () => (redo ? widget.editor.redo() : widget.editor.undo()) });
    } else if (action && widget.view.present && !target.matches("select,input")) {
      // Space plays even on a button, since the button that began the presentation still has the focus.
      event.preventDefault();
      widget.use({ action });
    }
  });
}
