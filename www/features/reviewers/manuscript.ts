/** The search for one manuscript's reviewers. It lives in the page only, and is never saved or shared. */
import type { AuthorLine, Manuscript, PackedShortlist, PanelReport, PanelWishes } from "../../engine/types";
import { onPage } from "../../engine/wasm";
import { readRecords } from "../../runtime/files/readRecords";
import { runJob } from "../../runtime/jobs";
import { attempt, notify } from "../../runtime/notices";
import { ask, corpusVersion, projectVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { WorkKind } from "../../runtime/work";
import { readForMeaning } from "./sentenceModel";

export const PANEL_WORK = new WorkKind("Finding reviewers");
const MANUSCRIPT_WORK = new WorkKind("Reading the manuscript", "project");

export interface Search {
  shortlist: PackedShortlist;
  wishes: PanelWishes;
  declined: AuthorLine[];
  report: PanelReport;
}

export const manuscript = resettingSignal<Manuscript>(projectVersion, {
  title: "",
  text: "",
  authors: "",
  affiliations: "",
});
export const search = resettingSignal<Search>(corpusVersion);
/** The search follows this once the model has read its texts. */
export const wantsMeaning = resettingSignal(projectVersion, false);

/** A panel for other words or authors must not stay on the page. */
export function editManuscript(changes: Partial<Manuscript>): void {
  PANEL_WORK.cancel();
  search.value = undefined;
  manuscript.value = { ...manuscript.value, ...changes };
}

export async function openManuscript(files: File[]): Promise<void> {
  await MANUSCRIPT_WORK.start(async (work) => {
    const [first, ...others] = await runJob(work, "readManuscript", [await readRecords(work, files)]);
    if (first) editManuscript(first);
    notify(
      others.length > 0
        ? "Took the first of these papers. Check its authors."
        : "Check the authors and their institutions, then find reviewers.",
    );
  });
}

async function propose(next: Omit<Search, "report">): Promise<void> {
  const byMeaning = wantsMeaning.value && (await ask("unreadTexts", next.shortlist)).length === 0;
  const kept = byMeaning === next.wishes.byMeaning ? next.wishes.kept : [];
  const wishes = { ...next.wishes, byMeaning, kept, declined: next.declined.map(({ id }) => id) };
  const asked = manuscript.value;
  const report = await ask("proposePanel", next.shortlist, wishes);
  if (asked === manuscript.value) search.value = { ...next, wishes, report };
}

export async function findReviewers(): Promise<void> {
  await PANEL_WORK.start(async (work) => {
    const shortlist = await runJob(work, "shortlist", [manuscript.value]);
    await propose({ shortlist, wishes: onPage.usualPanel(), declined: [] });
  });
}

/** Changes take turns, so that two quick declines both count. */
let turn: Promise<unknown> = Promise.resolve();

function revise(changes: (current: Search, kept: number[]) => Partial<Search>): Promise<unknown> {
  turn = turn.then(() =>
    attempt(async () => {
      const current = search.value;
      if (!current) return;
      const kept = current.report.panel.map(({ author }) => author.id);
      await propose({ ...current, wishes: { ...current.wishes, kept }, ...changes(current, kept) });
    }),
  );
  return turn;
}

export function decline(author: AuthorLine): void {
  revise(({ declined }) => ({ declined: [...declined, author] }));
}

/** Puts someone at the head of the panel. Their co-authors, or else the last member, make room. */
export function choose(author: AuthorLine): void {
  revise(({ wishes, declined }, kept) => ({
    wishes: { ...wishes, kept: [author.id, ...kept] },
    declined: declined.filter(({ id }) => id !== author.id),
  }));
}

export function resize(size: number): void {
  revise(({ wishes }, kept) => ({ wishes: { ...wishes, size, kept } }));
}

export function setMeaning(isOn: boolean): void {
  wantsMeaning.value = isOn;
  revise(() => ({}));
}

export async function readShortlist(): Promise<void> {
  await PANEL_WORK.start(async (work) => {
    if (search.value) await readForMeaning(work, search.value.shortlist);
    await revise(() => ({}));
  });
}
