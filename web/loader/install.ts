import type { Assets } from "./contract.ts";
import { defineElement } from "./element.ts";
import { watchFences } from "./fences.ts";

/** Defines `<kube-when>` and upgrades fenced blocks, once however often the script is included. */
export function install(assets: Assets): void {
  // An element's YAML and shadow root come from its children, so the page must be fully parsed first.
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => install(assets));
  } else if (!customElements.get("kube-when")) {
    defineElement(assets);
    watchFences();
  }
}
