import type { KubeWhenElement } from "../package/element.d.ts";
import { make } from "./frame.ts";
import { blockText } from "./source.ts";

const marked = ".language-kubewhen,pre.kubewhen,code[data-lang=kubewhen]";

/** The attributes that a fenced block or a frame's address may set. */
export const options = ["panels", "start", "theme", "readonly", "fold", "lesson", "lessons"];

const upgraded = new Map<HTMLElement, { source: string; widget: KubeWhenElement }>();

/** Turns code blocks marked `kubewhen` into widgets, now and after client-side navigation. */
export function watchFences(): void {
  let waiting = false;
  new MutationObserver(() => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      scan();
    });
  }).observe(document.documentElement, { childList: true, characterData: true, subtree: true });
  scan();
}

function scan(): void {
  const blocks = new Set<HTMLElement>();
  for (const found of document.querySelectorAll<HTMLElement>(marked)) {
    const block = found.closest<HTMLElement>("div.language-kubewhen") ?? found.closest("pre");
    if (block && !block.closest("kube-when")) blocks.add(block);
  }
  for (const [block, { source, widget }] of upgraded) {
    if (blocks.has(block) && source === blockText(block)) continue;
    upgraded.delete(block);
    widget.remove();
    restore(block);
  }
  for (const block of blocks) {
    if (upgraded.has(block)) continue;
    const source = blockText(block);
    const widget = widgetFor(source);
    upgraded.set(block, { source, widget });
    cover(block, widget);
  }
}

/** Markdown has no portable way to give a code fence attributes, so they are read from a comment on its first line. */
function widgetFor(source: string): KubeWhenElement {
  const [header = "", settings = ""] = /^# ?kubewhen:(.*)\n?/.exec(source) ?? [];
  const widget = make("kube-when", {}, make("pre", {}, source.slice(header.length)));
  for (const [, name = "", quoted, bare] of settings.matchAll(/(\w+)(?:=(?:"([^"]*)"|(\S*)))?/g)) {
    if (options.includes(name)) widget.setAttribute(name, quoted ?? bare ?? "");
  }
  return widget;
}

// React and Vue manage their own blocks, and fail if nodes are added or removed among them. A shadow root covers a
// block without their noticing. A bare <pre> can't have a shadow root, but the generators that emit one don't manage
// the DOM.
function cover(block: HTMLElement, widget: HTMLElement): void {
  if (block.matches("pre")) {
    block.style.setProperty("display", "none", "important");
    block.after(widget);
    return;
  }
  const plain = new CSSStyleSheet();
  plain.replaceSync(":host{all:unset!important;display:block!important;margin:1em 0!important}");
  const root = block.shadowRoot ?? block.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [plain];
  root.replaceChildren(widget);
}

function restore(block: HTMLElement): void {
  block.style.removeProperty("display");
  if (!block.shadowRoot) return;
  block.shadowRoot.adoptedStyleSheets = [];
  block.shadowRoot.replaceChildren(make("slot", {}));
}
