import { type Box, clamp, type Point } from "./geometry";

const ZOOM_LIMITS = [0.6, 600] as const;

export interface Pose extends Point {
  /** 1 fits the whole map. */
  zoom: number;
}

export const WHOLE_MAP: Pose = { x: 0, y: 0, zoom: 1 };

/** As the address holds it. The whole map needs no mention. */
export function formatPose({ x, y, zoom }: Pose): string | undefined {
  const text = [x, y, zoom].map((value) => Number(value.toFixed(4))).join("_");
  return text === "0_0_1" ? undefined : text;
}

export function parsePose(text = ""): Pose {
  const [x = NaN, y = NaN, zoom = NaN] = text.split("_").map(Number);
  return Number.isFinite(x + y + zoom) ? { x, y, zoom } : WHOLE_MAP;
}

/** Which part of the map is on the screen. The hand moves it at once; anything else makes it glide. */
export class Camera {
  /** The part of the canvas that the whole map fits into. */
  viewport: Box = { x: 0, y: 0, width: 1, height: 1 };
  /** Half the map's width and height. */
  reach: Point = { x: 1, y: 1 };
  #pose = WHOLE_MAP;
  #goal = this.#pose;

  get zoom(): number {
    return this.#pose.zoom;
  }

  get goal(): Pose {
    return this.#goal;
  }

  get middle(): Point {
    return { x: this.viewport.x + this.viewport.width / 2, y: this.viewport.y + this.viewport.height / 2 };
  }

  /** Pixels for one unit of the map. */
  get scale(): number {
    return (
      (Math.min(this.viewport.width / this.reach.x, this.viewport.height / this.reach.y) / 2) * this.zoom
    );
  }

  toScreen({ x, y }: Point): Point {
    const { middle, scale } = this;
    return { x: middle.x + (x - this.#pose.x) * scale, y: middle.y + (y - this.#pose.y) * scale };
  }

  /** Moves the map by so many pixels. */
  pan(by: Point): void {
    const { x, y, zoom } = this.#pose;
    this.goTo({ x: x - by.x / this.scale, y: y - by.y / this.scale, zoom });
    this.#pose = this.#goal;
  }

  /** Zooms about a place on the screen, which stays where it is. */
  zoomBy(factor: number, about = this.middle, { glide = true } = {}): void {
    const zoom = clamp((glide ? this.#goal : this.#pose).zoom * factor, ...ZOOM_LIMITS);
    const shift = (1 - this.zoom / zoom) / this.scale;
    const { x, y } = this.#pose;
    this.goTo({ x: x + (about.x - this.middle.x) * shift, y: y + (about.y - this.middle.y) * shift, zoom });
    if (!glide) this.#pose = this.#goal;
  }

  /** The map cannot be lost off the screen. */
  goTo({ x, y, zoom }: Pose): void {
    this.#goal = { x: clamp(x, -1.1, 1.1), y: clamp(y, -1.1, 1.1), zoom: clamp(zoom, ...ZOOM_LIMITS) };
  }

  /** Covers a share of the way to the goal, and says whether any is left. */
  glide(share: number): boolean {
    const [from, to] = [this.#pose, this.#goal];
    const pixelsLeft =
      Math.hypot(to.x - from.x, to.y - from.y) * this.scale + 500 * Math.abs(to.zoom / from.zoom - 1);
    const mix = (a: number, b: number): number => a + (b - a) * share;
    // Mixing the inverse of the zoom keeps the place that is zoomed about still.
    const between = { x: mix(from.x, to.x), y: mix(from.y, to.y), zoom: 1 / mix(1 / from.zoom, 1 / to.zoom) };
    this.#pose = pixelsLeft < 0.5 ? to : between;
    return this.#pose !== to;
  }
}
