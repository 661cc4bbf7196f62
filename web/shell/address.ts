// The page's fragment: a share link, an example, a lesson or a teacher's file.
import { messageOf } from "../errors.ts";
import { options } from "../loader/fences.ts";
import { sourceOf } from "./input.ts";
import { decodeLink } from "./link.ts";
import type { Widget } from "./widget.ts";

/** Opens what the fragment names. Nothing here overwrites the draft; the reader's first edit does. */
export async function followAddress(widget: Widget): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!widget.isApp) {
    for (const name of options.filter((option) => !option.startsWith("lesson"))) {
      const value = fragment.get(name);
      if (value !== null) widget.host.element.setAttribute(name, value);
    }
  }
  try {
    const shared = await decodeLink(fragment);
    if (shared) {
      widget.leaveLesson();
      widget.open(sourceOf(shared.text, "shared"), shared.start);
      widget.updateView({ cursor: shared.cursor ?? "", pod: shared.pod ?? "" });
    }
  } catch (error) {
    widget.status.warn(messageOf(error) + (widget.isApp ? " Your own text is as you left it." : ""));
    return;
  }
  const [example, lesson, files] = [fragment.get("example"), fragment.get("lesson"), fragment.getAll("lessons")];
  for (const address of files) widget.lessons.fetch(address);
  if (example) widget.actUnasked("example", example);
  if (lesson) widget.actUnasked("lesson", lesson);
  else if (files.length) widget.updateView({ dialog: "lessons" });
}

/** Gives the fragment that opens a lesson. */
export function lessonFragment(widget: Widget, lesson: string): string {
  const fragment = new URLSearchParams([...widget.lessons.addresses].map((address) => ["lessons", address]));
  if (lesson) fragment.set("lesson", lesson);
  return fragment.toString();
}

/** Makes a reload show what is on the screen: the open lesson, or else the draft. */
export function recordAddress(widget: Widget): void {
  const lesson = widget.view.lesson;
  const hash = lesson ? `#${lessonFragment(widget, lesson)}` : "";
  if (widget.isApp && location.hash !== hash) history.replaceState(null, "", pageAddress() + hash);
}

/** Gives the playground's address, if this page knows one. */
export function playgroundAddress(widget: Widget): string | undefined {
  if (widget.isApp) return pageAddress();
  const named = widget.host.element.getAttribute("playground");
  const url = named ? new URL(named, document.baseURI).href : widget.host.assets.site;
  return url && /^https?:/.test(url) ? url : undefined;
}

function pageAddress(): string {
  return location.href.replace(/#.*/, "");
}
