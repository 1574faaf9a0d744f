import type { JSX } from "preact";
import type { ColourBy, MapFilter, MapScene } from "../../engine/types";
import { selectedAuthor } from "../../runtime/address";
import { LAYOUT_WORK, layOut } from "../../runtime/mapScene";
import { useAnswer } from "../../runtime/useAnswer";
import { counted, percent, whole, yearsInWords } from "../../ui/format";
import { type Marks, type Picture, pointOf } from "../../ui/map/picture";
import { mapAll } from "./state";

/** "9,864 authors and 3,000 words". Of some of the scene's points, or else of all. */
export function describe({ keys, authorIds, paperIds }: MapScene, points?: number[]): string {
  const all = points?.length ?? keys.length;
  if (paperIds.length > 0) return counted(all, "paper");
  const authors = points?.filter((point) => point < authorIds.length).length ?? authorIds.length;
  const parts = [authors > 0 && counted(authors, "author"), all > authors && counted(all - authors, "word")];
  return parts.filter(Boolean).join(" and ") || "no points";
}

function filterInWords({ fromYear, toYear, column, value }: MapFilter): string {
  const years = yearsInWords({ from: fromYear, to: toYear });
  return [years, column !== undefined && value.trim() && `${column}: ${value.trim()}`]
    .filter(Boolean)
    .join(", ");
}

function coloursInWords(colourBy: ColourBy): string | false {
  return colourBy !== "region" && `coloured by ${typeof colourBy === "string" ? colourBy : colourBy.column}`;
}

export function captionOf(scene: MapScene, picture: Picture): string {
  const { options, status, variance } = scene.facts;
  const share = (axis: 0 | 1): string => percent(variance[options.components[axis]] ?? 0);
  const standIn = status === "missing" && !LAYOUT_WORK.current ? "PCA" : "t-SNE";
  const method =
    options.method === "pca" ? `PCA: ${share(0)} of the variance across, ${share(1)} up` : standIn;
  const filter = filterInWords(options.filter);
  const fewest = options.choice.minAuthorPapers ?? 1;
  return [
    describe(scene),
    scene.authorIds.length > 0 && fewest > 1 && `authors of ${whole(fewest)} papers or more`,
    (filter || picture.filteredOut.length > 0) &&
      `${whole(picture.shown.length)} pass the filter${filter && ` (${filter})`}`,
    coloursInWords(options.colourBy),
    method,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Says why the selected author is not to be seen. */
function Absence({ scene }: { scene: MapScene }): JSX.Element | null {
  const id = selectedAuthor.value;
  const point = id === undefined ? undefined : pointOf(scene.authorIds, id);
  const isAbsent =
    id !== undefined && scene.paperIds.length === 0 && !(point !== undefined && scene.papers[point]);
  const author = useAnswer("authorLine", isAbsent ? [id] : undefined).value;
  if (!author) return null;
  const { content, only, minAuthorPapers = 1 } = scene.facts.options.choice;
  const reason = (): string => {
    if (point !== undefined) return "is greyed out: none of their papers passes the filter";
    if (content === "words") return "is not on the map, which shows only words";
    if (only) return "is not in the group that is mapped alone";
    if (author.papers < minAuthorPapers)
      return `is not on the map, which needs ${counted(minAuthorPapers, "paper")}`;
    return "is not on the map: the model has seen no usable paper of theirs";
  };
  return (
    <strong class="map-absence">
      {author.name} {reason()}.
    </strong>
  );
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
      <Absence scene={scene} />
      {marks.near.length > 0 && (
        <span class="map-sign">◉ {scene.paperIds.length > 0 ? "related" : "nearest"}</span>
      )}
      {marks.links.length > 0 && <span class="map-sign">╱ co-authors</span>}
      {status !== "settled" && (
        <button type="button" class="small" onClick={() => (work ? work.stop() : layOut())}>
          {work ? "Pause" : status === "paused" ? "Resume" : "Arrange by t-SNE"}
        </button>
      )}
      {options.choice.only && (
        <button type="button" class="small" onClick={() => mapAll()}>
          Back to the whole map
        </button>
      )}
    </div>
  );
}
