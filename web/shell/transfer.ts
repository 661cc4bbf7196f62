// This handles the clipboard, downloads and the file picker.
import type { Download } from "../engine/protocol.ts";
import { make } from "../loader/frame.ts";
import type { Message } from "./prose.ts";
import type { Status } from "./status.ts";

async function copyText(text: string, root: ShadowRoot): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API isn't available over plain HTTP, and an iframe may not have permission to use it.
    return copyBySelection(text, root);
  }
}

function copyBySelection(text: string, root: ShadowRoot): boolean {
  const focused = root.activeElement as HTMLElement | null;
  const field = make("textarea", { readonly: "", "aria-label": "Text to copy" }, text);
  field.style.cssText = "position:fixed;top:0;opacity:0";
  (root.querySelector("dialog:modal") ?? root).append(field);
  field.focus({ preventScroll: true });
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

export function saveFile({ name, type, content }: Download): void {
  saveBlob(name, new Blob([content], { type }));
}

export function saveBlob(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFiles(root: ShadowRoot, picked: (files: File[]) => void, ofFolder = false): void {
  // Safari forgets the choice if the input is not in the page.
  const input = make("input", { type: "file", multiple: "", hidden: "" });
  input.webkitdirectory = ofFolder;
  input.oncancel = () => input.remove();
  input.onchange = () => {
    input.remove();
    picked([...(input.files ?? [])]);
  };
  root.append(input);
  input.click();
}

/** Copies text, and tells the user whether that worked. */
export async function copy(
  text: string,
  root: ShadowRoot,
  status: Status,
  message: Message = "Copied.",
): Promise<void> {
  const again = { label: "Copy", choose: () => void copy(text, root, status, message) };
  if (await copyText(text, root)) status.toast(message);
  else status.warn("The browser blocked access to the clipboard.", again);
}
