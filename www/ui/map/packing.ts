/** Dots laid out for painting. Fetching them from all over memory would take longer than the painting itself. */
import { clamp, everyNth } from "./geometry";
import type { Picture } from "./picture";
import type { View } from "./view";

const BANDS = 64;
/** x, y, size, colour, and 1 for a word. */
export const NUMBERS_PER_DOT = 5;

/** With a `step`, only one point in so many is drawn. */
export function dotsOf(picture: Picture, positions: Float32Array, step = 1): View["dots"] {
  const pack = (points: number[]): Float32Array =>
    packed(inBands(everyNth(points, step), positions), picture, positions, step);
  return { shown: pack(picture.shown), filteredOut: pack(picture.filteredOut) };
}

/** The points sorted into horizontal bands of a normalised map, keeping their order within each. */
function inBands(points: number[], positions: Float32Array): Uint32Array {
  const bandOf = (point: number): number =>
    clamp(Math.round((((positions[2 * point + 1] as number) + 1) / 2) * BANDS), 0, BANDS);
  const starts = new Uint32Array(BANDS + 2);
  for (const point of points) (starts[bandOf(point) + 1] as number)++;
  for (let band = 0; band < BANDS; band++) (starts[band + 1] as number) += starts[band] as number;
  const sorted = new Uint32Array(points.length);
  for (const point of points) sorted[(starts[bandOf(point)] as number)++] = point;
  return sorted;
}

/** A dot that stands for several points has the area of them all. */
export function packed(
  points: number[] | Uint32Array,
  picture: Picture,
  positions: Float32Array,
  standsFor = 1,
): Float32Array {
  const growth = Math.sqrt(standsFor);
  const dots = new Float32Array(points.length * NUMBERS_PER_DOT);
  let next = 0;
  for (const point of points) {
    dots[next++] = positions[2 * point] as number;
    dots[next++] = positions[2 * point + 1] as number;
    dots[next++] = (picture.sizes[point] as number) * growth;
    dots[next++] = picture.colours[point] as number;
    dots[next++] = point < picture.authorCount ? 0 : 1;
  }
  return dots;
}
