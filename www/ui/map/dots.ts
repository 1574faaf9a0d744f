/** Paints dots straight into a pixel buffer, which is many times faster than a canvas's arcs. */
import type { Rgb } from "./colours";

/** Positions and radii are rounded to this fraction of a pixel. */
const SUBPIXELS = 4;
/** A word is a diamond that reaches this much further than an author's disc. */
export const DIAMOND_REACH = 1.25;

/** In pixels of the buffer. */
const LARGEST_RADIUS = 64;
/** A pixel that is covered less than this, out of 255, is left out. */
const FAINTEST = 24;

/** The pixels that a dot touches, relative to the one at its centre. */
interface Sprite {
  /** No pixel is further away along a row or a column. */
  half: number;
  /** For each pixel: its offset in the buffer, its column, and how much of it is covered, from 1 to 255. */
  pixels: Int32Array;
}

export class DotBuffer {
  readonly image: ImageData;
  readonly #pixels: Int32Array;
  readonly #sprites = new Array<Sprite | undefined>(2 * SUBPIXELS ** 3 * (LARGEST_RADIUS + 1)).fill(
    undefined,
  );

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.image = new ImageData(width, height);
    this.#pixels = new Int32Array(this.image.data.buffer);
  }

  clear(): void {
    this.#pixels.fill(0);
  }

  paint(x: number, y: number, radius: number, colour: Rgb, opacity: number, isDiamond: boolean): void {
    const { width, height } = this;
    const target = this.#pixels;
    const fineX = (x * SUBPIXELS + 0.5) | 0;
    const fineY = (y * SUBPIXELS + 0.5) | 0;
    const fineRadius = (Math.min(radius, LARGEST_RADIUS) * SUBPIXELS + 0.5) | 0;
    const { half, pixels } = this.#sprite(fineRadius, fineX & 3, fineY & 3, isDiamond);
    const column = fineX >> 2;
    const row = fineY >> 2;
    const centre = row * width + column;
    const isWhole = column >= half && column < width - half && row >= half && row < height - half;
    const strength = (opacity * 256) | 0;
    for (let start = 0; start < pixels.length; start += 3) {
      const place = centre + (pixels[start] as number);
      if (!isWhole && !this.#has(place, column + (pixels[start + 1] as number))) continue;
      const alpha = ((pixels[start + 2] as number) * strength) >> 8;
      target[place] = over(colour, alpha, target[place] as number);
    }
  }

  #has(place: number, column: number): boolean {
    return place >= 0 && place < this.#pixels.length && column >= 0 && column < this.width;
  }

  #sprite(fineRadius: number, offsetX: number, offsetY: number, isDiamond: boolean): Sprite {
    const key = ((fineRadius * SUBPIXELS + offsetX) * SUBPIXELS + offsetY) * 2 + (isDiamond ? 1 : 0);
    this.#sprites[key] ??= this.#cut(
      fineRadius / SUBPIXELS,
      offsetX / SUBPIXELS,
      offsetY / SUBPIXELS,
      isDiamond,
    );
    return this.#sprites[key];
  }

  #cut(radius: number, offsetX: number, offsetY: number, isDiamond: boolean): Sprite {
    const reach = isDiamond ? radius * DIAMOND_REACH : radius;
    const half = Math.ceil(reach + 1);
    const pixels: number[] = [];
    for (let row = -half; row <= half; row++) {
      for (let column = -half; column <= half; column++) {
        const [x, y] = [Math.abs(column + 0.5 - offsetX), Math.abs(row + 0.5 - offsetY)];
        const depth = isDiamond ? (reach - x - y) * Math.SQRT1_2 : reach - Math.hypot(x, y);
        const cover = 255 * Math.min(depth + 0.5, 1);
        if (cover >= FAINTEST) pixels.push(row * this.width + column, column, cover);
      }
    }
    return { half, pixels: Int32Array.from(pixels) };
  }
}

/** Source-over blending of unpremultiplied pixels, red and blue in one multiplication. */
function over(colour: Rgb, alpha: number, below: number): number {
  const total = alpha + (((below >>> 24) * (256 - alpha)) >> 8);
  // Most dots lie on nothing, or on their own colour.
  if (total === alpha || (below & 0xffffff) === colour) return colour | (total << 24);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(colour & 0xff00ff, share) + Math.imul(below & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (below & 0xff00) * (256 - share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
}
