/** The density layer under the dots: a small, blurred picture of them, which the browser enlarges. */
import { hex } from "./colours";
import { at, clamp, everyNth, type Point, samplingStep } from "./geometry";
import type { Picture } from "./picture";

const CELLS = 160;
/** The layer covers the map from minus this to plus this. */
export const DENSITY_REACH = 1.6;
const OPACITY = 0.24;
/** Where a cell after the last starts. It stays empty, and stands for all beyond the edge. */
const OUTSIDE = 4 * CELLS * CELLS;
/** So few points have no density to speak of, and blurring them gives smudges. Their regions are outlined instead. */
const FEW_POINTS = 80;
const OUTLINE = { pixels: 1600, margin: 0.075, opacity: 0.13 };

export function paintDensity(canvas: HTMLCanvasElement, picture: Picture, positions: Float32Array): void {
  (picture.keys.length > FEW_POINTS ? paintBlur : paintOutlines)(canvas, picture, positions);
}

function paintOutlines(canvas: HTMLCanvasElement, picture: Picture, positions: Float32Array): void {
  canvas.width = canvas.height = OUTLINE.pixels;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [middle, scale] = [OUTLINE.pixels / 2, OUTLINE.pixels / 2 / DENSITY_REACH];
  context.setTransform(scale, 0, 0, scale, middle, middle);
  for (const { members, tint } of picture.regions) {
    const colour = hex(tint.dot);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * OUTLINE.margin });
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    const corners = convexHull(members.map((point) => at(positions, point)));
    context.beginPath();
    // The small step gives a lone point a line to be stroked.
    for (const { x, y } of corners) context.lineTo(x, y);
    for (const { x, y } of corners.slice(0, 1)) context.lineTo(x + 1e-3, y);
    context.fill();
    context.stroke();
  }
  Object.assign(context, { globalCompositeOperation: "destination-in", globalAlpha: OUTLINE.opacity });
  context.fillRect(-DENSITY_REACH, -DENSITY_REACH, 2 * DENSITY_REACH, 2 * DENSITY_REACH);
}

/** Andrew's monotone chain. */
function convexHull(points: Point[]): Point[] {
  const chain = (ordered: Point[]): Point[] => {
    const kept: Point[] = [];
    const isInside = ({ x, y }: Point): boolean => {
      const [a, b] = kept.slice(-2);
      return Boolean(a && b && (b.x - a.x) * (y - a.y) <= (b.y - a.y) * (x - a.x));
    };
    for (const point of ordered) {
      while (isInside(point)) kept.pop();
      kept.push(point);
    }
    return kept;
  };
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...chain(sorted), ...chain(sorted.toReversed()).slice(1)];
}

function paintBlur(canvas: HTMLCanvasElement, picture: Picture, positions: Float32Array): void {
  // Red, green, blue and the number of points.
  const sums = new Float32Array(OUTSIDE + 4);
  const cell = (value: number): number => Math.floor(((value / DENSITY_REACH + 1) / 2) * CELLS);
  const cells = everyNth(picture.shown, samplingStep(picture.shown.length)).map((point) => {
    const { x, y } = at(positions, point);
    const start = 4 * (cell(y) * CELLS + cell(x));
    const pixel = (picture.colours[point] ?? 0) | (1 << 24);
    for (let part = 0; part < 4; part++)
      sums[start + part] = (sums[start + part] ?? 0) + ((pixel >> (8 * part)) & 255);
    return start;
  });
  const radius = Math.round(clamp(36 / Math.sqrt(picture.keys.length), 1, 8));
  const transposed = new Float32Array(sums.length);
  for (let pass = 0; pass < 3; pass++) {
    blurAndTranspose(sums, transposed, radius);
    blurAndTranspose(transposed, sums, radius);
  }

  const densities = new Float32Array(cells.map((start) => sums[start + 3] ?? 0)).sort();
  const usual = densities[densities.length >> 2] ?? 1;
  const image = new ImageData(CELLS, CELLS);
  for (let start = 0; start < OUTSIDE; start += 4) {
    const density = sums[start + 3] ?? 0;
    if (density < 1e-6) continue;
    for (let part = 0; part < 3; part++) image.data[start + part] = (sums[start + part] ?? 0) / density;
    image.data[start + 3] = 255 * OPACITY * (1 - Math.exp((-1.5 * density) / usual));
  }
  canvas.width = canvas.height = CELLS;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** A box blur along rows, written out as columns. Three passes each way come close to a Gaussian. */
function blurAndTranspose(sums: Float32Array, transposed: Float32Array, radius: number): void {
  const share = 1 / (2 * radius + 1);
  for (let row = 0; row < CELLS; row++) {
    // Four variables, because a loop over the parts is much slower.
    let red = 0;
    let green = 0;
    let blue = 0;
    let count = 0;
    for (let column = -radius; column < CELLS; column++) {
      const entering = column + radius < CELLS ? 4 * (row * CELLS + column + radius) : OUTSIDE;
      const leaving = column > radius ? 4 * (row * CELLS + column - radius - 1) : OUTSIDE;
      red += (sums[entering] as number) - (sums[leaving] as number);
      green += (sums[entering + 1] as number) - (sums[leaving + 1] as number);
      blue += (sums[entering + 2] as number) - (sums[leaving + 2] as number);
      count += (sums[entering + 3] as number) - (sums[leaving + 3] as number);
      if (column < 0) continue;
      const start = 4 * (column * CELLS + row);
      transposed[start] = red * share;
      transposed[start + 1] = green * share;
      transposed[start + 2] = blue * share;
      transposed[start + 3] = count * share;
    }
  }
}
