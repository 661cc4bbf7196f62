// The ways in which text leaves and enters the page by the reader's hand.
import type { Download } from "../engine/protocol.ts";
import { make } from "../loader/frame.ts";

/** Copies text, and reports whether that worked. */
export async function copyText(text: string, root: ShadowRoot): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and a frame may be refused it.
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
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFiles(root: ShadowRoot, picked: (files: File[]) => void): void {
  // Safari forgets the choice if the input is not in the page.
  const input = make("input", { type: "file", multiple: "", hidden: "" });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    input.remove();
    picked([...(input.files ?? [])]);
  };
  root.append(input);
  input.click();
}
