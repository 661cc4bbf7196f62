// Attached files are part of the editor's state, so that attaching and removing one can be undone.
import { invertedEffects } from "@codemirror/commands";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import type { Attachment } from "../input.ts";

export const setAttachments = StateEffect.define<readonly Attachment[]>();

const field = StateField.define<readonly Attachment[]>({
  create: () => [],
  update: (files, { effects }) => effects.findLast((effect) => effect.is(setAttachments))?.value ?? files,
});

export function attachmentsOf(state: EditorState): readonly Attachment[] {
  return state.field(field);
}

export function attachments(initial: readonly Attachment[]): Extension {
  return [
    field.init(() => initial),
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setAttachments)) ? [setAttachments.of(attachmentsOf(startState))] : [],
    ),
  ];
}
