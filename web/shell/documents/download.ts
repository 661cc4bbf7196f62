// A document is downloaded as the files that it was opened from, or as a diff of them.
import type { FileBytes, Takeaway } from "../../engine/protocol.ts";
import { fromBase64, toBase64 } from "../base64.ts";
import type { Attachment } from "../input.ts";
import type { Parts } from "../parts.ts";
import { saveBlob } from "../transfer.ts";
import type { Doc } from "./document.ts";
import { titleOf } from "./labels.ts";

type Needs = Pick<Parts, "documents" | "scheduler" | "status">;

/** Chromium drops downloads beyond ten a second. */
const millisecondsApart = 120;

/** Downloads each changed file under its own name, or every file if none has changed. Any other YAML gets a file of its own. */
export async function download(parts: Needs, doc: Doc): Promise<void> {
  const { text, files } = doc.source;
  const opened = parts.documents.openedOf(doc);
  // If the engine has stopped, the whole text is downloaded as one file, so that nothing is lost.
  const split = opened.length ? await takeaway(parts, text, opened) : undefined;
  const changed = [...asFiles(split?.changed), ...files.filter(({ original }) => original)];
  const chosen = changed.length ? changed : [...asFiles(split?.unchanged), ...files];
  const rest = split?.rest ?? text;
  if (rest.trim() || !chosen.length) {
    const name = chosen.length ? nameForRest([...opened, ...files]) : `${stemOf(doc)}.yaml`;
    chosen.push({ name, content: new Blob([rest], { type: "application/yaml" }) });
  }
  for (const [index, { name, content }] of chosen.entries()) {
    if (index) await new Promise((resolve) => setTimeout(resolve, millisecondsApart));
    // The browser would only number the files that have the same name.
    const isShared = [...opened, ...files].filter((file) => baseName(file.name) === baseName(name)).length > 1;
    saveBlob(baseName(isShared ? name.replaceAll("/", "_") : name), content);
  }
}

/** Downloads the changes to the opened files as one diff. */
export async function downloadDiff(parts: Needs, doc: Doc): Promise<void> {
  const { text, files } = doc.source;
  const opened = [...parts.documents.openedOf(doc)];
  for (const { name, content, original } of files) {
    if (original) opened.push({ name, data: await toBase64(original), edited: await toBase64(content) });
  }
  const split = await takeaway(parts, text, opened);
  if (!split) return parts.status.warn("The diff couldn't be made, because the engine has stopped.");
  if (!split.diff)
    return parts.status.warn(split.remark ?? "There is no diff, because none of your files has changed.");
  saveBlob("kubewhen.patch", fromBase64(split.diff));
  parts.status.warn([
    "To apply the diff, run ",
    { text: "git apply kubewhen.patch", code: true },
    " in the folder that you opened. ",
    ...(split.remark ?? []),
  ]);
}

async function takeaway(
  { scheduler }: Needs,
  text: string,
  opened: readonly FileBytes[],
): Promise<Takeaway | undefined> {
  return (await scheduler.ask({ method: "takeaway", text, opened })).takeaway;
}

function asFiles(files: FileBytes[] = []): Attachment[] {
  return files.map(({ name, data }) => ({ name, content: fromBase64(data) }));
}

/** A gzipped file was unpacked when it was opened. */
function baseName(path: string): string {
  return path.replace(/.*\//, "").replace(/\.gz$/, "");
}

function nameForRest(files: { name: string }[]): string {
  return files.some(({ name }) => baseName(name) === "kubewhen.yaml") ? "kubewhen-additions.yaml" : "kubewhen.yaml";
}

function stemOf(doc: Doc): string {
  const stem = titleOf(doc)
    .replace(/\.(?:ya?ml|json)$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  return stem || "kubewhen";
}
