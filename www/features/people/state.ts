/** Finding variants of names, and thesaurus files. An edit of the names leaves retraining to the user. */
import type { ThesaurusReceipt } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { runJob } from "../../runtime/jobs";
import { attempt } from "../../runtime/notices";
import { ask, change } from "../../runtime/project";
import { WorkKind } from "../../runtime/work";

export const VARIANT_WORK = new WorkKind("Similar names");

/** Far above a line for each of 100,000 authors. */
const LARGEST_THESAURUS_MB = 50;

export async function findVariants(): Promise<void> {
  await VARIANT_WORK.start((work) => runJob(work, "findVariants", []));
}

export function loadThesaurus(file: File): Promise<ThesaurusReceipt | undefined> {
  return attempt(async () => {
    if (file.size > LARGEST_THESAURUS_MB * 1e6)
      throw new Error(`${file.name} is larger than ${LARGEST_THESAURUS_MB} MB, the most for a thesaurus.`);
    return change("loadThesaurus", new Uint8Array(await file.arrayBuffer()));
  });
}

export async function saveThesaurus(): Promise<void> {
  await attempt(async () => download("thesaurus_authors.txt", await ask("thesaurus"), "text/plain"));
}
