import type { Span } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import { toBase64 } from "./base64.ts";
import { isBackup } from "./documents/backup.ts";
import type { Opened } from "./documents/document.ts";
import type { DocumentList } from "./documents/list.ts";
import { findPrivate } from "./documents/privacy.ts";
import { dumpIn, isList, namesOf, withoutDumps } from "./dumps.ts";
import { isWhole } from "./editor/pastes.ts";
import { droppedFolder, type Listing, select } from "./folders.ts";
import {
  type Attachment,
  asEdited,
  editorBytes,
  fitsEditor,
  inputBytes,
  mebibyte,
  type Source,
  sizeOf,
} from "./input.ts";
import type { Opener } from "./opener.ts";
import type { Parts } from "./parts.ts";
import { readBounded, TooLarge } from "./streams.ts";
import { copy } from "./transfer.ts";

/** Files that have been read. They become `texts` if they fit in the editor, and `attached` if they don't. */
interface Arrival {
  what: string;
  /** False for a paste. */
  named: boolean;
  texts: string[];
  attached: Attachment[];
  /** These are the files that the texts come from. */
  opened: Opened[];
  /** This says what was left out of a folder. */
  remark: readonly (string | Span)[];
}

/** How files came to the page, if they were not chosen one by one. */
interface Origin {
  pasted?: boolean;
  folder?: string;
  remark?: Arrival["remark"];
}

