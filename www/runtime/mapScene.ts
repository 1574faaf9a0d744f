/** The map as the owner describes it, the group picked on it, and the t-SNE job that arranges it. */
import { computed, effect, signal, untracked } from "@preact/signals";
import type { MapScene } from "../engine/types";
import { attempt } from "./notices";
import { ask, change, corpusVersion, isTrained, projectVersion, version } from "./project";
import { doWork, type Work, workOn } from "./work";

const LABEL = "Map";

/** Kept up to date only while a map is on the screen; see `watchScene`. */
export const scene = signal<MapScene | undefined>(undefined);
/** x and y for each point of the scene while t-SNE runs. */
export const livePositions = signal<Float32Array | undefined>(undefined);

export interface Group {
  name: string;
  keys: number[];
}

/** From the lasso or the key. */
export const group = signal<Group | undefined>(undefined);

// Keys are rows of one set of models, and mean something else in the next.
const models = computed(() => `${corpusVersion.value} ${isTrained("ranking")}`);
effect(() => {
  if (models.value) group.value = undefined;
});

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

export function layoutWork(): Work | undefined {
  return workOn(LABEL);
}

/** Arranges the map by t-SNE, or goes on after a pause. Stopping the work is the pause; the result is then false. */
export async function layOut({ resume = true } = {}): Promise<boolean | undefined> {
  return doWork(LABEL, async (work) => {
    livePositions.value = undefined;
    try {
      const status = await ask("layoutStatus");
      if (status === "missing" || (status === "paused" && resume)) {
        const layout = await work.run("LayoutJob", [await ask("layoutTask")], {
          keepPartial: true,
          onLive: (positions) => {
            livePositions.value = positions;
          },
        });
        await change("installLayout", layout);
      }
      await refreshScene();
      return !work.signal.aborted;
    } finally {
      if ([work, undefined].includes(layoutWork())) livePositions.value = undefined;
    }
  });
}

// A project from the command line has vectors, but no layout yet.
effect(() => {
  const opened = projectVersion.value;
  untracked(() => {
    scene.value = undefined;
    if (opened > 0 && isTrained("ranking")) void layOut({ resume: false });
  });
});
