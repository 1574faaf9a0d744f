/** Project files, and knowing whether the open project has changes that no file holds. */
import { computed, signal } from "@preact/signals";
import { joined } from "../../engine/chunks";
import { onPage } from "../../engine/wasm";
import { clearSelection, goTo } from "../address";
import { messageOf } from "../notices";
import { ask, change, closeProject, hasCorpus, readable, version } from "../project";
import { type Work, WorkKind } from "../work";
import { download } from "./download";

const SAVE_WORK = new WorkKind("Saving");
const OPEN_WORK = new WorkKind("Opening the project", "page");
/** Enough for the headers. */
const START_BYTES = 256;
const savedVersion = signal(0);

export const isUnsaved = computed(() => hasCorpus.value && version.value !== savedVersion.value);

addEventListener("beforeunload", (event) => {
  if (isUnsaved.value) event.preventDefault();
});

export function markUnsaved(): void {
  savedVersion.value = -1;
}

/** Asks first if unsaved work would be lost. */
export function mayDiscard(): boolean {
  return !isUnsaved.value || confirm("The open project has not been saved. Discard it?");
}

/** Hands the project file to `store`, after which the project counts as saved. */
export async function saveWith(store: (file: Blob) => void | Promise<void>): Promise<void> {
  const saving = version.value;
  await store(await joined(await ask("save")));
  savedVersion.value = saving;
}

export async function saveProject(): Promise<void> {
  await SAVE_WORK.start((work) =>
    work.unlessStopped(
      saveWith((file) => {
        work.signal.throwIfAborted();
        download("project.byline", file);
      }),
    ),
  );
}

export async function isProjectFile(file: File): Promise<boolean> {
  return file.name.endsWith(".byline") || (await file.slice(0, 8).text()) === "BYLINE\r\n";
}

/** Replaces the open project, unless the file is refused. Says whether it opened. */
export async function openProject(file: File): Promise<boolean> {
  const open = async (work: Work): Promise<boolean> => {
    const isReplacing = hasCorpus.value;
    try {
      onPage.checkProjectStart(new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer()));
      // A copy, since the journal must still be able to read it after the file is moved or saved over.
      const copy = await readable(await new Response(file.stream()).blob());
      work.signal.throwIfAborted();
      await change("open", copy);
    } catch (error) {
      work.signal.throwIfAborted();
      throw new Error(`${file.name}: ${messageOf(error)}`);
    }
    if (isReplacing) clearSelection();
    savedVersion.value = version.value;
    return true;
  };
  return (await OPEN_WORK.start(open)) ?? false;
}

export async function startAfresh(): Promise<void> {
  if (!mayDiscard()) return;
  await closeProject();
  goTo("#");
}
