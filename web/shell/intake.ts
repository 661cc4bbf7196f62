import { type Attachment, editorBytes, fitsEditor, inputBytes, mebibyte, sizeOf } from "./input.ts";
import type { Widget } from "./widget.ts";

/** Lines. */
const longPaste = 25;

/** Takes files that are dropped on the frame, and pastes that the editor should not take itself. */
export function watchIntake(widget: Widget): void {
  const { frame, element } = widget.host;
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  frame.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    frame.toggleAttribute("data-dropping", !widget.readOnly);
  });
  frame.addEventListener("dragleave", (event) => {
    if (!frame.contains(event.relatedTarget as Node | null)) frame.removeAttribute("data-dropping");
  });

  // These run before the editor's own handlers, which would put a file of any size into the text.
  const take = (event: Event, data: DataTransfer | null): void => {
    frame.removeAttribute("data-dropping");
    const target = event.composedPath()[0] as Element;
    if (!data || (event.type === "paste" && target.closest?.("input,textarea"))) return;
    const text = data.getData("text/plain");
    // Copying from a word processor gives a picture of the text as well.
    const files = [...data.files].filter((file) => !(text && file.type.startsWith("image/")));
    const forEditor = event.type === "drop" || event.composedPath().includes(widget.editor.element);
    // A whole file is not meant to land in the middle of an example that nobody has touched.
    const whole =
      widget.isApp &&
      widget.untouched &&
      !widget.editor.hasSelection &&
      text.split("\n", longPaste).length === longPaste;
    if (!files.length && (!text || (forEditor && fitsEditor(text) && !whole))) return;
    event.preventDefault();
    event.stopPropagation();
    const overSelection = event.type === "paste" && forEditor && !files.length;
    void openFiles(widget, files.length ? files : [new File([text], unusedName(widget.input.files))], overSelection);
  };
  frame.addEventListener("drop", (event) => take(event, event.dataTransfer), true);
  // On the full page a paste counts wherever the focus is.
  const scope: GlobalEventHandlers = widget.isApp ? element.ownerDocument : frame;
  scope.addEventListener("paste", (event) => take(event, event.clipboardData), true);
}

/** Adds small files to the text and attaches large ones, as one step that can be undone. */
export async function openFiles(widget: Widget, files: File[], overSelection = false): Promise<void> {
  if (widget.readOnly) return widget.status.toast("This example is read-only. Open it in the playground to change it.");
  const staying = widget.input.files.filter(({ name }) => !files.some((file) => file.name === name));
  const total = files.reduce((sum, file) => sum + file.size, sizeOf(staying));
  if (total > inputBytes) {
    return widget.status.warn(
      `That makes ${Math.ceil(total / mebibyte)} MiB of input, and the limit is ${inputBytes / mebibyte} MiB. ` +
        "Dump fewer namespaces or kinds.",
    );
  }
  const copies: Attachment[] = [];
  for (const file of files) {
    try {
      // A copy stays readable after the file on disk has changed.
      copies.push({ name: unusedName(copies, file.name), content: new Blob([await file.arrayBuffer()]) });
    } catch {
      return widget.status.warn(`${file.name} could not be read. If it is a folder, open the files in it.`);
    }
  }
  if (copies.length) widget.scheduler.enqueue({ run: () => add(widget, copies, overSelection) });
}

async function add(widget: Widget, files: Attachment[], overSelection: boolean): Promise<void> {
  const texts: string[] = [];
  const attached: Attachment[] = [];
  let room = editorBytes - (widget.untouched ? 0 : widget.input.text.length);
  for (const file of files) {
    if (file.content.size > room) {
      attached.push(file);
      continue;
    }
    room -= file.content.size;
    const { text = "", error } = await widget.session.call({ method: "decode" }, await file.content.arrayBuffer());
    if (error) return widget.status.warn(`${file.name}: ${error}`);
    texts.push(text);
  }
  if (!attached.length && !texts.join("").trim()) return widget.status.toast("There is nothing in that file.");

  const before = widget.untouched ? "" : overSelection ? widget.editor.withoutSelection() : widget.input.text;
  const documents = [before, ...texts].filter((text) => text.trim());
  const staying = widget.input.files.filter(({ name }) => !attached.some((file) => file.name === name));
  widget.editor.replace({
    text: documents.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("---\n"),
    files: [...(widget.untouched ? [] : staying), ...attached],
  });
  const what = files.length === 1 ? files[0]?.name.replace(/^pasted\b.*/, "the pasted text") : `${files.length} files`;
  widget.status.toast(`${texts.length ? "Opened" : "Attached"} ${what}.`, {
    label: "Undo",
    choose: () => widget.editor.undo(),
  });
}

function unusedName(files: readonly Attachment[], wanted = "pasted"): string {
  let name = wanted;
  for (let count = 2; files.some((file) => file.name === name); count++) name = `${wanted} (${count})`;
  return name;
}
