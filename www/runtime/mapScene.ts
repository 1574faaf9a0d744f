/** The map as the owner describes it, the group picked on it, and the t-SNE job that arranges it. */

import { computed, signal } from "@preact/signals";
import { nextTask } from "../engine/chunks";
import type { MapContent, MapScene } from "../engine/types";
import { navigate, parameter } from "./address";
import { runJob } from "./jobs";
import { attempt } from "./notices";
import { findTerms } from "./preparation";
import { ask, change, corpusVersion, isTrained, projectVersion, version } from "./project";
import { resettingSignal } from "./resettingSignal";
import { isAfterStop, WorkKind } from "./work";

export const LAYOUT_WORK = new WorkKind("Map");

/** Kept up to date only while a map is on the screen; see `watchScene`. */
export const scene = resettingSignal<MapScene>(projectVersion);
/** x and y for each point of the scene while t-SNE runs. */
export const livePositions = signal<Float32Array | undefined>(undefined);

export interface Group {
  name: string;
  keys: number[];
  /** What the map showed when the group was picked. */
  content?: MapContent;
}

// Keys are rows of one set of models, and mean something else in the next.
const models = computed(() => `${corpusVersion.value} ${isTrained("ranking")}`);
/** A group is too long for the address, which holds only its id. Back then steps through groups too. */
const groups = resettingSignal<Record<string, Group>>(models, {});

export function keepGroup(kept: Group): string {
  const id = Math.random().toString(36).slice(2, 8);
  groups.value = { ...groups.value, [id]: kept };
  return id;
}

export function groupIn(name: "group" | "alone"): Group | undefined {
  const id = parameter(name) ?? "";
  return Object.hasOwn(groups.value, id) ? groups.value[id] : undefined;
}

/** From the lasso, the key or a team. */
export const group = computed(() => groupIn("group"));

export function selectGroup(picked: Group | undefined, { replace = false } = {}): void {
  navigate(picked ? { group: keepGroup(picked), word: undefined } : { group: undefined }, { replace });
}

export async function showAuthorsOnMap(name: string, authors: number[]): Promise<void> {
  const [keys, { facts, authorIds }] = await Promise.all([ask("authorKeys", authors), ask("mapScene")]);
  const { options } = facts;
  if (authorIds.length === 0 || options.choice.only) {
    await change("setMapOptions", {
      ...options,
      choice: { ...options.choice, content: "authors", only: undefined },
    });
    void layOut();
  }
  const unselected = { part: undefined, word: undefined, at: undefined, alone: undefined };
  navigate({ view: "map", ...unselected, group: keepGroup({ name, keys }) });
}

let watchers = 0;
let fetching: { version: number; done: Promise<unknown> } | undefined;

export function refreshScene(): Promise<unknown> | undefined {
  if (watchers > 0 && fetching?.version !== version.value) {
    const done: Promise<unknown> = attempt(async () => {
      const latest = isTrained("ranking") ? await ask("mapScene") : undefined;
      // Receiving a large scene and showing it would be too much for one task.
      await nextTask();
      if (fetching?.done !== done) return;
      scene.value = latest;
      if (latest?.facts.isNamed === false) void nameRegions();
    });
    fetching = { version: version.value, done };
  }
  return fetching?.done;
}

/** After Stop, the search for terms is not taken up again until the map is next opened. */
let isNamingStopped = false;

async function nameRegions(): Promise<void> {
  if (isNamingStopped || isAfterStop.value) return;
  isNamingStopped = !(await findTerms());
  if (scene.value?.facts.isNamed) return;
  fetching = undefined;
  await refreshScene();
}

/** Keeps `scene` up to date until the returned function is called. */
export function watchScene(): () => void {
  watchers++;
  isNamingStopped = false;
  isAfterStop.value = false;
  const stop = version.subscribe(refreshScene);
  return () => {
    stop();
    if (--watchers > 0) return;
    fetching = undefined;
    scene.value = undefined;
  };
}

/** Arranges the map by t-SNE, or goes on after a pause. Stopping the work is the pause; the result is then false. */
export async function layOut({ resume = true } = {}): Promise<boolean | undefined> {
  return LAYOUT_WORK.start(async (work) => {
    livePositions.value = undefined;
    try {
      const status = await ask("layoutStatus");
      if (status === "missing" || (status === "paused" && resume)) {
        await runJob(work, "layOut", [], {
          keepPartial: true,
          onLive: (positions) => {
            livePositions.value = positions;
          },
        });
      }
      await refreshScene();
      return !work.signal.aborted;
    } finally {
      if ([work, undefined].includes(LAYOUT_WORK.current)) livePositions.value = undefined;
    }
  });
}

// A project from the command line has vectors, but no layout yet.
projectVersion.subscribe((opened) => {
  if (opened > 0 && isTrained("ranking")) void layOut({ resume: false });
});
