/** What is picked out on the map besides the selected author, and changes to its options. */

import { computed, signal } from "@preact/signals";
import type { MapContent, MapMetric, MapOptions } from "../../engine/types";
import { navigate, numberParameter, parameter, selectedAuthor } from "../../runtime/address";
import { groupIn, keepGroup, LAYOUT_WORK, layOut, refreshScene, scene } from "../../runtime/mapScene";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";

export const NEIGHBOURS = 10;

export const metric = signal<MapMetric>("cosine");
export const selectedWord = computed(() => parameter("word"));
/** The author that the selected one is compared with. */
export const comparedAuthor = computed(() => {
  const other = numberParameter("compare");
  return selectedAuthor.value === undefined || other === selectedAuthor.value ? undefined : other;
});

/** A second change may come before the scene shows the first. */
let asked: MapOptions | undefined;

/** Changes some options, and arranges the map again if that needs it. */
export async function changeMap(edit: (options: MapOptions) => Partial<MapOptions>): Promise<void> {
  const old = asked ?? scene.value?.facts.options;
  if (!old) return;
  const options = { ...old, ...edit(old) };
  const arrangement = ({ choice, method, perplexity }: MapOptions): string =>
    JSON.stringify([choice, method, perplexity]);
  const moves = arrangement(options) !== arrangement(old);
  asked = options;
  if (moves) LAYOUT_WORK.cancel();
  const changed = attempt(() => change("setMapOptions", options).then(refreshScene));
  if (moves) void layOut();
  await changed;
  if (asked === options) asked = undefined;
}

/** The group that the address wants mapped alone. */
export const aloneGroup = computed(() => groupIn("alone"));
/** The last such group that the map was given. A saved project may bring one that the address never had. */
let mappedAlone: typeof aloneGroup.value;

/** Goes through the address, so that Back undoes it. */
export function mapAlone(keys: number[]): void {
  navigate({
    group: undefined,
    alone: keepGroup({ name: "", keys, content: scene.value?.facts.options.choice.content }),
  });
}

export function followAloneGroup(): void {
  const wanted = aloneGroup.value;
  if (wanted === mappedAlone || !scene.value) return;
  mappedAlone = wanted;
  void changeMap(({ choice }) => ({
    choice: { ...choice, content: wanted?.content ?? choice.content, only: wanted?.keys },
  }));
}

export function mapAll(content?: MapContent): void {
  mappedAlone = undefined;
  navigate({ alone: undefined, group: undefined });
  void changeMap(({ choice }) => ({
    choice: { ...choice, content: content ?? choice.content, only: undefined },
  }));
}
