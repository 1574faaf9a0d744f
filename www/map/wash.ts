/** The soft ground colour under the dots: a small, blurred picture of them, which the browser enlarges. */
import { at, clamp } from "./geometry";
import type { Picture } from "./picture";

const CELLS = 160;
/** The wash covers the map from minus this to plus this. */
export const WASH_REACH = 1.6;
const OPACITY = 0.24;

export function paintWash(canvas: HTMLCanvasElement, picture: Picture, positions: Float32Array): void {
  // Red, green, blue and the number of points.
  let sums: Float32Array = new Float32Array(CELLS * CELLS * 4);
  const cell = (value: number): number => Math.floor(((value / WASH_REACH + 1) / 2) * CELLS);
  const cells = picture.shown.map((point) => {
    const { x, y } = at(positions, point);
    const start = 4 * (cell(y) * CELLS + cell(x));
    const pixel = (picture.colours[point] ?? 0) | (1 << 24);
    for (let part = 0; part < 4; part++)
      sums[start + part] = (sums[start + part] ?? 0) + ((pixel >> (8 * part)) & 255);
    return start;
  });
  const radius = Math.round(clamp(36 / Math.sqrt(picture.keys.length), 1, 8));
  for (let pass = 0; pass < 6; pass++) sums = blurredAndTurned(sums, radius);

  const densities = Float32Array.from(cells, (start) => sums[start + 3] ?? 0).sort();
  const usual = densities[densities.length >> 2] ?? 1;
  const image = new ImageData(CELLS, CELLS);
  for (let start = 0; start < sums.length; start += 4) {
    const density = Math.max(sums[start + 3] ?? 0, 1e-6);
    for (let part = 0; part < 3; part++) image.data[start + part] = (sums[start + part] ?? 0) / density;
    image.data[start + 3] = 255 * OPACITY * (1 - Math.exp((-1.5 * density) / usual));
  }
  canvas.width = canvas.height = CELLS;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** A box blur along rows, written out as columns. Three passes each way come close to a Gaussian. */
function blurredAndTurned(sums: Float32Array, radius: number): Float32Array {
  const turned = new Float32Array(sums.length);
  for (let row = 0; row < CELLS; row++) {
    for (let part = 0; part < 4; part++) {
      const start = 4 * row * CELLS + part;
      let window = 0;
      for (let column = -radius; column < CELLS; column++) {
        if (column + radius < CELLS) window += sums[start + 4 * (column + radius)] as number;
        if (column > radius) window -= sums[start + 4 * (column - radius - 1)] as number;
        if (column >= 0) turned[4 * (column * CELLS + row) + part] = window / (2 * radius + 1);
      }
    }
  }
  return turned;
}
