/** Fetching reviewers' papers from OpenAlex, on request. Only their names are sent. */

import type { ReviewerId, ReviewerLine } from "../../engine/types";
import { type Entity, findEntities, worksOf } from "../../runtime/openAlex";
import { ask, projectVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { type Work, WorkKind } from "../../runtime/work";
import { edit, givePapers } from "./state";

export const WORKS_PER_REVIEWER = 30;
export const FETCH_WORK = new WorkKind("Fetching reviewers' papers", "project");

/** Whom OpenAlex knows under a reviewer's name, and which of them the reviewer was taken for. */
export interface Found {
  reviewer: ReviewerId;
  name: string;
  candidates: Entity[];
  chosen: Entity | undefined;
  /** The ids of the papers that were fetched. */
  papers: string[];
}

export const found = resettingSignal<Found[]>(projectVersion, []);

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
      await take(
        work,
        { reviewer, name, candidates, chosen: undefined, papers: [] },
        candidates[place ?? -1],
      );
    }
  };
  await FETCH_WORK.start(fetchAll);
}

/** Replaces a reviewer's fetched papers by those of another candidate, or by none. */
export async function chooseCandidate(earlier: Found, chosen: Entity | undefined): Promise<void> {
  await FETCH_WORK.start((work) => take(work, earlier, chosen));
}

async function take(work: Work, earlier: Found, chosen: Entity | undefined): Promise<void> {
  const works = chosen && (await worksOf(chosen.id, WORKS_PER_REVIEWER, work.signal));
  const { reviewer, papers: only } = earlier;
  if (only.length > 0) await edit({ kind: "removeGivenPapers", reviewer, only });
  note({ ...earlier, chosen, papers: works?.size ? await givePapers(work, reviewer, [works]) : [] });
}

function note(latest: Found): void {
  const place = found.value.findIndex(({ reviewer }) => reviewer === latest.reviewer);
  found.value = place < 0 ? [...found.value, latest] : found.value.with(place, latest);
}
