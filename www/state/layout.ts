/** The map as the owner describes it, its options, and the t-SNE job that arranges it. */
import { effect, signal, untracked } from "@preact/signals";
import type { MapOptions, MapScene } from "../engine/types";
import { attempt } from "./notices";
import { ask, change, isTrained, projectVersion, version } from "./project";
import { doWork, type Work, workOn } from "./work";

const LABEL = "Map";

/** Kept up to date only while a map is on the screen; see `watchScene`. */
export const scene = signal<MapScene | undefined>(undefined);
/** x and y for each point of the scene while t-SNE runs. */
export const livePositions = signal<Float32Array | undefined>(undefined);

let watchers = 0;
let fetching: { version: number; done: Promise<unknown> } | undefined;

function refreshScene(): Promise<unknown> | undefined {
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
  if (moves) layoutWork()?.cancel();
  const changed = attempt(() => change("setMapOptions", options).then(refreshScene));
  if (moves) void layOut();
  await changed;
  if (asked === options) asked = undefined;
}

// A project from the command line has vectors, but no layout yet.
effect(() => {
  const opened = projectVersion.value;
  untracked(() => {
    scene.value = undefined;
    if (opened > 0 && isTrained("ranking")) void layOut({ resume: false });
  });
});
