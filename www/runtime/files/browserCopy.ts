/** Keeping the project in the browser across reloads. Nothing is stored until the user asks. */

import { effect, signal } from "@preact/signals";
import { createStore, del, get, keys, set } from "idb-keyval";
import { Crash } from "../../engine/connection";
import { attempt, notify } from "../notices";
import { hasCorpus, projectVersion, version } from "../project";
import { resettingSignal } from "../resettingSignal";
import { running } from "../work";
import { markUnsaved, openProject, saveWith } from "./projectFile";

const DATABASE = "byline";
const QUIET_MS = 1000;
/** In Chromium all local files share one database, so each address has a key of its own. */
const key = location.pathname + location.search;
const store = createStore(DATABASE, "projects");

/** Whether this browser holds a project for this page. */
export const hasKeptProject = signal(false);
/** Whether the open project's changes are being kept. Opening another one never overwrites the copy unasked. */
export const isKept = resettingSignal(projectVersion, false);
/** Saving a file does not bring the browser's copy up to date, so that has a count of its own. */
const storedVersion = signal(0);

async function keepNow(): Promise<void> {
  try {
    const storing = version.value;
    await saveWith((file) => (isKept.value ? set(key, file, store) : Promise.reject()));
    storedVersion.value = storing;
    hasKeptProject.value = true;
  } catch (error) {
    if (!isKept.value) return;
    isKept.value = false;
    notify(
      `${error instanceof Crash ? "Memory ran out" : "The browser's storage is full or turned off"}, so the project is not being kept in the browser. It is still open: save it as a file.`,
      "error",
    );
  }
}

effect(() => {
  if (!(isKept.value && version.value !== storedVersion.value && running.value.length === 0)) return;
  const timer = setTimeout(keepNow, QUIET_MS);
  return () => clearTimeout(timer);
});

export async function keepProject(): Promise<void> {
  if (hasKeptProject.value && !confirm("This browser keeps another project. Replace it with this one?"))
    return;
  isKept.value = true;
  await keepNow();
}

/** Runs a change that replaces the project with a corrected one, which is kept if the old one was. */
export async function replaceKeptProject(replace: () => Promise<unknown>): Promise<void> {
  const wasKept = isKept.value;
  await replace();
  if (wasKept) isKept.value = true;
}

export async function eraseKeptProject(): Promise<void> {
  isKept.value = false;
  await attempt(async () => {
    await del(key, store);
    hasKeptProject.value = false;
    if (hasCorpus.value) markUnsaved();
    notify("The copy in this browser has been erased.");
  });
}

async function findKeptProject(): Promise<void> {
  // Opening the database would create it, and a browser may forbid even asking.
  const databases = await indexedDB.databases().catch(() => []);
  hasKeptProject.value = databases.some(({ name }) => name === DATABASE) && (await keys(store)).includes(key);
}

/** Says whether there was a project, and it opened. */
export async function resumeKeptProject(): Promise<boolean> {
  await findKeptProject();
  const file = hasKeptProject.value && (await get<Blob>(key, store));
  if (!(file && (await openProject(new File([file], "The project kept in this browser"))))) return false;
  storedVersion.value = version.value;
  isKept.value = true;
  notify("This is the project that you asked this browser to keep. The Project menu can erase it.");
  return true;
}
