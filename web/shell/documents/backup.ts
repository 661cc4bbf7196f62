// One file that holds every document, since a browser may delete its storage.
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

/** Saves the whole text of each document, private or not, and each attached file beside it. Gives a report for the reader. */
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
    return "There are no documents yet. An example becomes one when you edit it.";
  const sentences = [
    documents.length && `Downloaded ${count(documents.length)}.`,
    attached.length && "Attached files are downloaded separately.",
    documents.some(({ text }) => findPrivate(text)) && "The file holds private text, so keep it to yourself.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Whether the file begins as one that downloadAll wrote. */
export async function isBackup(file: Blob): Promise<boolean> {
  const head = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return new RegExp(`"format":\\s*"${format}"`).test(head);
}

/** Adds a file's documents to the list, and replaces none. Gives a report for the reader. */
export async function loadAll(file: File, documents: Documents): Promise<string> {
  const content = await file
    .text()
    .then(JSON.parse)
    .catch(() => undefined);
  if (content?.format === format && content.version > version) {
    return `${file.name} was written by a newer version of kubewhen. Update, and load it again.`;
  }
  const listed: unknown = content?.format === format && content.documents;
  if (!Array.isArray(listed) || !listed.every((entry) => hasStrings(entry, "text"))) {
    return `${file.name} is damaged, or was not written by “Download all documents”. Nothing was loaded.`;
  }
  const added = documents.restore(
    listed.map((entry) => ({ text: asEdited(entry.text), details: checkedDetails(entry) })),
  );
  const unsaved = added.filter((doc) => doc.unsaved).length;
  const sentences = [
    `Loaded ${count(added.length)}.`,
    listed.length > added.length && `Skipped ${count(listed.length - added.length)} that you have already.`,
    unsaved && `This browser has not saved ${unsaved} of them, so keep the file.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
