import type { Lesson } from "../engine/protocol.ts";
import type { Doc } from "./documents/document.ts";
import { LessonFiles } from "./lesson-files.ts";
import type { Opener } from "./opener.ts";
import type { Parts } from "./parts.ts";
import { code } from "./prose.ts";

/** Opens lessons, each with the learner's work on it. */
export class Lessons {
  readonly files: LessonFiles;
  /** This maps each lesson that has been looked up to the teacher's file that contains it. */
  private readonly homes = new Map<string, string>();

  constructor(
    private readonly parts: Parts,
    private readonly opener: Opener,
  ) {
    this.files = new LessonFiles(parts, () => {
      parts.scheduler.render();
      this.refresh();
    });
  }

  /** An empty id leaves the lesson. */
  open(id: string, then?: () => void): void {
    const run = async (): Promise<void> => {
      if (!id) return this.opener.leaveLesson();
      const lesson = await this.describe(id);
      if (!lesson) return;
      const { current } = this.parts.workspace;
      const isAttempt = ({ details }: Doc) => details.origin === "lesson" && details.lesson === id;
      const doc = isAttempt(current) ? current : this.parts.documents.list().find(isAttempt);
      if (doc === current) this.parts.workspace.updateView({ dialog: "" });
      else this.opener.show(doc ?? this.begin(id, lesson));
      this.adapt(lesson);
      then?.();
    };
    this.parts.scheduler.enqueue({ run, standalone: true });
  }

  /** Opens a lesson once its files have loaded. If the user has moved on by then, it only offers to open it. */
  async openFrom(addresses: string[], id: string): Promise<void> {
    const { workspace, status, isApp } = this.parts;
    const { current, input } = workspace;
    // A copy from an earlier visit is used until the file arrives.
    const atHand = addresses.every((address) => this.files.has(address));
    const fetched = Promise.all(addresses.map((address) => this.files.fetch(address)));
    if (!atHand && (await fetched).includes(false)) return;
    const proceed = () => (id ? this.open(id) : workspace.updateView({ dialog: "lessons" }));
    if (!id && !isApp) return;
    if (workspace.current === current && workspace.input.text === input.text) proceed();
    else status.warn(`Loaded ${addresses.join(" and ")}.`, { label: "Open", choose: proceed });
  }

  /** Opens the solution as a separate document. Call it from a task. */
  async showSolution(): Promise<void> {
    const { workspace, documents } = this.parts;
    const id = workspace.view.lesson ?? "";
    const lesson = await this.describe(id);
    if (!lesson) return;
    const details = { origin: "solution", lesson: id, name: lesson.title, untouched: true } as const;
    this.opener.show(documents.create({ text: lesson.solution, files: [] }, details));
  }

  /** Restarts the open lesson in a new document. Call it from a task. */
  async restart(): Promise<void> {
    const { workspace, documents, status } = this.parts;
    const attempt = workspace.current;
    const id = attempt.details.lesson ?? "";
    const lesson = await this.describe(id);
    if (!lesson) return;
    workspace.updateView({ hints: "", cursor: "" });
    if (attempt.source.text === lesson.start) return;
    const fresh = this.begin(id, lesson);
    // If it weren't saved, the next visit would open the old attempt instead.
    documents.save(fresh);
    this.opener.show(fresh);
    const undo = () => {
      this.opener.choose(attempt);
      if (fresh.details.untouched) documents.remove(fresh);
    };
    status.toast("Restarted the lesson. Your previous attempt is in Documents.", { label: "Undo", choose: undo });
  }

  /** Reloads the open document's lesson, because its file may have changed. */
  refresh(sayIfMissing = false): void {
    const { workspace, session, scheduler, status } = this.parts;
    const doc = workspace.current;
    const name = doc.details.lesson;
    if (!name) return;
    const run = async (): Promise<void> => {
      const { lesson } = await session.call({ method: "lesson", name });
      this.homes.set(name, lesson?.file ?? "");
      if (doc !== workspace.current) return;
      if (lesson) this.adapt(lesson);
      else if (sayIfMissing)
        status.toast(["This is your work on the lesson ", code(name), ", but its file isn't loaded."]);
    };
    scheduler.enqueue({ run, standalone: true });
  }

  /** Call it from a task. */
  async describe(id: string): Promise<Lesson | undefined> {
    const { lesson, message } = await this.parts.session.call({ method: "lesson", name: id });
    if (message) this.parts.status.warn(message);
    this.homes.set(id, lesson?.file ?? "");
    return lesson;
  }

  /** Gives the fragment that opens a lesson, with its file's address if it has one. */
  fragment(id: string): string {
    const address = this.files.addressOf(this.homes.get(id) ?? "");
    return new URLSearchParams({ ...(address && { lessons: address }), lesson: id }).toString();
  }

  private begin(id: string, { title, start }: Lesson): Doc {
    const details = { origin: "lesson", lesson: id, name: title, lessonStart: start, untouched: true } as const;
    return this.parts.documents.create({ text: start, files: [] }, details);
  }

  /** Brings the open document up to date with its lesson. A learner's work is never replaced. */
  private adapt(lesson: Lesson): void {
    const { workspace, documents, status } = this.parts;
    const doc = workspace.current;
    const { origin, lessonStart, lesson: id = "" } = doc.details;
    const changed = origin === "lesson" && lessonStart !== lesson.start;
    const afresh = () => this.opener.show(this.begin(id, lesson));
    if (changed && doc.source.text === lessonStart && !doc.source.files.length) {
      documents.remove(doc);
      afresh();
      return;
    }
    documents.describe(doc, { name: lesson.title, lessonStart: lesson.start });
    workspace.described();
    if (!changed) return;
    const choice = { label: "Open the new version", choose: afresh };
    status.warn("This lesson's starting YAML has changed since you began. Your own YAML hasn't changed.", choice);
  }
}
