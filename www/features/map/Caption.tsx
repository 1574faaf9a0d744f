import type { JSX } from "preact";
import type { MapScene } from "../../engine/types";
import { LAYOUT_WORK, layOut } from "../../runtime/mapScene";
import { counted, percent, whole } from "../../ui/format";
import type { Marks, Picture } from "../../ui/map/picture";
import { changeMap } from "./state";

/** "9,864 authors and 3,000 words". */
export function countPoints(authors: number, words: number): string {
  const parts = [authors > 0 && counted(authors, "author"), words > 0 && counted(words, "word")];
  return parts.filter(Boolean).join(" and ") || "no points";
}

export function describe({ keys, authorIds }: MapScene): string {
  return countPoints(authorIds.length, keys.length - authorIds.length);
}

export function captionOf(scene: MapScene, picture: Picture): string {
  const { options, status, variance } = scene.facts;
  const share = (axis: 0 | 1): string => percent(variance[options.components[axis]] ?? 0);
  const standIn = status === "missing" && !LAYOUT_WORK.current ? "PCA" : "t-SNE";
  const method =
    options.method === "pca" ? `PCA: ${share(0)} of the variance across, ${share(1)} up` : standIn;
  const filtered = picture.filteredOut.length > 0 ? ` · ${whole(picture.shown.length)} pass the filter` : "";
  return `${describe(scene)}${filtered} · ${method}`;
}

interface Props {
  scene: MapScene;
  picture: Picture;
  marks: Marks;
  isLassoing: boolean;
}

/** What the map shows and how it was made, with the buttons that pause and go on. */
export function Caption({ scene, picture, marks, isLassoing }: Props): JSX.Element {
  const { options, status } = scene.facts;
  const work = LAYOUT_WORK.current;
  const text = (): string => {
    if (isLassoing) return "Draw a loop around a group, or press A on the map for all in view.";
    if (scene.keys.length === 0) return "Nothing is in that many papers. Lower the minimum under Options.";
    return captionOf(scene, picture);
  };
  return (
    <div class="map-caption">
      <span>{text()}</span>
      {marks.near.length > 0 && <span class="map-sign">◉ nearest</span>}
      {marks.links.length > 0 && <span class="map-sign">╱ co-authors</span>}
      {status !== "settled" && (
        <button type="button" class="small" onClick={() => (work ? work.stop() : layOut())}>
          {work ? "Pause" : status === "paused" ? "Resume" : "Arrange by t-SNE"}
        </button>
      )}
      {options.choice.only && (
        <button
          type="button"
          class="small"
          onClick={() => changeMap(({ choice }) => ({ choice: { ...choice, only: undefined } }))}
        >
          Back to the whole map
        </button>
      )}
    </div>
  );
}
