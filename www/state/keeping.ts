/** Keeping the project in the browser across reloads. Nothing is stored until the user asks. */
import { effect, signal } from "@preact/signals";
import { createStore, del, get, keys, set } from "idb-keyval";
import { Crash } from "../engine/connection";
import { attempt, notify } from "./notices";
import { hasCorpus, projectVersion, version } from "./project";
import { isUnsaved, markUnsaved, openProject, saveWith } from "./saving";
import { running } from "./work";

const DATABASE = "byline";
const QUIET_MS = 1000;
/** In Chromium all local files share one database, so each copy of the page has a key of its own. */
const key = location.pathname;
const store = createStore(DATABASE, "projects");

/** Whether this browser holds a project for this page. */
export const hasKeptProject = signal(false);
/** The project whose changes are being kept. Opening another one never overwrites it unasked. */
const keptVersion = signal<number | undefined>(undefined);

export function isKeeping(): boolean {
  return keptVersion.value === projectVersion.value;
}

async function keepNow(): Promise<void> {
  try {
    await saveWith((file) => (isKeeping() ? set(key, file, store) : Promise.reject()));
    hasKeptProject.value = true;
  } catch (error) {
    if (!isKeeping()) return;
    keptVersion.value = undefined;
    notify(
      `${error instanceof Crash ? "Memory ran out" : "The browser's storage is full or turned off"}, so the project is not being kept in the browser. It is still open: save it as a file.`,
      "error",
    );
  }
}

effect(() => {
  if (!(isKeeping() && isUnsaved.value && running.value.length === 0)) return;
  // An edit may arrive while the one before it is being stored.
  void version.value;
  const timer = setTimeout(keepNow, QUIET_MS);
  return () => clearTimeout(timer);
});

export async function startKeeping(): Promise<void> {
  if (hasKeptProject.value && !confirm("This browser keeps another project. Replace it with this one?"))
    return;
  keptVersion.value = projectVersion.value;
  await keepNow();
}

/** Runs a change that replaces the project with a corrected one, which is kept if the old one was. */
export async function stillKeeping(replace: () => Promise<unknown>): Promise<void> {
  const wasKept = isKeeping();
  await replace();
  if (wasKept) keptVersion.value = projectVersion.value;
}

export async function eraseKeptProject(): Promise<void> {
  keptVersion.value = undefined;
  await attempt(async () => {
    await del(key, store);
    hasKeptProject.value = false;
    if (hasCorpus.value) markUnsaved();
    notify("The copy in this browser has been erased.");
  });
}

export async function findKeptProject(): Promise<void> {
  // Opening the database would create it, and a browser may forbid even asking.
  const databases = await indexedDB.databases().catch(() => []);
  hasKeptProject.value = databases.some(({ name }) => name === DATABASE) && (await keys(store)).includes(key);
}

export async function resumeKeptProject(): Promise<void> {
  const file = hasKeptProject.value && (await get<Blob>(key, store));
  if (file && (await openProject(new File([file], "The project kept in this browser")))) {
    keptVersion.value = projectVersion.value;
    notify("This is the project that you asked this browser to keep. The Project menu can erase it.");
  }
}
