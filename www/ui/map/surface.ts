/** The map on the screen: eases points and camera towards their goals, and draws only while something moves. */
import { Camera, WHOLE_MAP } from "./camera";
import { paintDensity } from "./density";
import { DotBuffer } from "./dots";
import { Frame } from "./frame";
import {
  at,
  type Box,
  clamp,
  densestPoint,
  distance,
  enclosing,
  isInside,
  normalised,
  type Point,
  samplingStep,
} from "./geometry";
import { dotsOf } from "./packing";
import { paint } from "./paint";
import { type Area, type Marks, NO_MARKS, type Picture } from "./picture";
import type { Theme, View } from "./view";

/** The time in which a movement covers about two thirds of what is left. */
const EASING_MS = { camera: 90, points: 140 };
/** The density layer costs more than the rest of a small map, and is too blurred to be seen lagging. */
const DENSITY_MS = 150;
/** After so long, as for a first frame or a large map, the painting is left to the next task. */
const SLOW_PREPARATION_MS = 15;
/** While points move, drawing rests this many times as long as it took, unless the workers leave it a core. */
const REST = navigator.hardwareConcurrency > 4 ? 0 : 5;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface Layout {
  /** The part of the canvas that the whole map fits into. */
  viewport: Box;
  /** Where controls lie over the canvas. */
  covered: Box[];
}

