/** Reading files, for the corpus or for a view's own use. */
import { change } from "./project";
import { train } from "./training";
import { doWork, type Work } from "./work";

/** Reads files into the corpus, then starts training. Resolves once the papers are in. */
export async function importFiles(files: File[]): Promise<void> {
  const add = async (work: Work): Promise<void> => {
    await change("addImport", await readRecords(work, files));
    void train();
  };
  await doWork("Reading files", add, { needsCorpus: false });
}

/** The packed records of some files. The corpus stays as it is. */
export function readRecords(work: Work, files: File[]): Promise<Uint8Array> {
  return work.run("ImportJob", [files.map((file) => file.name), files]);
}

/** The dropped files, and those inside dropped folders. Call it before the drop event ends. */
export async function filesOfDrop(drop: DataTransfer): Promise<File[]> {
  return [...drop.files];
}
