/** The map as the owner describes it, the group picked on it, and the t-SNE job that arranges it. */

import { computed, signal } from "@preact/signals";
import type { MapScene } from "../engine/types";
import { runJob } from "./jobs";
import { attempt } from "./notices";
import { ask, corpusVersion, isTrained, projectVersion, version } from "./project";
import { resettingSignal } from "./resettingSignal";
import { WorkKind } from "./work";

export const LAYOUT_WORK = new WorkKind("Map");

/** Kept up to date only while a map is on the screen; see `watchScene`. */
export const scene = resettingSignal<MapScene>(projectVersion);
/** x and y for each point of the scene while t-SNE runs. */
export const livePositions = signal<Float32Array | undefined>(undefined);

export interface Group {
  name: string;
  keys: number[];
}

// Keys are rows of one set of models, and mean something else in the next.
const models = computed(() => `${corpusVersion.value} ${isTrained("ranking")}`);
/** From the lasso or the key. */
export const group = resettingSignal<Group>(models);

let watchers = 0;
let fetching: { version: number; done: Promise<unknown> } | undefined;

export function refreshScene(): Promise<unknown> | undefined {
  if (watchers > 0 && fetching?.version !== version.value) {
    const done: Promise<unknown> = attempt(async () => {
      const latest = isTrained("ranking") ? await ask("mapScene") : await undefined;
      if (fetching?.done === done) scene.value = latest;
    });
    fetching = { version: version.value, done };
  }
  return fetching?.done;
}

/** Keeps `scene` up to date until the returned function is called. */
export function watchScene(): () => void {
  watchers++;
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
