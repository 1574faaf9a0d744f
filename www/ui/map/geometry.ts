/** Points in the plane. Lists of them are flat: x, y, x, y… */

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
  for (let point = 0; point < raw.length / 2; point++) {
    const { x, y } = at(raw, point);
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  const size = Math.max(right - left, top - bottom, 1e-9);
  return {
    positions: raw.map(
      (value, place) => (place % 2 ? top + bottom - 2 * value : 2 * value - left - right) / size,
    ),
    reach: { x: Math.max((right - left) / size, 0.3), y: Math.max((top - bottom) / size, 0.3) },
  };
}

/** The positions with each axis mirrored if that brings them closer to the frame before. */
export function unflipped(positions: Float32Array, before: Float32Array | undefined): Float32Array {
  const agreement = (axis: number): number =>
    positions.reduce(
      (sum, value, place) => sum + (place % 2 === axis ? value * (before?.[place] ?? 0) : 0),
      0,
    );
  const isFlipped = [agreement(0) < 0, agreement(1) < 0];
  return positions.map((value, place) => (isFlipped[place % 2] ? -value : value));
}

/** The middle of the members' main patch. Their mean could lie in the gap between two patches. */
export function densestPoint(
  positions: Float32Array,
  members: number[],
  radius: number,
  weights?: number[],
): Point {
  const step = Math.ceil(members.length / 120);
  const sample = members.flatMap((member, place) =>
    place % step ? [] : [{ ...at(positions, member), weight: weights?.[place] ?? 1 }],
  );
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
