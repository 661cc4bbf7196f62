import { Idiomorph } from "idiomorph";
import { retouch } from "./retouch.ts";

const typedField = ":is(textarea,input):not([type=range],[type=checkbox],[type=radio],[readonly])";

const ownParts = "[data-region],[data-keep],form label";

/** Patches the HTML that Go renders into the frame, keeping focus and what is being typed. */
export class Regions {
  private readonly shown = new WeakMap<Element, string>();

  constructor(
    private readonly root: ShadowRoot,
    private readonly frame: HTMLElement,
    private readonly status: HTMLElement,
    dialogClosed: () => void,
  ) {
    const region = this.region("dialog");
    region?.addEventListener(
      "close",
      () => {
        // The close event is asynchronous, so the next dialog may be open by now.
        if (region.querySelector("dialog:modal")) return;
        this.shown.delete(region);
        this.frame.append(this.status);
        dialogClosed();
      },
      true,
    );
  }

  /**
   * Updates the regions. `current` is false if the user has used a control since the HTML was requested. In that case a
   * change to the dialog waits for the next render, and this returns false.
   */
  patch(regions: Record<string, string>, current: boolean): boolean {
    const focused = this.root.activeElement;
    const home = focused?.closest<HTMLElement>(
      ".frame > [data-region], .work > [data-region], .source > [data-region]",
    );
    // A finger may drag a slider without giving it the focus.
    const dragged = this.frame.querySelector("input[type=range]:active");
    const kept = dragged ?? (focused && (!current || focused.matches(typedField)) ? focused : null);
    // The "answers" region comes first, because it contains other regions.
    for (const [name, html] of Object.entries({ answers: "", ...regions })) {
      const region = this.region(name);
      const before = region && this.shown.get(region);
      if (!region || before === html || (name === "dialog" && !current)) continue;
      if (name === "dialog") this.patchDialog(region, html, kept);
      else if (!before || !retouch(region, before, html)) morph(region, html, kept);
      this.shown.set(region, html);
    }
    if (current) this.resetControls(kept);
    if (focused && home && !this.root.activeElement) refocus(focused, home);
    return current || (regions.dialog ?? "") === (this.shown.get(this.region("dialog") ?? this.frame) ?? "");
  }

  private region(name: string): HTMLElement | null {
    return this.frame.querySelector(`[data-region="${name}"]`);
  }

  private patchDialog(region: HTMLElement, html: string, kept: Element | null): void {
    if (this.status.parentNode !== this.frame) this.frame.append(this.status);
    // Closing, unlike removing, gives focus back to the control that opened the dialog.
    if (!html.includes("<dialog")) region.querySelector("dialog")?.close();
    morph(region, html, kept);
    const dialog = region.querySelector("dialog");
    if (!dialog?.isConnected) return;
    if (!dialog.matches(":modal")) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
    // Everything outside a modal dialog is inert, so the status line moves inside to stay usable.
    dialog.append(this.status);
  }

  /** Resets controls to match the HTML, which doesn't change when a choice is rejected or undone. */
  private resetControls(kept: Element | null): void {
    for (const control of this.frame.querySelectorAll("select[data-act],input[data-act]")) {
      if (control === kept) continue;
      if (control instanceof HTMLSelectElement) {
        const wanted = [...control.options].findIndex((option) => option.defaultSelected);
        if (control.selectedIndex !== Math.max(wanted, 0)) control.selectedIndex = Math.max(wanted, 0);
      } else if (control instanceof HTMLInputElement) {
        if (control.checked !== control.defaultChecked) control.checked = control.defaultChecked;
        const checkable = control.type === "checkbox" || control.type === "radio";
        if (!checkable && control.value !== control.defaultValue) control.value = control.defaultValue;
      }
    }
  }
}

/** Nested regions are patched separately. The shell's own elements and form fields keep the user's changes. */
function staysAsItIs(before: Node, after: Node): boolean {
  const both = before instanceof Element && after instanceof Element;
  return both && before.id === after.id && before.matches(ownParts) && after.matches(ownParts);
}

function morph(region: HTMLElement, html: string, kept: Element | null): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  Idiomorph.morph(region, template.content, {
    morphStyle: "innerHTML",
    // Idiomorph looks for the focus in the document, so it can't see inside the shadow root.
    restoreFocus: false,
    callbacks: {
      beforeNodeMorphed: (before, after) => !staysAsItIs(before, after) && !before.isEqualNode(after),
      beforeAttributeUpdated(name, element) {
        if (name === "open") return !element.matches("dialog");
        // A field without an action, such as a lesson's URL, keeps what was typed until a button submits it.
        if (name === "value" && element.matches(typedField) && !element.matches("[data-act]")) return false;
        return !(kept?.contains(element) && ["value", "checked", "selected"].includes(name));
      },
    },
  });
}

/** Moves the focus to the replacement of a control that was removed, or otherwise to the open tab or the region. */
function refocus(lost: Element, region: HTMLElement): void {
  const same = (other: Element): boolean =>
    ["id", "data-act", "data-arg"].every((name) => other.getAttribute(name) === lost.getAttribute(name));
  const twin =
    (lost.isConnected ? lost : [...region.querySelectorAll("[id],[data-act]")].find(same)) ??
    region.querySelector(".tab[aria-pressed=true]");
  if (!twin) region.tabIndex = -1;
  ((twin ?? region) as HTMLElement).focus({ preventScroll: true });
}
