import type { Host } from "../loader/contract.ts";
import type { Documents } from "./documents/documents.ts";
import type { Editor } from "./editor/editor.ts";
import type { Panes } from "./panes.ts";
import type { Scheduler } from "./scheduler.ts";
import type { Session } from "./session.ts";
import type { Status } from "./status.ts";
import type { Workspace } from "./workspace.ts";

/** The core parts of an element, which its features are built on. They don't depend on any feature or on the widget. */
export interface Parts {
  readonly host: Host;
  /** Whether it is the full page. */
  readonly isApp: boolean;
  readonly status: Status;
  readonly documents: Documents;
  readonly workspace: Workspace;
  readonly editor: Editor;
  readonly session: Session;
  readonly scheduler: Scheduler;
  readonly panes: Panes;
}
