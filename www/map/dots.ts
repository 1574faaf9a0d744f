/** Paints dots straight into a pixel buffer, which is many times faster than a canvas's arcs. */
import type { Rgb } from "./colours";

/** Positions and radii are rounded to this fraction of a pixel. */
const SUBPIXELS = 4;
/** A word is a diamond that reaches this much further than an author's disc. */
export const DIAMOND_REACH = 1.25;

/** How much of each pixel of a square a dot covers, from 0 to 255. */
interface Stamp {
  side: number;
  cover: Uint8Array;
}

export class DotBuffer {
  readonly image: ImageData;
  readonly #pixels: Uint32Array;
  readonly #stamps: Stamp[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.image.data.buffer);
  }

  clear(): void {
    this.#pixels.fill(0);
  }

  paint(x: number, y: number, radius: number, colour: Rgb, opacity: number, isDiamond: boolean): void {
    const { width, height } = this;
    const pixels = this.#pixels;
    const [fineX, fineY] = [Math.round(x * SUBPIXELS), Math.round(y * SUBPIXELS)];
    const { side, cover } = this.#stamp(Math.round(radius * SUBPIXELS), fineX & 3, fineY & 3, isDiamond);
    const left = (fineX >> 2) - (side >> 1) + 1;
    const top = (fineY >> 2) - (side >> 1) + 1;
    const firstColumn = Math.max(0, -left);
    const endColumn = Math.min(side, width - left);
    const endRow = Math.min(side, height - top);
    const strength = Math.round(opacity * 256);
    for (let row = Math.max(0, -top); row < endRow; row++) {
      const start = (top + row) * width + left;
      for (let column = firstColumn; column < endColumn; column++) {
        const alpha = ((cover[row * side + column] as number) * strength) >> 8;
        if (alpha > 0) pixels[start + column] = over(colour, alpha, (pixels[start + column] as number) | 0);
      }
    }
  }

  #stamp(fineRadius: number, offsetX: number, offsetY: number, isDiamond: boolean): Stamp {
    const key = ((fineRadius * SUBPIXELS + offsetX) * SUBPIXELS + offsetY) * 2 + Number(isDiamond);
    this.#stamps[key] ??= stamp(fineRadius / SUBPIXELS, offsetX / SUBPIXELS, offsetY / SUBPIXELS, isDiamond);
    return this.#stamps[key];
  }
}

function stamp(radius: number, offsetX: number, offsetY: number, isDiamond: boolean): Stamp {
  const reach = isDiamond ? radius * DIAMOND_REACH : radius;
  const half = Math.ceil(reach + 0.4);
  const side = 2 * half;
  const cover = Uint8Array.from({ length: side * side }, (_, place) => {
    const x = Math.abs((place % side) - half + 1 - offsetX);
    const y = Math.abs(Math.floor(place / side) - half + 1 - offsetY);
    const depth = isDiamond ? (reach - x - y) * Math.SQRT1_2 : reach - Math.hypot(x, y);
    return 255 * Math.min(Math.max(depth + 0.5, 0), 1);
  });
  return { side, cover };
}

/** Source-over blending of unpremultiplied pixels, red and blue in one multiplication. */
function over(colour: Rgb, alpha: number, below: number): number {
  if (below === 0) return colour | (alpha << 24);
  const total = alpha + (((below >>> 24) * (256 - alpha)) >> 8);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(colour & 0xff00ff, share) + Math.imul(below & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (below & 0xff00) * (256 - share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
}
