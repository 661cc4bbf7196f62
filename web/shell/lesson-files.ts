import { messageOf } from "../errors.ts";
import { describe, findPrivate } from "./documents/privacy.ts";
import { type LessonFile, mebibyte } from "./input.ts";
import type { Parts } from "./parts.ts";
import { storage } from "./storage.ts";
import { Canceled, fetchInSight, TooLarge } from "./streams.ts";

const largestFile = 2 * mebibyte;

/** Teachers' own lesson files. The full page keeps them for the next visit. */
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

  /** Whether its address has answered on this visit. */
  isReachable(name: string): boolean {
    return this.fetched.has(name);
  }

  /** Loads files that the reader chose. */
  open(files: File[]): void {
    for (const file of files) {
      if (file.size > largestFile) this.refuse(file.name, new TooLarge(largestFile));
      else void this.add(file.name, file);
    }
  }

  /** Loads a file by its address, and reports whether it is there now. The page goes on working meanwhile. */
  async fetch(address: string): Promise<boolean> {
    try {
      const content = await fetchInSight(address, largestFile, this.parts.status);
      if (!(await this.add(address, content, new URL(address, document.baseURI).href))) return false;
      this.fetched.add(address);
      return true;
    } catch (error) {
      if (error instanceof Canceled) return false;
      if (!this.has(address)) this.refuse(address, error);
      else this.parts.status.warn(`${address} could not be fetched, so these lessons are from your last visit.`);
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
    this.parts.status.warn(`${name} could not be loaded: ${messageOf(error)}.`);
  }

  private async read(name: string, content: Blob, address?: string): Promise<boolean> {
    const { session, status, workspace, isApp } = this.parts;
    const decoded = await session.call({ method: "decode" }, await content.arrayBuffer());
    const file: LessonFile = { name, text: decoded.text ?? "", address };
    const { error } = await session.call({ method: "lessons", name, text: file.text });
    if (error) {
      if (!this.has(name)) await session.call({ method: "forget", name });
      status.warn(error);
      return false;
    }
    const known = session.lessonFiles.some((other) => other.name === name && other.text === file.text);
    session.lessonFiles = [...session.lessonFiles.filter((other) => other.name !== name), file];
    const unsaved = isApp ? keep(file) : "";
    const { text: findings } = await session.call({ method: "verify", name, now: workspace.input.now });
    if (findings) status.warn(`Loaded, but with faults:\n${findings}\n${unsaved}`.trim());
    else if (unsaved) status.warn(`Loaded ${name}. ${unsaved}`);
    else if (isApp && !known) status.toast(`Loaded ${name}.`);
    this.changed();
    return true;
  }
}

/** Stores a file for the next visit. If it does not, it gives the reason as a sentence. */
function keep(file: LessonFile): string {
  const again = "Load it again after a reload.";
  const isStored = storage.lessonFiles().some(({ name, text }) => name === file.name && text === file.text);
  const finding = !isStored && findPrivate(file.text);
  if (finding) return `It is not saved, since it holds ${describe(finding)}. ${again}`;
  return storage.saveLessonFile(file) ? "" : `This browser will not store it. ${again}`;
}
