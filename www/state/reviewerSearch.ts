/** Fetching reviewers' papers from OpenAlex, on request. Only their names are sent. */
import { effect, signal } from "@preact/signals";
import type { ReviewerId, ReviewerLine } from "../engine/types";
import { type Entity, findEntities, worksOf } from "./openalex";
import { ask, projectVersion } from "./project";
import { edit, givePapers } from "./reviewing";
import { doWork, type Work, workOn } from "./work";

export const WORKS_PER_REVIEWER = 30;
const FETCHING = "Fetching reviewers' papers";

/** Whom OpenAlex knows under a reviewer's name, and which of them the reviewer was taken for. */
export interface Found {
  reviewer: ReviewerId;
  name: string;
  candidates: Entity[];
  chosen: Entity | undefined;
  papers: number;
}

export const found = signal<Found[]>([]);

effect(() => {
  projectVersion.value;
  found.value = [];
});

export function fetching(): Work | undefined {
  return workOn(FETCHING);
}

/** Those who are listed by their address alone are left out, since that must not be sent. */
export function canBeFetched({ name, papers }: ReviewerLine): boolean {
  return papers === 0 && !name.includes("@");
}

/** Whatever has arrived before a failure or Stop is kept. */
export async function fetchPapers(reviewers: ReviewerLine[]): Promise<void> {
  const fetchAll = async (work: Work): Promise<void> => {
    for (const [done, { id: reviewer }] of reviewers.entries()) {
      const { name } = (await ask("reviewerProfile", reviewer)).reviewer;
      work.progress.value = { fraction: done / reviewers.length, stage: name };
      const candidates = await findEntities("authors", name.split(/,\s*/).reverse().join(" "), work.signal);
      const place = await ask(
        "likeliestCandidate",
        reviewer,
        candidates.map((one) => one.name),
        candidates.map((one) => one.hint),
      );
      await take(work, { reviewer, name, candidates, chosen: candidates[place ?? -1], papers: 0 });
    }
  };
  await doWork(FETCHING, fetchAll, { needsCorpus: false });
}

/** Replaces a reviewer's fetched papers by those of another candidate, or by none. */
export async function chooseCandidate(earlier: Found, chosen: Entity | undefined): Promise<void> {
  const replace = async (work: Work): Promise<void> => {
    await edit({ kind: "removeGivenPapers", reviewer: earlier.reviewer });
    note({ ...earlier, chosen: undefined, papers: 0 });
    await take(work, { ...earlier, chosen, papers: 0 });
  };
  await doWork(FETCHING, replace, { needsCorpus: false });
}

async function take(work: Work, choice: Found): Promise<void> {
  const works = choice.chosen && (await worksOf(choice.chosen.id, WORKS_PER_REVIEWER, work.signal));
  note(works?.size ? { ...choice, papers: await givePapers(work, choice.reviewer, [works]) } : choice);
}

function note(latest: Found): void {
  const place = found.value.findIndex(({ reviewer }) => reviewer === latest.reviewer);
  found.value = place < 0 ? [...found.value, latest] : found.value.with(place, latest);
}
