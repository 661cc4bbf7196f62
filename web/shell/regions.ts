import { Idiomorph } from "idiomorph";
import { retouch } from "./retouch.ts";

const typedField = ":is(textarea,input):not([type=range],[type=checkbox],[type=radio],[readonly])";

const panels = /<section class="(?:panel|timeline)" id="([^"]+)"[^>]*>(.*?)<\/section>/gs;

/** Patches the HTML that Go renders into the frame, keeping focus and what is being typed. */
export class Regions {
  private readonly shown = new Map<string, string>();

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
        // The event comes late: the next dialog may be open by now.
        if (region.querySelector("dialog:modal")) return;
        this.shown.delete("dialog");
        this.frame.append(this.status);
        dialogClosed();
      },
      true,
    );
  }

  /**
   * `current` is false if the reader has used a control since the HTML was asked for.
   * Reports whether all of it is shown: a dialog then waits for the next render.
   */
  patch(regions: Record<string, string>, current: boolean): boolean {
    const focused = this.root.activeElement;
    const home = focused?.closest<HTMLElement>("[data-region]");
    const kept = focused && (!current || focused.matches(typedField)) ? focused : null;
    for (const [name, html] of Object.entries(regions)) {
      const region = this.region(name);
      const before = this.shown.get(name);
      if (!region || before === html || (name === "dialog" && !current)) continue;
      if (name === "dialog") this.patchDialog(region, html, kept);
      else if (before === undefined) morph(region, html, kept);
      else if (!retouch(region, before, html)) morph(region, withStubs(region, html, before), kept);
      this.shown.set(name, html);
    }
    if (current) this.resetControls(kept);
    if (focused && home && !this.root.activeElement) refocus(focused, home);
    return current || (regions.dialog ?? "") === (this.shown.get("dialog") ?? "");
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
    // Everything outside a modal dialog is inert, and messages must still be read and dismissed.
    dialog.append(this.status);
  }

  /** A choice that the engine refused, or that was undone, leaves the HTML as it was but the control changed. */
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

/** Leaves a stub for each panel that is as it was or can be retouched, which spares parsing and comparing it. */
function withStubs(region: HTMLElement, html: string, before: string): string {
  const known = new Map([...before.matchAll(panels)].map(([, id, content]) => [id, content]));
  return html.replace(panels, (panel, id, content) => {
    const [was, element] = [known.get(id), region.querySelector(`#${id}`)];
    const done = was && element && (was === content || retouch(element, was, content));
    return done ? `<section id="${id}" data-same="1"></section>` : panel;
  });
}

function morph(region: HTMLElement, html: string, kept: Element | null): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  Idiomorph.morph(region, template.content, {
    morphStyle: "innerHTML",
    // Its own care for focus looks at the document, which sees no further than the shadow root's host.
    restoreFocus: false,
    callbacks: {
      beforeNodeMorphed: (before, after) =>
        !(after instanceof HTMLElement && after.dataset.same) && !before.isEqualNode(after),
      beforeAttributeUpdated(name, element) {
        if (name === "open") return !element.matches("dialog");
        // A field that is no control, such as a lesson's address, holds what was typed until a button sends it.
        if (name === "value" && element.matches(typedField) && !element.matches("[data-act]")) return false;
        return !(kept?.contains(element) && ["value", "checked", "selected"].includes(name));
      },
    },
  });
}

/** Gives focus to whatever stands for a control that was replaced, or else to its region. */
function refocus(lost: Element, region: HTMLElement): void {
  const same = (other: Element): boolean =>
    ["id", "data-act", "data-arg"].every((name) => other.getAttribute(name) === lost.getAttribute(name));
  const twin = lost.isConnected ? lost : [...region.querySelectorAll("[id],[data-act]")].find(same);
  if (!twin) region.tabIndex = -1;
  ((twin ?? region) as HTMLElement).focus({ preventScroll: true });
}
