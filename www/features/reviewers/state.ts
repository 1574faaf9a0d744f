/** What a programme chair does: entering the committee, submissions and constraints, solving, and exporting. */

import { Cancelled } from "../../engine/connection";
import type {
  AssignmentFormat,
  ConstraintKind,
  Preview,
  ReviewEdit,
  ReviewerDetails,
  ReviewerId,
  ReviewRules,
} from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { editsDone, queueEdit } from "../../runtime/editQueue";
import { download } from "../../runtime/files/download";
import { readRecords } from "../../runtime/files/readRecords";
import { runJob } from "../../runtime/jobs";
import { attempt, messageOf, notify } from "../../runtime/notices";
import { ask, change, projectVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { type Work, WorkKind } from "../../runtime/work";
import { readForMeaning } from "./sentenceModel";

export const ASSIGN_WORK = new WorkKind("Assigning reviewers");
const SUBMISSIONS_WORK = new WorkKind("Reading submissions", "project");
const SCORES_WORK = new WorkKind("Writing scores");
/** How many lines of scores are written between two looks at Stop. */
const LINES_AT_ONCE = 50_000;

const FILE_NAMES: Record<AssignmentFormat, string> = {
  csv: "assignments.csv",
  openreview: "assignments-openreview.csv",
  hotcrp: "assignments-hotcrp.csv",
  cmt: "assignments-cmt.xml",
  easychair: "assignments-easychair.csv",
};

/** Why the last try found no assignment. */
export const refusal = resettingSignal<string>(projectVersion);

/** Files of conflicts about which the chair has to be asked. */
export const ambiguousFiles = resettingSignal<File[]>(projectVersion, []);

/** Calls off whatever was being worked out for the old state. */
const changeReviewing: typeof change = (method, ...args) => {
  for (const kind of [ASSIGN_WORK, SCORES_WORK]) kind.cancel();
  refusal.value = undefined;
  return change(method, ...args);
};

function remark(text: string | undefined): void {
  if (text) notify(text);
}

async function bytesOf(contents: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await contents.arrayBuffer());
}

/** Says whether the edit was accepted. */
export async function edit(reviewEdit: ReviewEdit): Promise<boolean> {
  return (await attempt(() => changeReviewing("editReviewing", reviewEdit).then(() => true))) ?? false;
}

function queueReviewEdit(build: () => Promise<ReviewEdit>): void {
  queueEdit(async () => edit(await build()));
}

export function editRules(changes: Partial<ReviewRules>): void {
  queueReviewEdit(async () => ({
    kind: "setRules",
    rules: { ...(await ask("reviewOverview")).rules, ...changes },
  }));
}

export function editDetails(reviewer: ReviewerId, changes: Partial<ReviewerDetails>): void {
  queueReviewEdit(async () => {
    const { details } = (await ask("reviewerProfile", reviewer)).reviewer;
    return { kind: "describe", reviewer, details: { ...details, ...changes } };
  });
}

/** Takes a pasted list or a file. Says whether it was accepted. */
export async function addReviewers(source: string | File): Promise<boolean> {
  const name = source instanceof File ? source.name : undefined;
  const add = async (): Promise<boolean> => {
    remark(await changeReviewing("addReviewers", await bytesOf(new Blob([source])), name));
    return true;
  };
  return (await attempt(add)) ?? false;
}

/** Gives the ids of the papers that were new to the profile. */
export async function givePapers(work: Work, reviewer: ReviewerId, files: File[]): Promise<string[]> {
  return changeReviewing("givePapers", reviewer, await readRecords(work, files));
}

/** Without ids there is no upload, and without authors no conflict is found. */
function doubtAboutColumns({ columns }: Preview): string | undefined {
  const hasIds = columns.some(({ name, role }) => role === "id" || onPage.holdsSubmissionIds(name));
  const lacking = [
    ...(hasIds ? [] : ["ids"]),
    ...(columns.some(({ role }) => role === "authors") ? [] : ["authors"]),
  ];
  return lacking.length > 0 ? `No column seems to hold the submissions’ ${lacking.join(" or ")}.` : undefined;
}

export async function addSubmissions(files: File[]): Promise<void> {
  const add = async (work: Work): Promise<void> =>
    remark(await changeReviewing("addSubmissions", await readRecords(work, files, doubtAboutColumns)));
  await SUBMISSIONS_WORK.start(add, { subject: files });
}

export async function addAuthorLists(files: File[]): Promise<void> {
  for (const file of files) {
    await attempt(async () => notify(await changeReviewing("addAuthorList", file.name, await bytesOf(file))));
  }
}

export async function addConstraints(kind: ConstraintKind, files: File[]): Promise<void> {
  for (const file of files) {
    await attempt(async () => {
      if (kind === "conflicts" && (await ask("isAmbiguous", file.name, await bytesOf(file)))) {
        ambiguousFiles.value = [...ambiguousFiles.value, file];
      } else {
        notify(await changeReviewing("addConstraints", kind, file.name, await bytesOf(file)));
      }
    });
  }
}

async function updateAffinities(work: Work): Promise<void> {
  if (await ask("hasAffinities")) return;
  if ((await ask("reviewOverview")).rules.byMeaning) await readForMeaning(work);
  await runJob(work, "affinities", []);
}

export async function assign(): Promise<void> {
  await editsDone();
  refusal.value = undefined;
  await ASSIGN_WORK.start(async (work) => {
    try {
      await ask("checkConstraints");
      await updateAffinities(work);
      await runJob(work, "assign", []);
    } catch (error) {
      if (error instanceof Cancelled || work.signal.aborted) throw error;
      refusal.value = messageOf(error);
    }
  });
}

export async function downloadAssignment(format: AssignmentFormat): Promise<void> {
  download(FILE_NAMES[format], await ask("assignmentFile", format));
}

export async function downloadConstraints(): Promise<void> {
  await attempt(async () => download("constraints-openreview.csv", await ask("openreviewConstraints")));
}

export async function downloadScores(forOpenreview: boolean): Promise<void> {
  await SCORES_WORK.start(async (work) => {
    await updateAffinities(work);
    const { submissions, reviewers } = await ask("reviewOverview");
    const step = Math.ceil(LINES_AT_ONCE / Math.max(reviewers, 1));
    const parts: Blob[] = [];
    for (let start = 0; start < submissions; start += step) {
      work.progress.value = { fraction: start / submissions, stage: "Writing the table" };
      parts.push(new Blob([(await ask("scoreLines", start, start + step, forOpenreview)) as BlobPart]));
      work.signal.throwIfAborted();
    }
    download(forOpenreview ? "scores-openreview.csv" : "scores.csv", new Blob(parts), "text/csv");
  });
}
