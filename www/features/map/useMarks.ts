import { useEffect, useMemo, useState } from "preact/hooks";
import type { MapScene, MapSubject } from "../../engine/types";
import { selectedAuthor, selectedPaper } from "../../runtime/address";
import { group } from "../../runtime/mapScene";
import { attempt } from "../../runtime/notices";
import { ask } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { type Marks, NO_MARKS, pointOf, pointsOf } from "../../ui/map/picture";
import { comparedAuthor, metric, NEIGHBOURS, selectedWord } from "./state";

const MOST_PAPERS = 500;
const MOST_LINKS = { author: 30, group: 150 };

/** The selection as points of the scene: who is chosen, who is near them, and who wrote with whom. */
export function useMarks(scene: MapScene | undefined): Marks {
  const [author, other, word, members] = [
    selectedAuthor.value,
    comparedAuthor.value,
    selectedWord.value,
    group.value,
  ];
  const subject: MapSubject | undefined =
    word !== undefined ? { word } : author !== undefined ? { author } : undefined;
  const neighbours = useAnswer(
    "mapNeighbours",
    scene && subject && [subject, metric.value, NEIGHBOURS],
  ).value;
  const authorKey = word === undefined ? neighbours?.key : undefined;
  const linked = useMemo(() => (authorKey === undefined ? members?.keys : [authorKey]), [authorKey, members]);
  const links = useLinks(linked);
  const paper = selectedPaper.value;
  const showsPapers = Boolean(scene?.paperIds.length);
  const similar = useAnswer(
    "similarPapers",
    showsPapers && paper !== undefined ? [paper, NEIGHBOURS] : undefined,
  ).value;
  const own = useAnswer(
    "selectPapers",
    showsPapers && paper === undefined && author !== undefined
      ? [{ people: [author] }, {}, MOST_PAPERS]
      : undefined,
  ).value;

  return useMemo(() => {
    if (!scene) return NO_MARKS;
    const { keys } = scene;
    if (scene.paperIds.length > 0) {
      const near = (similar ?? own?.papers ?? []).map((line) => line.paper.id);
      return {
        ...NO_MARKS,
        chosen: pointsOf(scene.paperIds, paper === undefined ? [] : [paper]),
        near: pointsOf(scene.paperIds, near),
        group: members && pointsOf(keys, members.keys),
      };
    }
    const authors = [author, other].flatMap((id) =>
      id === undefined ? [] : (pointOf(scene.authorIds, id) ?? []),
    );
    // On a small map, ten would be half of everyone.
    const lit = Math.max(3, scene.authorIds.length / 4);
    const near =
      neighbours && other === undefined ? [...neighbours.authors.slice(0, lit), ...neighbours.words] : [];
    const joined: Marks["links"] = [];
    for (let start = 0; start < links.length; start += 3) {
      const [fromKey = 0, toKey = 0, strength = 0] = links.subarray(start, start + 3);
      const [from, to] = [pointOf(keys, fromKey), pointOf(keys, toKey)];
      if (from !== undefined && to !== undefined) joined.push({ from, to, strength });
    }
    const nearPoints = near.flatMap(({ key }) => pointOf(keys, key) ?? []);
    const words = word !== undefined && neighbours ? pointsOf(keys, [neighbours.key]) : [];
    const isOffMap = word !== undefined && words.length === 0;
    return {
      chosen: [...words, ...authors],
      near: nearPoints,
      pin: isOffMap
        ? { label: `“${word}”`, weights: nearPoints.map((_, rank) => 1 / (rank + 3)) }
        : undefined,
      group: members && pointsOf(keys, members.keys),
      links: joined,
    };
  }, [scene, author, other, word, members, neighbours, links, paper, similar, own]);
}

const NO_LINKS = new Uint32Array();

/** Not `useAnswer`, which would spell out a group of thousands on every render. */
function useLinks(keys: number[] | undefined): Uint32Array {
  const [found, setFound] = useState<{ keys: number[]; links: Uint32Array }>();
  useEffect(() => {
    if (!keys) return;
    const most = keys.length > 1 ? MOST_LINKS.group : MOST_LINKS.author;
    void attempt(async () => setFound({ keys, links: await ask("mapLinks", keys, most) }));
  }, [keys]);
  return found && found.keys === keys ? found.links : NO_LINKS;
}
