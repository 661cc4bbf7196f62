// The shell edits text, moves bytes and patches the DOM. Every rule and every view is in Go.
import { browserPlatform } from "../engine/browser.ts";
import { Engine } from "../engine/engine.ts";
import type { Mount } from "../loader/contract.ts";
import { Widget } from "./widget.ts";

const downloads = new EventTarget();
let engine: Engine | undefined;

/** Makes an element interactive. All the elements on a page share one engine. */
export const mount: Mount = (host) => {
  engine ??= new Engine(
    browserPlatform(host.assets, (detail) => downloads.dispatchEvent(new CustomEvent("progress", { detail }))),
  );
  const widget = new Widget(host, engine);
  // The listener is removed after the first results, so that it doesn't keep a removed element in memory.
  const listening = new AbortController();
  host.element.addEventListener("kubewhen-answers", () => listening.abort(), { once: true });
  downloads.addEventListener(
    "progress",
    (event) => widget.status.progress("Loading the engine…", (event as CustomEvent<number>).detail),
    { signal: listening.signal },
  );
  return widget;
};
