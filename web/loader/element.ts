import type { KubeWhenElement } from "../package/element.d.ts";
import type { Assets, Control, Live, Point } from "./contract.ts";
import { watchControls } from "./controls.ts";
import { options } from "./fences.ts";
import { button, drawnRoot, emptyRoot, make } from "./frame.ts";
import { blockText, dedent } from "./source.ts";
import { isSupported, sayUnsupported } from "./support.ts";
import { isTold, themeOf, watchTheme } from "./theme.ts";

/** Defines `<kube-when>`. An element doesn't fetch the shell or the engine until it needs them. */
export function defineElement(assets: Assets): void {
  const connected = new Set<KubeWhen>();
  let shellFailures = 0;

  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) void (target as KubeWhen).wake();
    },
    { rootMargin: "200px" },
  );

  class KubeWhen extends HTMLElement implements KubeWhenElement {
    static observedAttributes = [...options, "src"];

    #frame?: HTMLElement;
    #live?: Live;
    /** This is the text that a script set. It overrides the children and `src`. */
    #text?: string;
    #drawn = false;
    #waking = false;
    /** This records where the user clicked and what they typed in the static listing, before the editor loaded. */
    #begun?: { point?: Point; typed: string };
    #early: Control[] = [];

    get text(): string {
      // Prerendered text isn't dedented, because the prerendered results refer to its line numbers.
      return this.#live?.text ?? this.#text ?? (this.#drawn ? blockText(this) : dedent(blockText(this)));
    }

    set text(text: string) {
      this.#text = String(text);
      if (this.#live) this.#live.setText(this.#text);
      else void this.wake();
    }

    connectedCallback(): void {
      connected.add(this);
      // A script may add the element first and its text next.
      queueMicrotask(() => {
        if (!this.isConnected) return;
        if (!this.#frame) this.#setUp();
        this.followTheme();
        this.#live?.setConnected(true);
        if (this.hasAttribute("app") || this.#text !== undefined) void this.wake();
        else if (!this.#drawn && !this.#waking) nearby.observe(this);
      });
    }

    disconnectedCallback(): void {
      connected.delete(this);
      nearby.unobserve(this);
      // An element that is only being moved keeps its session.
      queueMicrotask(() => this.isConnected || this.#live?.setConnected(false));
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (!this.#frame || before === after) return;
      if (name === "theme") this.followTheme();
      else if (this.#live) this.#live.attributeChanged(name);
      else void this.wake();
    }

    followTheme(): void {
      const theme = themeOf(this);
      this.#frame?.setAttribute("data-theme", theme);
      this.#live?.setTheme(theme);
      // In an iframe, the document's background is visible around the element, so it needs the same theme.
      if (this.hasAttribute("linked")) document.documentElement.style.colorScheme = isTold(this) ? theme : "";
    }

    async wake(): Promise<void> {
      const frame = this.#frame;
      if (this.#waking || !frame || !this.shadowRoot) return;
      // The full page still loads in an old browser, so that the user can download their documents.
      if (frame.hasAttribute("data-unsupported") && !this.hasAttribute("app")) return;
      this.#waking = true;
      nearby.unobserve(this);
      const status = frame.querySelector(".status");
      status?.replaceChildren(make("span", {}, "Loading…"));
      const shell = await assets.loadShell(shellFailures).catch(() => undefined);
      if (!shell) {
        shellFailures++;
        const retry = button("Retry", () => {
          this.#waking = false;
          void this.wake();
        });
        status?.replaceChildren(make("span", {}, "The editor couldn't be loaded. Check your connection."), retry);
        return;
      }
      const src = this.#text === undefined ? this.getAttribute("src") : null;
      this.#live = shell.mount({ element: this, root: this.shadowRoot, frame, assets, text: this.text, src });
      this.#live.setConnected(this.isConnected);
      this.followTheme();
      if (this.#begun) this.#live.focus(this.#begun.point, this.#begun.typed);
      for (const control of this.#early.splice(0)) this.#live.use(control);
    }

    #setUp(): void {
      // A value set before the element was defined hides the accessor.
      const early = Object.getOwnPropertyDescriptor(this, "text");
      if (early && Reflect.deleteProperty(this, "text")) this.text = early.value;

      const drawn = drawnRoot(this);
      this.#drawn = !!drawn;
      const frame = (drawn ?? emptyRoot(this, assets.styles, this.text)).querySelector<HTMLElement>(".frame");
      if (!frame) return;
      this.#frame = frame;
      frame.toggleAttribute("data-app", this.hasAttribute("app"));
      if (!isSupported()) sayUnsupported(frame);

      watchControls(frame, (control) => {
        if (this.#live) return this.#live.use(control);
        this.#early.push(control);
        void this.wake();
      });
      // A touch may only be scrolling the page, so it doesn't load the engine.
      frame.addEventListener("pointerdown", (event) => event.pointerType === "touch" || this.#touched(event));
      for (const type of ["click", "focusin", "dragenter"])
        frame.addEventListener(type, (event) => this.#touched(event));
      frame.addEventListener("keydown", (event) => {
        const key = event.key === "Enter" ? "\n" : event.key;
        // The full page ignores early typing, because it may be about to replace the listing with a saved document.
        if (this.#live || !this.#begun || key.length > 1 || event.ctrlKey || event.metaKey || this.hasAttribute("app"))
          return;
        event.preventDefault();
        this.#begun.typed += key;
      });
    }

    #touched(event: Event): void {
      if (this.#live) return;
      const box = (event.target as Element).closest(".editor")?.getBoundingClientRect();
      this.#begun = box && (this.#begun ?? { typed: "" });
      if (box && this.#begun && event instanceof MouseEvent) {
        this.#begun.point = { x: event.clientX - box.left, y: event.clientY - box.top };
      }
      void this.wake();
    }
  }

  customElements.define("kube-when", KubeWhen);
  watchTheme(() => {
    for (const element of connected) element.followTheme();
  });
  // An iframe can't inspect a cross-origin parent, so the parent sends its theme in a message.
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.type !== "kubewhen-theme") return;
    for (const element of connected) if (element.hasAttribute("linked")) element.setAttribute("theme", data.theme);
  });
}
