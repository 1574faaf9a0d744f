/** What is on the map, apart from where: each point's colour, size and label, and the named areas. */
import type { MapScene } from "../../engine/types";
import { distinctTint, greyTint, hueTint, orderedTint, regionTints, type Tint } from "./colours";
import { at, clamp, everyNth, listOf, type Point, samplingStep } from "./geometry";

const MOST_LANDMARKS = 40;
/** Authors of one paper recede once there are this many others to look at. */
const FEWEST_REGULARS = 20;

export interface Area {
  name: string;
  /** The points that pass the filter. */
  members: number[];
  tint: Tint;
}

export interface Picture {
  /** Tell which point is which when the picture changes. */
  keys: Uint32Array;
  /** The first points are authors or papers, which are discs. The rest are words. */
  authorCount: number;
  labels: string[];
  colours: Uint32Array;
  /** Radii, relative to the usual. */
  sizes: Float32Array;
  /** The points that pass the filter, the most prominent first. */
  shown: number[];
  /** The points that do not, which are grey. */
  filteredOut: number[];
  /** A few authors among many words, who are outlined and named before anything else. */
  landmarks: number[];
  regions: Area[];
  districts: Area[];
  /** What the colours stand for. */
  legend: Area[];
}

/** What stands out for the moment. Numbers are points of the picture. */
export interface Marks {
  /** Ringed and named. */
  chosen: number[];
  /** Lit up and named. */
  near: number[];
  /** Everything outside a group fades. */
  group?: number[];
  links: { from: number; to: number; strength: number }[];
  /** Something that is not on the map, placed among the `near` points by their weights. */
  pin?: { label: string; weights: number[] };
}

export const NO_MARKS: Marks = { chosen: [], near: [], links: [] };

export function pictureOf(scene: MapScene, isDark: boolean): Picture {
  const { facts, papers, prominence, classes, authorIds } = scene;
  const { colourBy } = facts.options;
  const grey = greyTint(isDark);
  const tints =
    colourBy === "region"
      ? regionTints(regionCentres(scene), isDark)
      : facts.classNames.map((_, place, { length }) =>
          facts.classesAreOrdered
            ? orderedTint(place / Math.max(length - 1, 1), isDark)
            : distinctTint(place, isDark),
        );
  let regulars = 0;
  const hasRegulars = authorIds.some((_, point) => (papers[point] ?? 0) > 1 && ++regulars >= FEWEST_REGULARS);
  const recedes = (point: number): boolean => hasRegulars && point < authorIds.length && papers[point] === 1;
  const points = listOf(scene.keys.length, (point) => point);
  const passing = points.filter((point) => papers[point]);
  const areas = (names: string[], ofPoint: Uint8Array, areaTints: Tint[]): Area[] => {
    const all = names.map((name, place): Area => ({ name, members: [], tint: areaTints[place] ?? grey }));
    for (const point of passing) all[Math.min(ofPoint[point] ?? 0, all.length - 1)]?.members.push(point);
    return all.filter(({ members }) => members.length > 0);
  };
  const largestFirst = (list: Area[]): Area[] => list.toSorted((a, b) => b.members.length - a.members.length);

  const hasFewAuthors = authorIds.length <= MOST_LANDMARKS && points.length > 5 * authorIds.length;
  const legend = areas([...facts.classNames, "Other or none"], classes, tints);
  const named = legend.filter(({ tint }) => tint !== grey);
  const isKeyInOrder = facts.classesAreOrdered || colourBy === "region";
  const [colours, sizes] = [new Uint32Array(points.length), new Float32Array(points.length)];
  for (const point of points) {
    const [tint, isFaint] = [(papers[point] && tints[classes[point] as number]) || grey, recedes(point)];
    colours[point] = isFaint ? tint.faint : tint.dot;
    sizes[point] = clamp((prominence[point] as number) ** 0.33 * (isFaint ? 0.8 : 1), 0.65, 2.6);
  }
  return {
    keys: scene.keys,
    authorCount: authorIds.length + scene.paperIds.length,
    labels: facts.labels,
    colours,
    sizes,
    shown: listOf(scene.shown.length, (place) => scene.shown[place] as number),
    filteredOut: passing.length < points.length ? points.filter((point) => !papers[point]) : [],
    landmarks: hasFewAuthors ? passing.filter((point) => point < authorIds.length) : [],
    regions: largestFirst(areas(facts.regionNames, scene.regions, colourBy === "region" ? tints : [])),
    districts: largestFirst(areas(facts.districtNames, scene.districts, [])),
    legend: isKeyInOrder ? legend : [...largestFirst(named), ...legend.slice(named.length)],
  };
}

function regionCentres({ facts, regions, positions }: MapScene): Point[] {
  const sums = facts.regionNames.map(() => ({ x: 0, y: 0, count: 0 }));
  regions.forEach((region, point) => {
    const [sum, { x, y }] = [sums[region], at(positions, point)];
    if (!sum) return;
    sum.x += x;
    sum.y += y;
    sum.count++;
  });
  // An empty region is put far from all others.
  return sums.map(({ x, y, count }, place) =>
    count > 0 ? { x: x / count, y: y / count } : { x: 1e6, y: 1e6 * place },
  );
}

/** The authors of a model that is still training. They have no regions yet, so direction gives the hue. */
export function trainingPicture(positions: Float32Array, isDark: boolean): Picture {
  const points = listOf(positions.length / 2, (point) => point);
  const [keys, step] = [new Uint32Array(points), samplingStep(points.length)];
  const [shown, colours] = [everyNth(points, step), new Uint32Array(keys.length)];
  const wheel = listOf(37, (hue) => hueTint(hue * 10, isDark).dot);
  for (const point of shown) {
    const { x, y } = at(positions, point);
    colours[point] = wheel[Math.round(18 + (18 * Math.atan2(y, x)) / Math.PI)] ?? 0;
  }
  return {
    keys,
    authorCount: keys.length,
    labels: [],
    colours,
    sizes: new Float32Array(keys.length).fill(Math.sqrt(step)),
    shown,
    filteredOut: [],
    landmarks: [],
    regions: [],
    districts: [],
    legend: [],
  };
}

/** The point that has a key, if any. Keys ascend. */
export function pointOf(keys: Uint32Array, key: number): number | undefined {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((keys[middle] ?? 0) < key) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : undefined;
}

export function pointsOf(keys: Uint32Array, wanted: number[]): number[] {
  return wanted.flatMap((key) => pointOf(keys, key) ?? []);
}
