import type { Reply, Request } from "../../engine/protocol.ts";
import type { Control } from "../../loader/contract.ts";
import type { Source } from "../input.ts";
import type { Message } from "../prose.ts";

/** What the editor needs from the element around it. */
export interface Surroundings {
  changed(source: Source, typed: boolean): void;
  /** A paste is about to replace the whole text. */
  replaced(): void;
  ask(request: Request): Promise<Reply>;
  use(control: Control): void;
  tell(message: Message): void;
}
