// The undo history. All the changes of one drag make one step.
import { history, isolateHistory } from "@codemirror/commands";
import { Annotation, type Extension, Transaction } from "@codemirror/state";

const continues = Annotation.define<boolean>();

export const undoHistory: Extension = history({
  joinToEvent: (change, isAdjacent) => change.annotation(continues) ?? isAdjacent,
});

/** Returns the annotations for a change that a control makes. A gesture is the time at which a drag began. */
export function undoStep(gesture: number | undefined, isUnderWay: boolean): Annotation<unknown>[] {
  if (gesture === undefined) return [isolateHistory.of("full")];
  // CodeMirror joins only changes that are close in time, so each one claims to be from the start of the drag.
  return [Transaction.time.of(gesture), continues.of(isUnderWay)];
}
