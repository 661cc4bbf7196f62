import { saveBlob } from "../transfer.ts";
import type { Doc } from "./document.ts";
import { titleOf } from "./labels.ts";

/** Downloads the YAML, and each attached file separately. */
export function download(doc: Doc): void {
  const { text, files } = doc.source;
  const stem = titleOf(doc)
    .replace(/\.(?:ya?ml|json)$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  if (text || !files.length) saveBlob(`${stem || "kubewhen"}.yaml`, new Blob([text], { type: "application/yaml" }));
  for (const { name, content } of files) saveBlob(name, content);
}
