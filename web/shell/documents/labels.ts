// These are the labels for a document in the list and in the heading.
import type { Details, Doc, Unsaved } from "./document.ts";
import { describe } from "./privacy.ts";

/** A title or a preview reads only this many characters. */
const glance = 4000;

export function titleOf({ source, details, unsaved }: Doc): string {
  const head = source.text.slice(0, glance).trim();
  const comment = /^#+ +(\S.*)/.exec(head)?.[1];
  const kind = /\bkind"?: *"?(\w+)/.exec(head)?.[1];
  const name = /\bname"?: *["']?([\w.-]+)/.exec(head)?.[1];
  const object = kind && `${kind} ${name ?? ""}`;
  // A title may be stored or used as a file name, so it must not quote private input.
  const own = unsaved === "private" ? (object ?? "Private document") : (comment ?? object ?? head.split("\n", 1)[0]);
  // If the user opens a file over an example and then undoes that, the file's name no longer applies.
  const given = details.origin === "example" && details.untouched ? "" : details.name;
  return (details.title || given || source.files[0]?.name || own || "Untitled").trim().slice(0, 100);
}

export function previewOf({ source }: Doc): string {
  const lines = source.text.slice(0, glance).split("\n");
  const words = lines.map((line) => line.replace(/["{}[\]]|,$/g, "").trim()).filter(Boolean);
  const telling = words.filter((line) => !/^(?:#|---|apiVersion|\w+:$)/.test(line));
  const parts = [...source.files.map(({ name }) => `${name} (attached)`), ...(telling.length ? telling : words)];
  return parts.join(" · ").slice(0, 160) || "Empty";
}

const originLabels: Record<Details["origin"], string> = {
  own: "",
  file: "",
  copy: "",
  example: "Example",
  link: "Shared with you",
  lesson: "Lesson",
  solution: "Solution",
};

export function originOf({ details }: Doc): string {
  // Most people begin by typing over an example.
  return details.origin === "example" && !details.untouched ? "" : originLabels[details.origin];
}

export function whyUnsaved(unsaved: Unsaved, { finding }: Doc): string {
  const labels: Record<Unsaved, string> = {
    storage: "Not saved, because this browser's storage is blocked or full.",
    private: `Not saved, because it contains ${finding ? describe(finding) : "private data"}.`,
    attachment: "Attached files are not saved.",
    deleted: "Not saved, because it was deleted in another tab.",
  };
  return labels[unsaved];
}
