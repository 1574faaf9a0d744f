/** Undoing and redoing the user's changes. */
import { queueEdit } from "./editQueue";
import { layOut } from "./mapScene";
import { notify } from "./notices";
import { ask, change, isTrained, summary } from "./project";
import { TRAINING_WORK } from "./training";

/** Each waits for the one before, so that quick presses go back a step each. */
function step(verb: string, action: () => Promise<string | undefined>): Promise<unknown> {
  return queueEdit(async () => {
    const settings = JSON.stringify(summary.value?.settings);
    const description = await action();
    if (!description) return;
    notify(`${verb}: ${description}`);
    if (JSON.stringify(summary.value?.settings) !== settings) {
      for (const kind of Object.values(TRAINING_WORK)) kind.cancel();
    }
    if (isTrained("ranking") && (await ask("layoutStatus")) === "missing") void layOut();
  });
}

export function undo(): Promise<unknown> {
  return step("Undone", () => change("undo"));
}

export function redo(): Promise<unknown> {
  return step("Redone", () => change("redo"));
}

/** Any change of the list, unless a later one builds on it. */
export function setUndone(number: number, isUndone: boolean): Promise<unknown> {
  return step(isUndone ? "Undone" : "Redone", () => change("setUndone", number, isUndone));
}
