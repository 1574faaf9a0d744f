/** The step-by-step views and the synthetic sample. Steps are replayed from their seed, so none is stored. */
import { computed, signal } from "@preact/signals";
import { onPage } from "../../engine/wasm";
import { clearSelection } from "../../runtime/address";
import { download } from "../../runtime/files/download";
import { openFiles } from "../../runtime/files/openFiles";
import { mayDiscard } from "../../runtime/files/projectFile";
import { change, closeProject, hasCorpus } from "../../runtime/project";

const LAST_STEP = 4999;
const SAMPLE_NAME = "synthetic-sample.jsonl";

/** Goes through an algorithm's steps, each seen twice: before it is taken, and after. */
export class Stepper<Step> {
  readonly seed = signal(0);
  readonly #halves = signal(0);
  readonly step = computed(() => this.replay(this.seed.value, this.done));

  constructor(
    private readonly replay: (seed: number, done: number) => Step,
    seed: number,
  ) {
    this.restart(seed);
  }

  /** How many steps came before the one in view. */
  get done(): number {
    return Math.floor(this.#halves.value / 2);
  }

  get isTaken(): boolean {
    return this.#halves.value % 2 === 1;
  }

  move(halves: number): void {
    this.#halves.value = Math.min(Math.max(this.#halves.value + halves, 0), 2 * LAST_STEP + 1);
  }

  skip(steps: number): void {
    this.move(2 * steps - Number(this.isTaken));
  }

  restart(seed: number): void {
    this.#halves.value = 0;
    this.seed.value = seed;
  }
}

// These seeds give first steps that are easy to read. The lesson in the docs quotes their numbers.
export const gibbsStepper = new Stepper(onPage.gibbsDraw, 3);
export const rankingStepper = new Stepper(onPage.rankingStep, 6);

/** Takes the place of the open project, since the truth covers no other papers. */
export async function openSyntheticSample(): Promise<void> {
  if (hasCorpus.value) {
    if (!mayDiscard()) return;
    await closeProject();
    clearSelection();
  }
  // The sample is generated from the published model, which has no guide and no background.
  const settings = onPage.defaultSettings();
  await change("setSettings", { ...settings, topics: { ...settings.topics, sampling: "quick" } });
  await openFiles([new File([onPage.syntheticSample()], SAMPLE_NAME)]);
}

export function downloadSyntheticSample(): void {
  download(SAMPLE_NAME, onPage.syntheticSample());
}
