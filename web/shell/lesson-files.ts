import { messageOf } from "../errors.ts";
import { describe, findPrivate } from "./documents/privacy.ts";
import { type LessonFile, mebibyte } from "./input.ts";
import type { Parts } from "./parts.ts";
import { storage } from "./storage.ts";
import { Canceled, fetchInSight, TooLarge } from "./streams.ts";

const largestFile = 2 * mebibyte;

/** Manages teachers' lesson files. The full page saves them for the next visit. */
export class LessonFiles {
  private readonly fetched = new Set<string>();

  constructor(
    private readonly parts: Parts,
    private readonly changed: () => void,
  ) {
    if (parts.isApp) parts.session.lessonFiles = storage.lessonFiles();
  }

  has(name: string): boolean {
    return this.parts.session.lessonFiles.some((file) => file.name === name);
  }

  /** Gives the address that a file came from, if it came from one. */
  addressOf(name: string): string | undefined {
    return this.parts.session.lessonFiles.find((file) => file.name === name)?.address ?? /^https?:.*/.exec(name)?.[0];
  }

  /** Reports whether the file was fetched successfully during this visit. */
  isReachable(name: string): boolean {
    return this.fetched.has(name);
  }

  /** Loads files that the user chose. */
  open(files: File[]): void {
    for (const file of files) {
      if (file.size > largestFile) this.refuse(file.name, new TooLarge(largestFile));
      else void this.add(file.name, file);
    }
  }

  /** Fetches a file in the background, and reports whether it was loaded. */
  async fetch(address: string): Promise<boolean> {
    try {
      const content = await fetchInSight(address, largestFile, this.parts.status);
      if (!(await this.add(address, content, new URL(address, document.baseURI).href))) return false;
      this.fetched.add(address);
      return true;
    } catch (error) {
      if (error instanceof Canceled) return false;
      if (!this.has(address)) this.refuse(address, error);
      else this.parts.status.warn(`${address} couldn't be fetched, so these lessons are from your last visit.`);
      return false;
    }
  }

  /** Hands a file to the engine, and reports whether it could be read. */
  add(name: string, content: Blob, address?: string): Promise<boolean> {
    return new Promise((resolve) => {
      const run = async () => resolve(await this.read(name, content, address));
      this.parts.scheduler.enqueue({ run, standalone: true, abandon: () => resolve(false) });
    });
  }

  remove(name: string): void {
    const { session, scheduler, status, isApp } = this.parts;
    const file = session.lessonFiles.find((other) => other.name === name);
    if (!file) return;
    const run = async (): Promise<void> => {
      session.lessonFiles = session.lessonFiles.filter((other) => other !== file);
      if (isApp) storage.removeLessonFile(name);
      await session.call({ method: "forget", name });
      this.changed();
      const undo = { label: "Undo", choose: () => void this.add(name, new Blob([file.text]), file.address) };
      status.toast(`Removed ${name}. Your work on its lessons stays in Documents.`, undo);
    };
    scheduler.enqueue({ run, standalone: true });
  }

  private refuse(name: string, error: unknown): void {
    this.parts.status.warn(`${name} couldn't be loaded: ${messageOf(error)}.`);
  }

  private async read(name: string, content: Blob, address?: string): Promise<boolean> {
    const { session, status, workspace, isApp } = this.parts;
    const decoded = await session.call({ method: "decode" }, await content.arrayBuffer());
    const file: LessonFile = { name, text: decoded.text ?? "", address };
    const { message: problem } = await session.call({ method: "lessons", name, text: file.text });
    if (problem) {
      if (!this.has(name)) await session.call({ method: "forget", name });
      status.warn(problem);
      return false;
    }
    const known = session.lessonFiles.some((other) => other.name === name && other.text === file.text);
    session.lessonFiles = [...session.lessonFiles.filter((other) => other.name !== name), file];
    const unsaved = isApp ? keep(file) : "";
    const { message: findings } = await session.call({ method: "verify", name, now: workspace.input.now });
    if (findings) status.warn(["The file was loaded, but it has problems:\n", ...findings, unsaved && `\n${unsaved}`]);
    else if (unsaved) status.warn(`Loaded ${name}. ${unsaved}`);
    else if (isApp && !known) status.toast(`Loaded ${name}.`);
    this.changed();
    return true;
  }
}

/** Saves a file for the next visit. If it can't, it returns a message that says why. */
function keep(file: LessonFile): string {
  const again = "You'll need to load it again after a reload.";
  const isStored = storage.lessonFiles().some(({ name, text }) => name === file.name && text === file.text);
  const finding = !isStored && findPrivate(file.text);
  if (finding) return `The file wasn't saved, because it contains ${describe(finding)}. ${again}`;
  return storage.saveLessonFile(file) ? "" : `The file couldn't be saved in this browser. ${again}`;
}