export class Surface {
  readonly camera = new Camera();
  /** What was drawn last. */
  frame?: Frame;
  onDraw?: () => void;
  /** Points that the camera keeps in view while they move. */
  #followed: number[] = [];
  #shown?: { picture: Picture; theme: Theme };
  #marks = NO_MARKS;
  #positions: Float32Array = new Float32Array();
  #goal = normalised(this.#positions);
  #isSettled = true;
  /** Made whenever the points have moved. */
  #dots?: View["dots"];
  readonly #anchors = new Map<Area | Marks, Point>();
  #buffer = new DotBuffer(1, 1);
  #request?: number;
  #rest?: ReturnType<typeof setTimeout>;
  #lastTime = 0;
  #nextDensity = 0;
  readonly #resizing = new ResizeObserver(() => this.redraw());

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly density: HTMLCanvasElement,
    readonly layoutIn: (bounds: Box) => Layout,
  ) {
    this.#resizing.observe(canvas);
  }

  close(): void {
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#request ?? 0);
    clearTimeout(this.#rest);
  }

  /** Points that were there before travel to their new places. */
  show(picture: Picture, positions: Float32Array, theme: Theme): void {
    const [oldKeys, old] = [this.#shown?.picture.keys, this.#positions];
    this.#goal = normalised(positions);
    if (!oldKeys) this.camera.reach = this.#goal.reach;
    if (picture.keys !== oldKeys) {
      this.#positions = this.#goal.positions.slice();
      if (oldKeys) carryOver(oldKeys, old, picture.keys, this.#positions);
    }
    if (picture.keys.length !== oldKeys?.length) [this.#marks, this.#followed] = [NO_MARKS, []];
    // A job's next frame does not cut the rest short. A picture without labels is of a model in training.
    const canWait =
      this.#rest !== undefined && (picture === this.#shown?.picture || picture.labels.length === 0);
    this.#shown = { picture, theme };
    this.#isSettled = false;
    this.#aim();
    if (!canWait) this.redraw();
  }

  mark(marks: Marks): void {
    this.#anchors.delete(this.#marks);
    this.#marks = marks;
    this.redraw();
  }

  /** Flies close enough to read the names around some points. A small map stays whole. */
  follow(points: number[]): void {
    this.#followed = points;
    this.#aim();
    this.redraw();
  }

  /** Whether the points will be about in view once the camera has arrived. */
  isAimedAt(points: number[]): boolean {
    const { goal } = this.camera;
    return points.every((point) => distance(at(this.#goal.positions, point), goal) * goal.zoom < 1.5);
  }

  /** Moves the camera for the user, which ends any following. */
  steer(move: (camera: Camera) => void): void {
    this.#followed = [];
    move(this.camera);
    this.redraw();
  }

  /** The point whose dot is nearest a place on the screen, if it is within reach. */
  pointAt(place: Point, reach: number): number | undefined {
    const { frame } = this;
    if (!frame) return undefined;
    let [nearest, least] = [undefined as number | undefined, reach];
    for (const point of frame.inView()) {
      const gap = distance(frame.place(point), place) - frame.radius(point);
      if (gap < least) [nearest, least] = [point, gap];
    }
    return nearest;
  }

  /** The points inside a loop on the screen, or without one, all in view. */
  pointsIn(loop?: Point[]): number[] {
    const { frame } = this;
    return frame?.inView().filter((point) => !loop || isInside(frame.place(point), loop)) ?? [];
  }

  redraw(): void {
    this.#request ??= requestAnimationFrame((time) => this.#draw(time));
  }

  #aim(): void {
    if (this.#followed.length === 0) return;
    const { positions, reach } = this.#goal;
    const { x, y, width, height } = enclosing(this.#followed.map((point) => at(positions, point)));
    const readable = Math.max(Math.sqrt(positions.length / 2 / 350), this.camera.goal.zoom);
    const zoom = Math.min(readable, (1.4 * reach.x) / width, (1.4 * reach.y) / height);
    this.camera.goTo(zoom > 1.2 ? { x: x + width / 2, y: y + height / 2, zoom } : WHOLE_MAP);
  }

  #draw(time: number): void {
    clearTimeout(this.#rest);
    this.#request = this.#rest = undefined;
    const start = performance.now();
    const bounds = { x: 0, y: 0, width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    if (!this.#shown || bounds.width < 1 || bounds.height < 1) return;
    const { viewport, covered } = this.layoutIn(bounds);
    this.camera.viewport = viewport;

    const elapsed = this.#lastTime ? time - this.#lastTime : 16;
    const share = (easing: number): number => (reducedMotion.matches ? 1 : 1 - Math.exp(-elapsed / easing));
    if (!this.#isSettled) this.#movePoints(share(EASING_MS.points));
    const isGliding = this.camera.glide(share(EASING_MS.camera));
    this.#lastTime = isGliding || !this.#isSettled ? time : 0;
    if (isGliding) this.redraw();

    const [{ picture, theme }, positions] = [this.#shown, this.#positions];
    const hasMoved = !this.#dots;
    if (!this.#dots) {
      if (this.#isSettled || time >= this.#nextDensity) {
        paintDensity(this.density, picture, positions);
        this.#nextDensity = time + DENSITY_MS;
      }
      const inView = (picture.shown.length + picture.filteredOut.length) / Math.max(this.camera.zoom, 1) ** 2;
      this.#dots = dotsOf(picture, positions, this.#isSettled ? 1 : samplingStep(inView));
    }
    const anchorOf = (area: Area | Marks): Point => this.#anchorOf(area);
    const { camera } = this;
    this.frame = new Frame({
      picture,
      theme,
      dots: this.#dots,
      bounds,
      covered,
      camera,
      marks: this.#marks,
      positions,
      anchorOf,
    });
    this.#placeDensity(this.frame);
    if (hasMoved && this.#isSettled && performance.now() - start > SLOW_PREPARATION_MS) {
      this.redraw();
      return;
    }
    this.#paint(this.frame);
    this.onDraw?.();
    if (!this.#isSettled) this.#rest = setTimeout(() => this.redraw(), REST * (performance.now() - start));
  }

  #paint(frame: Frame): void {
    const { bounds } = frame.view;
    const [width, height] = [
      Math.round(bounds.width * devicePixelRatio),
      Math.round(bounds.height * devicePixelRatio),
    ];
    if (width !== this.#buffer.width || height !== this.#buffer.height) {
      this.#buffer = new DotBuffer(width, height);
      Object.assign(this.canvas, { width, height });
    }
    paint(frame, this.canvas.getContext("2d") as CanvasRenderingContext2D, this.#buffer);
  }

  #placeDensity(frame: Frame): void {
    const { x, y, width: side, opacity } = frame.density;
    Object.assign(this.density.style, {
      opacity,
      transform: `translate(${x}px, ${y}px) scale(${side / this.density.width})`,
    });
  }

  #movePoints(share: number): void {
    const [now, goal] = [this.#positions, this.#goal.positions];
    let furthest = 0;
    for (let place = 0; place < now.length; place++) {
      const gap = (goal[place] as number) - (now[place] as number);
      furthest = Math.max(furthest, Math.abs(gap));
      now[place] = (now[place] as number) + gap * share;
    }
    const [{ x, y }, reach] = [this.camera.reach, this.#goal.reach];
    this.#isSettled = furthest * this.camera.scale < 0.3;
    this.camera.reach = this.#isSettled
      ? reach
      : { x: x + (reach.x - x) * share, y: y + (reach.y - y) * share };
    if (this.#isSettled) now.set(goal);
    this.#anchors.clear();
    this.#dots = undefined;
  }

  #anchorOf(area: Area | Marks): Point {
    let place = this.#anchors.get(area);
    if (!place) {
      place =
        "members" in area
          ? densestPoint(
              this.#positions,
              area.members,
              clamp(1.5 * Math.sqrt(area.members.length / this.#positions.length), 0.05, 0.6),
            )
          : densestPoint(this.#positions, area.near, 0.25, area.pin?.weights);
      this.#anchors.set(area, place);
    }
    return place;
  }
}

/** Copies the place of each key that both lists have. Keys ascend. */
function carryOver(
  oldKeys: Uint32Array,
  old: Float32Array,
  keys: Uint32Array,
  positions: Float32Array,
): void {
  for (let point = 0, before = 0; point < keys.length; point++) {
    while ((oldKeys[before] ?? Infinity) < (keys[point] as number)) before++;
    if (oldKeys[before] !== keys[point]) continue;
    positions[2 * point] = old[2 * before] as number;
    positions[2 * point + 1] = old[2 * before + 1] as number;
  }
}
