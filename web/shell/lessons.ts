import { messageOf } from "../errors.ts";
import { type LessonFile, mebibyte } from "./input.ts";
import { storage } from "./storage.ts";
import { fetchBounded, TooLarge } from "./streams.ts";
import type { Widget } from "./widget.ts";

const largestFile = 2 * mebibyte;

/** Teachers' own lesson files. The full page keeps them for the next visit. */
export class Lessons {
  files: LessonFile[];
  /** The addresses fetched on this visit, which a link to a lesson must name too. */
  readonly addresses = new Set<string>();

  constructor(private readonly widget: Widget) {
    this.files = widget.isApp ? storage.lessonFiles() : [];
  }

  /** Loads files that the reader chose, and shows the list. */
  open(files: File[]): void {
    for (const file of files) {
      this.add(file.name, file.size > largestFile ? Promise.reject(new TooLarge(largestFile)) : Promise.resolve(file));
    }
  }

  /** Loads a file by its address. Without a network, the copy from an earlier visit serves. */
  fetch(address: string): void {
    const fetched = fetchBounded(address, largestFile).catch((error) => {
      const stored = this.files.find(({ name }) => name === address);
      if (!stored) throw error;
      this.widget.status.warn(`${address} could not be fetched, so these lessons are from your last visit.`);
      return new Blob([stored.text]);
    });
    this.add(address, fetched, () => this.addresses.add(address));
  }

  /** The file takes its turn at once, so that a lesson opened next is found in it. */
  private add(name: string, pending: Promise<Blob>, accepted?: () => void): void {
    const { scheduler, session, status } = this.widget;
    const outcome = pending.catch(messageOf);
    scheduler.enqueue({
      run: async () => {
        const content = await outcome;
        if (typeof content === "string") return status.warn(`${name} could not be loaded: ${content}.`);
        const decoded = await session.call({ method: "decode" }, await content.arrayBuffer());
        const file = { name, text: decoded.text ?? "" };
        const error = decoded.error ?? (await session.call({ method: "lessons", ...file })).error;
        if (error) return status.warn(error.includes(name) ? error : `${name}: ${error}`);

        const known = this.files.some((other) => other.name === name && other.text === file.text);
        this.files = [...this.files.filter((other) => other.name !== name), file];
        accepted?.();
        scheduler.render();
        if (known || !this.widget.isApp) return;
        if (storage.saveLessonFile(file)) status.toast(`Loaded ${name}.`);
        else status.warn(`Loaded ${name}, but this browser will not store it: load it again after a reload.`);
      },
    });
  }
}
