/** The lab's settings and results. They outlast a visit to another view, but are no part of the project. */
import { effect, signal } from "@preact/signals";
import type { FinishedStudy, Lineup, Standings, StudyFindings, TrialPlan } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { ask, corpusVersion } from "../../runtime/project";
import { doWork, type Work } from "../../runtime/work";

export const CONTEST = "Comparing scorers";
export const STUDY = "The λc study";

export const DEFAULT_MIN_PAPERS = 3;

export const plan = signal<TrialPlan>({
  method: "random",
  minPapers: DEFAULT_MIN_PAPERS,
  validFrom: undefined,
  testFrom: undefined,
  measureOn: "test",
  mostMeasured: 3000,
});
export const validFiles = signal<File[]>([]);
export const testFiles = signal<File[]>([]);

export const lineup = signal<Lineup>({
  contestants: ["match", "ranking", "topics", "shares", "tfidf", "tree", "forest", "prolific"],
  trees: 5,
  withYears: true,
});
/** The last contest, finished or not, and who was entered for it. */
export const contest = signal<(Standings & { lineup: Lineup }) | undefined>(undefined);

export const lambdaValues = signal("0, 0.1, 1");
export const study = signal<{ findings: StudyFindings; lists: FinishedStudy } | undefined>(undefined);
/** Whose word lists are shown. */
export const studiedAuthors = signal<StudyFindings["suggested"] | undefined>(undefined);

effect(() => {
  corpusVersion.value;
  contest.value = undefined;
  study.value = undefined;
  studiedAuthors.value = undefined;
});

async function heldOutRecords(work: Work): Promise<[valid?: Uint8Array, test?: Uint8Array]> {
  if (plan.value.method !== "files") return [];
  const { measureOn } = plan.value;
  if (measureOn !== "training" && (measureOn === "test" ? testFiles : validFiles).value.length === 0)
    throw new Error(`Choose the files of ${measureOn} papers first.`);
  const read = (files: File[]) => (files.length > 0 ? readRecords(work, files) : undefined);
  return [await read(validFiles.value), await read(testFiles.value)];
}

export async function runContest(): Promise<void> {
  const entered = lineup.value;
  await doWork(CONTEST, async (work) => {
    const task = await ask("contestTask", plan.value, entered, ...(await heldOutRecords(work)));
    await work.run("ContestJob", [task], {
      onLive: (standings) => {
        contest.value = { ...standings, lineup: entered };
      },
    });
  });
}

/** Numbers apart by commas or spaces, ascending and without repeats. */
function parseValues(text: string): Float32Array {
  const parts = text.split(/[\s,;]+/).filter(Boolean);
  const unreadable = parts.find((part) => !Number.isFinite(Number(part)));
  if (unreadable)
    throw new Error(`“${unreadable}” is not a number. Write the λc values like this: 0, 0.1, 1.`);
  return Float32Array.from(new Set(parts.map(Number))).sort();
}

export async function runStudy(): Promise<void> {
  await doWork(STUDY, async (work) => {
    const values = parseValues(lambdaValues.value);
    const task = await ask("studyTask", plan.value, values, ...(await heldOutRecords(work)));
    const lists = new onPage.FinishedStudy(await work.run("StudyJob", [task]));
    study.value = { findings: lists.findings(), lists };
  });
}
