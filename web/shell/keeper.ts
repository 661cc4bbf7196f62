import type { Unsaved } from "./documents/document.ts";
import { download } from "./documents/download.ts";
import { Heading, type Remedy } from "./documents/heading.ts";
import { titleOf } from "./documents/labels.ts";
import type { Parts } from "./parts.ts";
import type { Choice } from "./status.ts";

/** On the full page, tells the user what isn't saved, offers ways to keep it, and warns before the tab closes. */
export class Keeper {
  /** Whether the engine has found a dump, perhaps in an attached file. */
  hasDump = true;
  private readonly heading?: Heading;
  private warned = false;

  constructor(private readonly parts: Parts) {
    const line = parts.host.frame.querySelector(".document");
    if (line) this.heading = new Heading(line, (unsaved) => this.remedies(unsaved));
  }

  refresh(): void {
    const { workspace, documents, status } = this.parts;
    this.heading?.show(workspace.current);
    // A permanent listener would keep the page out of the back-forward cache.
    if (documents.atRisk) addEventListener("beforeunload", askFirst);
    else removeEventListener("beforeunload", askFirst);
    if (workspace.current.unsaved !== "storage" || this.warned) return;
    this.warned = true;
    const message = "Your YAML will be lost if you reload, because this browser's storage is blocked or full.";
    status.warn(message, this.downloadInstead);
  }

  /** Turns off the warning about leaving the page, because the user has already confirmed. */
  release(): void {
    removeEventListener("beforeunload", askFirst);
  }

  /** Saves a copy of the input with its attached files, stripped if it is private. Call it from a task. */
  async saveCopy(): Promise<void> {
    const { session, workspace, documents, status } = this.parts;
    const doc = workspace.current;
    const { source } = doc;
    const { share } = await session.call({ method: "share" });
    if (!share) return;
    if (!share.text.trim()) {
      return status.warn("No copy was saved, because nothing is left after stripping.", this.downloadInstead);
    }
    // A title can quote the YAML, so it must come from the stripped version.
    const stem = titleOf({ ...doc, unsaved: undefined, source: { ...source, text: share.text } });
    const title = `${stem.replace(/ \((?:stripped|copy)\)$/, "")} (${share.stripped ? "stripped" : "copy"})`;
    if (!documents.saveCopy(doc, source, share.text, title)) {
      return status.warn(
        "The copy couldn't be saved. It is too large, or this browser's storage is blocked.",
        this.downloadInstead,
      );
    }
    workspace.described();
    status.toast(`Saved a copy in Documents${share.stripped ? ", with only the fields that kubewhen reads" : ""}.`);
  }

  private remedies(unsaved: Unsaved): Remedy[] {
    const download = { label: "Download", action: "shell:download" };
    if (unsaved === "storage") return [download];
    if (unsaved === "deleted") return [{ label: "Save again", action: "shell:save" }];
    const label = unsaved === "private" || this.hasDump ? "Save a stripped copy" : "Save a copy with the files";
    return [{ label, action: "shell:save-draft" }, ...(unsaved === "private" ? [download] : [])];
  }

  private get downloadInstead(): Choice {
    return { label: "Download", choose: () => void download(this.parts, this.parts.workspace.current) };
  }
}

function askFirst(event: Event): void {
  event.preventDefault();
}
