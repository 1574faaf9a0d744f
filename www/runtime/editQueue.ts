import { attempt } from "./notices";

let lastEdit: Promise<unknown> = Promise.resolve();

/** For edits that read a value and write it back: each of several quick ones starts from the one before. */
export function queueEdit(edit: () => Promise<unknown>): Promise<unknown> {
  lastEdit = lastEdit.then(() => attempt(edit));
  return lastEdit;
}

export function editsDone(): Promise<unknown> {
  return lastEdit;
}
