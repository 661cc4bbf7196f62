import { isolateHistory, undoDepth } from "@codemirror/commands";
import type { ChangeSet, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Attachment } from "../input.ts";
import { attachmentsOf, setAttachments } from "./attachments.ts";

/** Reverts one edit, and keeps anything that has been typed since. */
export class Revert {
  /** This is set once the edit has been undone or pasted over, or its document is no longer open. */
  spent = false;
  private changes: ChangeSet;
  private readonly depth: number;
  private readonly added: Attachment[];
  private readonly removed: Attachment[];
  private readonly before: readonly Attachment[];

  constructor(
    private readonly view: EditorView,
    edit: Transaction,
  ) {
    const [before, after] = [attachmentsOf(edit.startState), attachmentsOf(edit.state)];
    this.changes = edit.changes.invert(edit.startState.doc);
    this.depth = undoDepth(edit.state);
    this.before = before;
    this.added = after.filter((file) => !before.includes(file));
    this.removed = before.filter((file) => !after.includes(file));
  }

  /** Adjusts the revert for a later change. */
  track(later: Transaction): void {
    this.spent ||= later.isUserEvent("undo") && undoDepth(later.state) < this.depth;
    if (!this.spent) this.changes = this.changes.map(later.changes);
  }

  apply(): void {
    if (this.spent) return;
    this.spent = true;
    const present = attachmentsOf(this.view.state).filter((file) => !this.added.includes(file));
    // A later file overrides an earlier one, so each file returns to its original position.
    const files = [
      ...this.before.filter((file) => present.includes(file) || this.removed.includes(file)),
      ...present.filter((file) => !this.before.includes(file)),
    ];
    this.view.dispatch({
      changes: this.changes,
      effects: this.added.length || this.removed.length ? setAttachments.of(files) : [],
      annotations: isolateHistory.of("full"),
      filter: false,
    });
  }
}
