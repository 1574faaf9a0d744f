/** Telling people apart, and thesaurus files. An edit of the names leaves retraining to the user. */
import type { ThesaurusReceipt } from "../../engine/types";
import { download } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { ask, change, summary } from "../../runtime/project";
import { applySettings } from "../../runtime/training";

/** Far above a line for each of 100,000 authors. */
const LARGEST_THESAURUS_MB = 50;

export async function resolvePeople(): Promise<void> {
  const settings = summary.value?.settings;
  if (settings) await attempt(() => applySettings({ ...settings, people: "resolve" }));
}

/** "2019–2023", or one year. */
export function span(years: [number, number]): string {
  return [...new Set(years)].join("–");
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
