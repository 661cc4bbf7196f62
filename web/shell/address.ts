// The page's URL fragment can name a share link, an example, a lesson or a teacher's file.
import { messageOf } from "../errors.ts";
import { options } from "../loader/fences.ts";
import type { Lessons } from "./lessons.ts";
import { decodeLesson, decodeLink } from "./link.ts";
import type { Opener } from "./opener.ts";
import type { Parts } from "./parts.ts";

/** An iframe's fragment can set these options without opening anything. */
const settings = options.filter((option) => !option.startsWith("lesson"));

/** Returns the id of the document in this history entry, so that each tab reloads its own document. */
export function recordedDocument(): string {
  const id = history.state?.document;
  return typeof id === "string" ? id : "";
}

export function pageAddress(): string {
  return location.href.replace(/#.*/, "");
}

/** Opens what the URL names, and keeps the URL in sync with the open document. */
export class Address {
  /** This is the last fragment that was opened, without its settings. */
  private followed?: string;
  private applied = new URLSearchParams();

  constructor(
    private readonly parts: Parts,
    private readonly opener: Opener,
    private readonly lessons: Lessons,
  ) {}

  async follow(): Promise<void> {
    const { isApp, documents, workspace, status } = this.parts;
    const whole = location.hash.slice(1);
    const fragment = new URLSearchParams(whole);
    if (isApp) {
      const recorded = documents.find(recordedDocument());
      if (recorded && recorded.id !== workspace.current.id) this.opener.show(recorded);
    } else if (!this.applySettings(fragment)) return;
    try {
      await this.open(fragment, whole);
    } catch (error) {
      status.warn(messageOf(error) + (isApp ? " Your own YAML hasn't changed." : ""));
    }
  }

  /** Updates the URL and the history entry, so that a reload shows the same document. */
  record(): void {
    const { id, details, fragment, copy, unsaved } = this.parts.workspace.current;
    const named = details.lesson ? this.lessons.fragment(details.lesson) : details.untouched && fragment;
    const hash = named ? `#${named}` : "";
    const document = unsaved && copy && !details.lesson ? copy.doc.id : id;
    if (location.hash === hash && recordedDocument() === document) return;
    history.replaceState({ document }, "", pageAddress() + hash);
  }

  /** Applies the fragment's settings, and reports whether the rest of the fragment has changed. */
  private applySettings(fragment: URLSearchParams): boolean {
    const { element } = this.parts.host;
    const before = this.applied;
    this.applied = new URLSearchParams(fragment);
    for (const name of settings) {
      const value = fragment.get(name);
      if (value !== null) element.setAttribute(name, value);
      else if (before.has(name)) element.removeAttribute(name);
      fragment.delete(name);
    }
    const named = fragment.toString();
    if (!named || named === this.followed) return false;
    this.followed = named;
    return true;
  }

  private async open(fragment: URLSearchParams, whole: string): Promise<void> {
    const [example, lesson, addresses] = [fragment.get("example"), fragment.get("lesson"), fragment.getAll("lessons")];
    const [shared, carried] = [await decodeLink(fragment), await decodeLesson(fragment)];
    if (shared) this.opener.link(shared, whole);
    if (example) this.opener.example(example);
    if (carried) void this.lessons.files.add(`${lesson ?? "lesson"}.md (from a link)`, carried);
    const { current } = this.parts.workspace;
    // After a reload, the lesson or its solution is already open.
    if (lesson && current.id === recordedDocument() && current.details.lesson === lesson) {
      for (const address of addresses) void this.lessons.files.fetch(address);
    } else if (lesson || addresses.length) void this.lessons.openFrom(addresses, lesson ?? "");
  }
}
