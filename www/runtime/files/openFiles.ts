/** The ways in: files that are picked or dropped, and what the page opens by itself when it loads. */
import { embedded } from "../../engine/embedded";
import { loadWasm } from "../../engine/wasm";
import { goTo } from "../address";
import { attempt } from "../notices";
import { connected } from "../project";
import { WorkKind } from "../work";
import { resumeAtStart } from "./browserCopy";
import { fetchFile } from "./fetchFile";
import { importFiles } from "./importFiles";
import { isProjectFile, mayDiscard, openProject } from "./projectFile";

const OPEN_WORK = new WorkKind("Opening files", "page");
const DOWNLOAD_WORK = new WorkKind("Downloading", "page");

let lastOpening: Promise<unknown> | undefined;

/** A project among the files is opened, and the others are added to it. */
export async function openFiles(files: File[]): Promise<void> {
  const earlier = lastOpening;
  const open = async (): Promise<void> => {
    await Promise.all([loadWasm(), earlier]);
    const kinds = await Promise.all(files.map(isProjectFile));
    const [project, another] = files.filter((_, place) => kinds[place]);
    const papers = files.filter((_, place) => !kinds[place]);
    if (another) throw new Error(`Only one project can be open: choose ${project?.name} or ${another.name}.`);
    if (project && !(mayDiscard() && (await openProject(project)))) return;
    if (papers.length > 0) void importFiles(papers);
  };
  lastOpening = OPEN_WORK.start(open, { label: `Opening ${files[0]?.name ?? "files"}`, subject: files });
  await lastOpening;
}

export async function openAddresses(addresses: string[]): Promise<void> {
  await DOWNLOAD_WORK.start(async (work) =>
    openFiles(await Promise.all(addresses.map((address) => fetchFile(address, work.signal)))),
  );
}

export async function openAtStart(): Promise<void> {
  // The first file then need not wait for a worker.
  connected();
  const query = new URLSearchParams(location.search);
  const addresses = [...query.getAll("project"), ...query.getAll("corpus")];
  const shared = await embedded("project");
  if (await attempt(() => resumeAtStart(shared))) return;
  if (shared) {
    if (!location.hash) goTo((await (await embedded("route"))?.text()) ?? "#", { replace: true });
    await openProject(new File([shared], "This shared page"));
  } else if (addresses.length > 0) {
    await openAddresses(addresses);
  }
}
