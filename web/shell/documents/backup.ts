// This saves and restores all documents as one file, because a browser may delete its storage.
import { asEdited } from "../input.ts";
import { hasStrings } from "../storage.ts";
import { saveBlob } from "../transfer.ts";
import type { Doc } from "./document.ts";
import type { Documents } from "./documents.ts";
import { findPrivate } from "./privacy.ts";
import { checkedDetails } from "./store.ts";

const format = "kubewhen-documents";
const version = 1;

function count(documents: number): string {
  return `${documents} ${documents === 1 ? "document" : "documents"}`;
}

/** Downloads every document unstripped, and each attached file separately. Returns a message for the user. */
export function downloadAll(all: Doc[]): string {
  const documents = all
    .filter(({ source }) => source.text)
    .map(({ source, details }) => ({ ...details, text: source.text }));
  const attached = all.flatMap(({ source }) => source.files);
  if (documents.length) {
    const content = JSON.stringify({ format, version, documents }, null, 2);
    saveBlob(`${format}.json`, new Blob([content], { type: "application/json" }));
  }
  for (const { name, content } of attached) saveBlob(name, content);
  if (!documents.length && !attached.length)
    return "There are no documents yet. An example becomes a document when you edit it.";
  const sentences = [
    documents.length && `Downloaded ${count(documents.length)}.`,
    attached.length && "Attached files were downloaded separately.",
    documents.some(({ text }) => findPrivate(text)) && "The file contains private data, so don't share it.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Reports whether the file starts like a backup from downloadAll. */
export async function isBackup(file: Blob): Promise<boolean> {
  const head = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return new RegExp(`"format":\\s*"${format}"`).test(head);
}

/** Adds a backup's documents to the list without replacing any. Returns a message for the user. */
export async function loadAll(file: File, documents: Documents): Promise<string> {
  const content = await file
    .text()
    .then(JSON.parse)
    .catch(() => undefined);
  if (content?.format === format && content.version > version) {
    return `${file.name} was written by a newer version of kubewhen. Update kubewhen, then load the file again.`;
  }
  const listed: unknown = content?.format === format && content.documents;
  if (!Array.isArray(listed) || !listed.every((entry) => hasStrings(entry, "text"))) {
    return `Nothing was loaded. ${file.name} is damaged, or wasn't created by “Download all documents”.`;
  }
  const added = documents.restore(
    listed.map((entry) => ({ text: asEdited(entry.text), details: checkedDetails(entry) })),
  );
  const unsaved = added.filter((doc) => doc.unsaved).length;
  const sentences = [
    `Loaded ${count(added.length)}.`,
    listed.length > added.length && `Skipped ${count(listed.length - added.length)} that you already have.`,
    unsaved && `${count(unsaved)} couldn't be saved in this browser, so keep the file.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