/** Handles opened and dropped files, and any paste that isn't an ordinary edit. */
export class Intake {
  constructor(
    private readonly parts: Parts,
    private readonly opener: Opener,
    private readonly list: DocumentList,
  ) {
    const { frame, element } = parts.host;
    frame.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      frame.toggleAttribute("data-dropping", !parts.workspace.readOnly);
    });
    frame.addEventListener("dragleave", (event) => {
      if (!frame.contains(event.relatedTarget as Node | null)) frame.removeAttribute("data-dropping");
    });
    // These run before the editor's own handlers, which would insert a file of any size into the editor.
    frame.addEventListener("drop", (event) => this.take(event, event.dataTransfer), true);
    // On the full page, pasting works wherever the focus is.
    const scope: GlobalEventHandlers = parts.isApp ? element.ownerDocument : frame;
    scope.addEventListener("paste", (event) => this.take(event, event.clipboardData), true);
  }

  /** Opens files as a new document, or adds them to the open one. */
  async open(files: File[], apart: boolean, origin: Origin = {}): Promise<void> {
    const { workspace, status, scheduler, isApp } = this.parts;
    if (workspace.readOnly) return status.toast("This example is read-only. Open it in the playground to change it.");
    const doc = workspace.current;
    // A document from a link is stored unedited, so a paste that replaces it must open as a new document.
    const separate = isApp && (apart || (doc.details.origin === "link" && this.untouched && !!origin.pasted));
    if (!this.withinLimit(files, separate ? [] : doc.source.files)) return;
    const copies = await this.copy(files);
    const unpacked = copies.map(({ name, content }) => new File([content], name));
    if (!this.withinLimit(unpacked, separate ? [] : doc.source.files)) return;
    const backups = await Promise.all(unpacked.map(isBackup));
    if (isApp && backups.includes(true)) {
      await this.list.load(unpacked.filter((_, index) => backups[index]));
      return this.open(
        files.filter((_, index) => !backups[index]),
        apart,
        origin,
      );
    }
    const run = async (): Promise<void> => {
      const alone = separate || this.replaceable;
      const arrival = await this.read(copies, editorBytes - (alone ? 0 : doc.source.text.length), origin);
      if (!arrival) return;
      if (doc !== workspace.current || (separate && !this.replaceable)) this.openApart(arrival);
      else this.add(arrival);
    };
    if (copies.length) scheduler.enqueue({ run, standalone: true });
  }

  /** Opens the files of a folder that are input, or says how to build the folder. */
  openFolder(listing: Promise<Listing> | Listing): void {
    const { scheduler, status, host } = this.parts;
    const run = async (): Promise<void> => {
      const folder = await listing;
      const { files, skipped, command, advice = [] } = await select(this.parts, folder);
      const left = skipped ? [` Skipped ${skipped} other ${skipped === 1 ? "file" : "files"}.`] : [];
      if (files.length) void this.open(files, true, { folder: folder.name, remark: [...left, " ", ...advice] });
      else if (command)
        status.warn(advice, { label: "Copy the command", choose: () => copy(command, host.root, status) });
      else status.warn(["The folder has no manifests or schedules.", ...left]);
    };
    const unreadable = (error: unknown) => {
      if (!(error instanceof DOMException)) throw error;
      status.warn(`The folder couldn't be read: ${messageOf(error)}`);
    };
    scheduler.enqueue({ run: () => run().catch(unreadable), standalone: true });
  }

  private get untouched(): boolean {
    const { details } = this.parts.workspace.current;
    return !!details.untouched && !details.lesson;
  }

  /** Reports whether the open document is an unedited example, which is safe to replace. */
  private get replaceable(): boolean {
    return this.untouched && this.parts.workspace.current.details.origin !== "link";
  }

  private take(event: Event, data: DataTransfer | null): void {
    const { host, editor, workspace } = this.parts;
    host.frame.removeAttribute("data-dropping");
    const target = event.composedPath()[0] as Element;
    // The Embed dialog's preview is another element, which handles its own pastes.
    if (host.frame.querySelector("dialog:modal kube-when")) return;
    if (!data || (event.type === "paste" && target.closest?.("input,textarea"))) return;
    const text = data.getData("text/plain");
    // Copying from a word processor also puts a picture of the text on the clipboard.
    const files = [...data.files].filter((file) => !(text && file.type.startsWith("image/")));
    const forEditor = event.type === "drop" || event.composedPath().includes(editor.element);
    const { text: present } = workspace.input;
    const appends = editor.caretAtEnd && /^\s*---/.test(text);
    // A fragment of several lines can't be meant for the middle of a line.
    const standsAlone = isWhole(text) || (/^.*\S.*\n.*\S/.test(text) && !editor.caretOnBlankLine);
    const replaces = this.untouched && !!present && editor.selected === "nothing" && standsAlone && !appends;
    if (!files.length && (!text || (forEditor && fitsEditor(text) && !replaces))) return;
    event.preventDefault();
    event.stopPropagation();
    const folder = droppedFolder(data);
    if (folder) this.openFolder(folder);
    else if (files.length) void this.open(files, true);
    // Attachments aren't saved, so one must not overwrite a saved document.
    else void this.open([new File([text], "pasted")], forEditor && editor.selected === "all", { pasted: true });
  }

  private withinLimit(files: readonly File[], present: readonly Attachment[]): boolean {
    const staying = present.filter(({ name }) => name === "pasted" || !files.some((file) => file.name === name));
    const total = files.reduce((sum, file) => sum + file.size, sizeOf(staying));
    if (total <= inputBytes) return true;
    this.parts.status.warn(
      `The input would be ${Math.ceil(total / mebibyte)} MiB, but the limit is ${inputBytes / mebibyte} MiB. ` +
        "Dump fewer namespaces or kinds.",
    );
    return false;
  }

  /** Copies the files, so that they stay readable if the originals change on disk. */
  private async copy(files: File[]): Promise<Attachment[]> {
    const copies: Attachment[] = [];
    for (const file of files) {
      try {
        copies.push({ name: unusedName(copies, file.name), content: await contentOf(file) });
      } catch (error) {
        const cause =
          error instanceof TooLarge ? `When unpacked, ${error.message}` : "It is damaged, or isn't a gzip file";
        const advice = file.name.endsWith(".gz") ? cause : "Check that it still exists, and open it again";
        this.parts.status.warn(`${file.name} couldn't be read. ${advice}.`);
        return [];
      }
    }
    return copies;
  }

  private async read(
    files: Attachment[],
    room: number,
    { pasted, folder, remark = [] }: Origin,
  ): Promise<Arrival | undefined> {
    const { session, status, workspace } = this.parts;
    const what = pasted ? "the pasted text" : folder && folder !== "." ? folder : namesOf(files);
    const arrival: Arrival = { what, named: !pasted, texts: [], attached: [], opened: [], remark };
    // Files that are opened together are all attached or all not, so that one list shows all their objects.
    const attach = sizeOf(files) > room;
    for (const { name, content } of files) {
      if (attach) {
        arrival.attached.push({ name: pasted ? unusedName(workspace.input.files, name) : name, content });
        continue;
      }
      const { text = "" } = await session.call({ method: "decode" }, await content.arrayBuffer());
      arrival.texts.push(text);
      if (!pasted && text.trim())
        arrival.opened.push({ name, data: await toBase64(content), isPrivate: !!findPrivate(text) });
    }
    if (arrival.attached.length || arrival.texts.join("").trim()) return arrival;
    status.toast("That file is empty.");
    return undefined;
  }

  private openApart(arrival: Arrival): void {
    const { documents, workspace, status } = this.parts;
    const before = workspace.current;
    const details = arrival.named ? ({ origin: "file", name: arrival.what } as const) : ({ origin: "own" } as const);
    const doc = documents.create(joined({ text: "", files: [] }, arrival), details);
    const opened = doc.source;
    documents.addOpened(doc, arrival.opened);
    this.opener.show(doc);
    const back = () => {
      if (doc.source === opened) documents.remove(doc);
      this.opener.choose(before);
    };
    const addInstead = () => {
      back();
      const files = arrival.attached.map(({ name, content }) => new File([content], name));
      if (this.withinLimit(files, before.source.files)) this.add(arrival, false);
    };
    const replaceInstead = () => {
      back();
      this.swapDump(arrival);
    };
    const earlier = isDump(arrival) && dumpIn(before.source);
    status.toast(
      [`Opened ${arrival.what} as a new document.`, ...arrival.remark],
      ...(earlier ? [{ label: `Replace ${earlier} instead`, choose: replaceInstead }] : []),
      { label: "Add to the previous document instead", choose: addInstead },
      { label: "Undo", choose: back },
    );
  }

  private add(arrival: Arrival, replaces = this.replaceable): void {
    const { documents, editor, status, workspace } = this.parts;
    if (replaces && arrival.named) documents.describe(workspace.current, { name: arrival.what });
    const earlier = workspace.input.files.filter(({ name }) => !arrival.attached.some((file) => file.name === name));
    if (replaces) workspace.replaced();
    documents.addOpened(workspace.current, arrival.opened, replaces ? [] : undefined);
    const revert = editor.replace(joined(replaces ? { text: "", files: [] } : workspace.input, arrival));
    const verb = !arrival.texts.length ? "Attached" : replaces ? "Opened" : "Added";
    const swap = { label: `Replace ${namesOf(earlier)}`, choose: () => this.remove(earlier) };
    const second = !replaces && earlier.length && isDump(arrival);
    status.edited([`${verb} ${arrival.what}.`, ...arrival.remark], revert, ...(second ? [swap] : []));
  }

  /** Replaces the previous dump with a newer one, and keeps the user's own YAML. */
  private swapDump(arrival: Arrival): void {
    const { documents, editor, status, workspace } = this.parts;
    const { input } = workspace;
    const kept = documents.openedOf(workspace.current).filter(({ data }) => !isList(atob(data)));
    documents.addOpened(workspace.current, arrival.opened, kept);
    const message = `Replaced ${dumpIn(input)} with ${arrival.what}.`;
    if (arrival.named) this.rename(input.files, arrival.what);
    const text = input.files.length ? input.text : withoutDumps(input.text);
    status.edited(message, editor.replace(joined({ text, files: [] }, arrival)));
  }

  private remove(earlier: readonly Attachment[]): void {
    const { editor, status, workspace } = this.parts;
    const files = workspace.input.files.filter((file) => !earlier.includes(file));
    if (files.length) this.rename(earlier, namesOf(files));
    status.edited(`Removed ${namesOf(earlier)}.`, editor.replace({ text: workspace.input.text, files }));
  }

  /** Renames a document that is named after its files, when those files change. */
  private rename(before: readonly Attachment[], name: string): void {
    const { documents, workspace } = this.parts;
    const present = workspace.current.details.name;
    if (before.length ? present === namesOf(before) : present) documents.describe(workspace.current, { name });
  }
}

function isDump({ attached, texts }: Arrival): boolean {
  return attached.length > 0 || texts.some(isList);
}

function joined(source: Source, { texts, attached }: Arrival): Source {
  const documents = [source.text, ...texts].filter((text) => text.trim()).map(asEdited);
  const ended = documents.map((text) => (text.endsWith("\n") ? text : `${text}\n`));
  const staying = source.files.filter(({ name }) => !attached.some((file) => file.name === name));
  return { text: texts.length ? ended.join("---\n") : source.text, files: [...staying, ...attached] };
}

function unusedName(files: readonly Attachment[], wanted: string): string {
  let name = wanted;
  for (let count = 2; files.some((file) => file.name === name); count++) name = `${wanted} (${count})`;
  return name;
}

async function contentOf(file: File): Promise<Blob> {
  if (!file.name.endsWith(".gz")) return new Blob([await file.arrayBuffer()]);
  return readBounded(file.stream().pipeThrough(new DecompressionStream("gzip")), inputBytes);
}
