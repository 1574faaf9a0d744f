/** What is picked out on the map besides the selected author. */
import { computed, effect, signal } from "@preact/signals";
import type { MapMetric } from "../engine/types";
import { corpusVersion, isTrained } from "./project";
import { numberParameter, parameter, selectedAuthor } from "./route";

export const NEIGHBOURS = 10;

export interface Group {
  name: string;
  keys: number[];
}

export const metric = signal<MapMetric>("cosine");
export const selectedWord = computed(() => parameter("word"));
/** The author that the selected one is compared with. */
export const comparedAuthor = computed(() => {
  const other = numberParameter("compare");
  return selectedAuthor.value === undefined || other === selectedAuthor.value ? undefined : other;
});

/** From the lasso or the key. */
export const group = signal<Group | undefined>(undefined);

// Keys are rows of one set of models, and mean something else in the next.
const models = computed(() => `${corpusVersion.value} ${isTrained("ranking")}`);
effect(() => {
  if (models.value) group.value = undefined;
});
