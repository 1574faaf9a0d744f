/** The corpora bundled with the page. A shared page has none. */

import { computed, signal } from "@preact/signals";
import { embedded } from "../engine/embedded";
import { openFiles } from "../runtime/files/openFiles";
import { hasCorpus, projectVersion } from "../runtime/project";
import { resettingSignal } from "../runtime/resettingSignal";
import { WorkKind } from "../runtime/work";

const SAMPLE_WORK = new WorkKind("Opening the sample");

export interface Sample {
  title: string;
  description: string;
  fileName: string;
}

export const samples = signal<Sample[]>([]);

const isSample = resettingSignal(projectVersion, false);
export const openedSample = computed(() => hasCorpus.value && isSample.value);

export async function listSamples(): Promise<void> {
  samples.value = JSON.parse((await (await embedded("samples"))?.text()) ?? "[]");
}

/** Adds a sample to the open project, which is normally empty. */
export async function openSample(index: number): Promise<void> {
  if (SAMPLE_WORK.isRunning) return;
  await SAMPLE_WORK.start(async (work) => {
    const [sample, contents] = [samples.value[index], await embedded(`sample-${index}`)];
    if (!sample || !contents) throw new Error("This copy of Byline comes without that sample.");
    work.signal.throwIfAborted();
    isSample.value = true;
    await openFiles([new File([contents], sample.fileName)]);
  });
}
