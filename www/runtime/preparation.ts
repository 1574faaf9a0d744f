/** What the owner works out a moment at a time, between other questions. */
import { ask } from "./project";
import { type Work, WorkKind } from "./work";

/** Says whether it came to its end. */
export async function prepare(
  work: Work,
  question: "prepareMatch" | "prepareStyle" | "prepareTerms",
): Promise<boolean> {
  do work.progress.value = await ask(question);
  while (work.progress.value && !work.signal.aborted);
  return !work.signal.aborted;
}

const TERMS_WORK = new WorkKind("Terms", "project");
let findingTerms: Promise<boolean | undefined> | undefined;

/** The map and the topic model both wait for these. */
export function findTerms(): Promise<boolean | undefined> {
  findingTerms ??= TERMS_WORK.start((work) => prepare(work, "prepareTerms")).finally(() => {
    findingTerms = undefined;
  });
  return findingTerms;
}
