/** Points in the plane. Lists of them are flat: x, y, x, y… */

const MOST_SAMPLED = 25_000;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function at(positions: Float32Array, point: number): Point {
  return { x: positions[2 * point] ?? 0, y: positions[2 * point + 1] ?? 0 };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function holds(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function enclosing(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The positions centred, with y downwards, and scaled so that the longer side runs from −1 to 1. */
export function normalised(raw: Float32Array): { positions: Float32Array; reach: Point } {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let place = 0; place < raw.length; place += 2) {
    const [x, y] = [raw[place] as number, raw[place + 1] as number];
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  const size = Math.max(right - left, top - bottom, 1e-9);
  const positions = new Float32Array(raw.length);
  for (let place = 0; place < raw.length; place += 2) {
    positions[place] = (2 * (raw[place] as number) - left - right) / size;
    positions[place + 1] = (top + bottom - 2 * (raw[place + 1] as number)) / size;
  }
  return {
    positions,
    reach: { x: Math.max((right - left) / size, 0.3), y: Math.max((top - bottom) / size, 0.3) },
  };
}

/** The positions with each axis mirrored if that brings them closer to the frame before. */
export function unflipped(positions: Float32Array, before: Float32Array | undefined): Float32Array {
  const result = positions.slice();
  for (const axis of [0, 1]) {
    let agreement = 0;
    for (let place = axis; place < result.length; place += 2)
      agreement += (result[place] as number) * (before?.[place] ?? 0);
    for (let place = axis; agreement < 0 && place < result.length; place += 2)
      result[place] = -(result[place] as number);
  }
  return result;
}

/** Several times quicker than `Array.from`. */
export function listOf<T>(count: number, item: (place: number) => T): T[] {
  return new Array(count).fill(0).map((_, place) => item(place));
}

/** The first item, and each that is `step` further. */
export function everyNth<T>(items: T[], step: number): T[] {
  return step <= 1 ? items : listOf(Math.ceil(items.length / step), (place) => items[place * step] as T);
}

/** What is painted often takes only one point in so many, since all points of a large map would stall the page. */
export function samplingStep(points: number): number {
  return Math.max(Math.ceil(points / MOST_SAMPLED), 1);
}

/** The middle of the members' main patch. Their mean could lie in the gap between two patches. */
export function densestPoint(
  positions: Float32Array,
  members: number[],
  radius: number,
  weights?: number[],
): Point {
  const step = Math.ceil(members.length / 120);
  const sample = everyNth(members, step).map((member, place) => ({
    ...at(positions, member),
    weight: weights?.[place * step] ?? 1,
  }));
  const around = (centre: Point): Point & { weight: number } => {
    let [x, y, weight] = [0, 0, 1e-12];
    for (const other of sample) {
      const pull = other.weight / (1 + (distance(centre, other) / radius) ** 2) ** 2;
      x += pull * other.x;
      y += pull * other.y;
      weight += pull;
    }
    return { x: x / weight, y: y / weight, weight };
  };
  const starts = sample.slice(0, 30).map(around);
  return around(around(starts.reduce((a, b) => (b.weight > a.weight ? b : a), { x: 0, y: 0, weight: 0 })));
}

export function isInside({ x, y }: Point, polygon: Point[]): boolean {
  let inside = false;
  let before = polygon.at(-1) as Point;
  for (const corner of polygon) {
    const crosses = corner.y > y !== before.y > y;
    if (crosses && x < corner.x + ((before.x - corner.x) * (y - corner.y)) / (before.y - corner.y))
      inside = !inside;
    before = corner;
  }
  return inside;
}
