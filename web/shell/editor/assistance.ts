// Completion and hover help. Both come from the engine.
import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { make } from "../../loader/frame.ts";
import { renderMessage } from "../prose.ts";
import type { Surroundings } from "./surroundings.ts";

export function assistance(surroundings: Surroundings): Extension {
  const complete: CompletionSource = async ({ state, pos, explicit }) => {
    const { completion } = await surroundings.ask({ method: "complete", text: state.doc.toString(), at: pos });
    if (!completion?.options || completion.from > pos) return null;
    // If the user didn't ask for the list, it must not capture an Enter that is meant to end the line.
    const typed = state.sliceDoc(completion.from, pos);
    if (!explicit && (!typed || completion.options.some(({ label }) => label === typed))) return null;
    return {
      from: completion.from,
      options: completion.options.map(({ label, insert, help }) => ({
        label,
        apply: insert,
        info: help && (() => renderMessage(help)),
      })),
    };
  };

  const hover = hoverTooltip(async (view, at) => {
    const { doc } = view.state;
    const { hover: help } = await surroundings.ask({ method: "hover", text: doc.toString(), at });
    if (!help || view.state.doc !== doc) return null;
    const dom = make("div", { class: "cm-help" }, renderMessage(help.message ?? []));
    return { pos: Math.min(help.from, at), end: Math.min(help.to, doc.length), above: true, create: () => ({ dom }) };
  });

  return [
    // The theme puts a completion's help above or below the list, because the editor would clip it at the side.
    // The style must not be empty, or CodeMirror keeps its previous one, which may hide the help.
    autocompletion({ override: [complete], icons: false, positionInfo: () => ({ style: "width: auto" }) }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    hover,
  ];
}
