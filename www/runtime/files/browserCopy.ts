/** Keeping the project in the browser across reloads. Nothing is stored until the user asks. */
import { effect, signal } from "@preact/signals";
import { Crash } from "../../engine/connection";
import { attempt, notify } from "../notices";
import { hasCorpus, projectVersion, version } from "../project";
import { resettingSignal } from "../resettingSignal";
import { erase, idOf, load, otherTabs, replace } from "./browserStore";
import { markUnsaved, mayDiscard, openProject, saveWith } from "./projectFile";

const QUIET_MS = 1000;

/** Whether this browser holds a project for this page. */
export const hasKeptProject = signal(false);
/** Whether the open project's changes are being kept. Opening another one never overwrites the copy unasked. */
export const isKept = resettingSignal(projectVersion, false);
/** Saving a file does not bring the browser's copy up to date, so that has a count of its own. */
const storedVersion = signal(0);
/** The copy that this tab last read or wrote. */
let knownId: string | undefined;
/** The checksum of the project inside this page. */
let page: string | undefined;
/** Reads and writes take turns, so that this tab never takes its own write for another's. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn(action: () => Promise<void>): Promise<unknown> {
  turn = turn.then(() => attempt(action));
  return turn;
}

function stopKeeping(cause: string): void {
  if (!isKept.value) return;
  isKept.value = false;
  markUnsaved();
  notify(
    `${cause}, so the project is not being kept in the browser. It is still open: save it as a file.`,
    "error",
  );
}

const TAKEN_OVER = "Another tab has changed or erased the kept copy";

async function keepNow(): Promise<void> {
  const [storing, id] = [version.value, crypto.getRandomValues(new Uint32Array(2)).join()];
  const isGone = new Error(TAKEN_OVER);
  try {
    await saveWith(async (file) => {
      if (!(isKept.value && (await replace(knownId, file, { id, page })))) throw isGone;
    });
    [knownId, storedVersion.value, hasKeptProject.value] = [id, storing, true];
  } catch (error) {
    if (error === isGone) stopKeeping(TAKEN_OVER);
    else
      stopKeeping(error instanceof Crash ? "Memory ran out" : "The browser's storage is full or turned off");
  }
}

effect(() => {
  if (!isKept.value || version.value === storedVersion.value) return;
  const timer = setTimeout(() => inTurn(async () => (isKept.value ? keepNow() : undefined)), QUIET_MS);
  return () => clearTimeout(timer);
});

otherTabs.onmessage = () =>
  inTurn(async () => {
    const kept = await load();
    hasKeptProject.value = kept !== undefined;
    if (!kept || idOf(kept.stamp) !== knownId) stopKeeping(TAKEN_OVER);
  });

export function keepProject(): Promise<unknown> {
  return inTurn(async () => {
    const kept = await load();
    if (kept && !confirm("This browser keeps another project. Replace it with this one?")) return;
    knownId = kept && idOf(kept.stamp);
    isKept.value = true;
    await keepNow();
  });
}

export function eraseKeptProject(): Promise<unknown> {
  isKept.value = false;
  return inTurn(async () => {
    await erase();
    hasKeptProject.value = false;
    if (hasCorpus.value) markUnsaved();
    notify("The copy in this browser has been erased.");
  });
}

export async function openKeptProject(): Promise<void> {
  if (mayDiscard()) await attempt(async () => resume(await load()));
}

/** Opens the kept project, unless it was made from another shared page than this. Says whether it opened. */
export async function resumeAtStart(shared: Blob | undefined): Promise<boolean> {
  // A project file ends with gzip's checksum and length.
  page = shared && new Uint32Array(await shared.slice(-8).arrayBuffer()).join();
  const kept = await load();
  hasKeptProject.value = kept !== undefined;
  if (!kept || !shared || kept.stamp?.page === page) return resume(kept);
  notify(
    "This browser keeps a project from an earlier page of this name. The Project menu can open or erase it.",
  );
  return false;
}

async function resume(kept: Awaited<ReturnType<typeof load>>): Promise<boolean> {
  if (!(kept && (await openProject(new File([kept.file], "The project kept in this browser"))))) return false;
  [knownId, storedVersion.value, isKept.value] = [idOf(kept.stamp), version.value, true];
  notify("This is the project that you asked this browser to keep. The Project menu can erase it.");
  return true;
}
