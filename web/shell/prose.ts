// Messages can include code type. The engine sends them already split into spans, so nothing here parses backticks.
import type { Span } from "../engine/protocol.ts";
import { make } from "../loader/frame.ts";

/** A string is always ordinary text, even if it contains backticks. */
export type Message = string | readonly (string | Span)[];

/** Marks a part of one of the shell's own messages as code. */
export function code(text: string): Span {
  return { text, code: true };
}

function spansOf(message: Message): Span[] {
  return [message].flat().map((part) => (typeof part === "string" ? { text: part } : part));
}

/** Returns a message without code type, for places that can only show text. */
export function plainText(message: Message): string {
  return spansOf(message).reduce((all, { text }) => all + text, "");
}

export function renderMessage(message: Message): HTMLElement {
  return make("span", {}, ...spansOf(message).map((span) => (span.code ? make("code", {}, span.text) : span.text)));
}
