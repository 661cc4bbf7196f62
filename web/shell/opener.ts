import { type Doc, sameSource } from "./documents/document.ts";
import { download } from "./documents/download.ts";
import type { Chooser } from "./documents/list.ts";
import { type Source, sourceOf } from "./input.ts";
import type { Shared } from "./link.ts";
import type { Parts } from "./parts.ts";

/** Opens each input as a separate document. A widget has only one document, apart from lessons. */
export class Opener implements Chooser {
  /** This is the document that was open before the user started a lesson. */
  private outside?: Doc;

  constructor(private readonly parts: Parts) {}

  get current(): Doc {
    return this.parts.workspace.current;
  }

  show(doc: Doc): void {
    if (!this.current.details.lesson) this.outside = this.current;
    this.parts.workspace.show(doc);
  }

  choose(listed: Doc): void {
    if (listed === this.current) return;
    // Another tab may have changed it since it was listed.
    const doc = this.parts.documents.find(listed.id) ?? listed;
    this.parts.documents.prefer(doc);
    this.show(doc);
  }

  createBlank(): void {
    this.show(this.parts.documents.create({ text: "", files: [] }, { origin: "own", untouched: true }));
    this.parts.panes.showText();
    this.parts.editor.focus();
  }

  rename(doc: Doc, title: string): void {
    this.parts.documents.describe(doc, { title });
    this.parts.workspace.described();
  }

  download(doc: Doc): void {
    void download(this.parts, doc);
  }

  remove(doc: Doc): () => void {
    const { documents, workspace } = this.parts;
    const restore = documents.remove(doc);
    if (doc === this.outside) this.outside = undefined;
    if (doc !== this.current) return restore;
    const standIn = this.fallback();
    workspace.show(standIn);
    return () => {
      restore();
      if (this.current === standIn) this.choose(doc);
    };
  }

  restored(): void {
    this.parts.documents.prefer(this.current);
    this.parts.workspace.described();
  }

  leaveLesson(): void {
    if (!this.current.details.lesson) return;
    const { documents, isApp } = this.parts;
    const { outside } = this;
    const doc = (isApp && outside ? documents.find(outside.id) : outside) ?? this.fallback();
    documents.prefer(doc);
    this.show(doc);
  }

  /** Opens a bundled example. */
  example(name: string, then?: () => void): void {
    const { scheduler, session, status } = this.parts;
    const run = async (): Promise<void> => {
      const { text = "", message } = await session.call({ method: "example", name });
      if (message) return status.warn(message);
      const { details, source } = this.current;
      if (details.origin === "example" && details.untouched && source.text === text) this.show(this.current);
      else this.given({ text, files: [] });
      this.current.fragment = new URLSearchParams({ example: name }).toString();
      this.parts.workspace.described();
      then?.();
    };
    scheduler.enqueue({ run, standalone: true });
  }

  /** Opens a share link. Opening the same link twice creates only one document. */
  link(
    { text, start, cursor = "", pod = "", schedule = "", target = "", eviction = "" }: Shared,
    fragment: string,
  ): void {
    const { documents, workspace, isApp } = this.parts;
    const source = sourceOf(text, "shared");
    const same = (doc: Doc) => !!doc.details.untouched && doc.details.start === start && sameSource(doc.source, source);
    if (isApp) {
      const doc = documents.list().find(same) ?? documents.create(source, { origin: "link", untouched: true, start });
      doc.fragment = fragment;
      this.show(doc);
    } else {
      this.given(source);
      workspace.pin(start);
    }
    workspace.updateView({ cursor, pod, schedule, target, eviction });
  }

  /** Opens YAML that the page supplied. In a widget, this can be undone, and Reset returns to this YAML. */
  given(source: Source): void {
    const { documents, editor, workspace, host, isApp } = this.parts;
    if (isApp) {
      this.show(documents.create(source, { origin: "example", untouched: true }));
      return;
    }
    this.leaveLesson();
    editor.replace(source);
    editor.fold(host.element.getAttribute("fold") ?? "");
    this.current.original = editor.source;
    documents.describe(this.current, { untouched: true });
    workspace.described();
  }

  private fallback(): Doc {
    const { documents, host } = this.parts;
    const latest = documents.list().find(({ details }) => !details.lesson);
    return latest ?? documents.create(sourceOf(host.text, "example"), { origin: "example", untouched: true });
  }
}
