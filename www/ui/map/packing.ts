/** Dots laid out for painting. Fetching them from all over memory would take longer than the painting itself. */
import { at } from "./geometry";
import type { Picture } from "./picture";

const BANDS = 64;
/** x, y, size, colour, and 1 for a word. */
export const NUMBERS_PER_DOT = 5;

/** The points sorted into horizontal bands of a normalised map, keeping their order within each. */
export function inBands(points: number[], positions: Float32Array): number[] {
  const bands = Array.from({ length: BANDS + 1 }, (): number[] => []);
  for (const point of points) bands[Math.round(((at(positions, point).y + 1) / 2) * BANDS)]?.push(point);
  return ([] as number[]).concat(...bands);
}

export function packed(points: number[], picture: Picture, positions: Float32Array): Float32Array {
  const dots = new Float32Array(points.length * NUMBERS_PER_DOT);
  let next = 0;
  for (const point of points) {
    dots[next++] = positions[2 * point] as number;
    dots[next++] = positions[2 * point + 1] as number;
    dots[next++] = picture.sizes[point] as number;
    dots[next++] = picture.colours[point] as number;
    dots[next++] = point < picture.authorCount ? 0 : 1;
  }
  return dots;
}
