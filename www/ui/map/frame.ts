/** One moment of the map as shapes in CSS pixels. The canvas, the PNG and the SVG all draw from it. */

import { hex, type Rgb } from "./colours";
import { DENSITY_REACH } from "./density";
import { at, type Box, clamp, holds, type Point } from "./geometry";
import { placeLabels } from "./labelChoice";
import type { Label, LabelPlacer } from "./labelPlacer";
import { NUMBERS_PER_DOT, packed } from "./packing";
import type { Marks } from "./picture";
import type { Projection, Ring, View } from "./view";

const PIN_RADIUS = 7;
/** With no more points than this in view, every one is named if there is room. */
const FEW_POINTS = 120;
const LARGEST_RADIUS = 13;
/** What is left of the opacity of a dot behind a label. */
const BEHIND_TEXT = 0.2;

type DotPainter = (
  x: number,
  y: number,
  radius: number,
  colour: Rgb,
  opacity: number,
  isWord: boolean,
) => void;

interface Curve {
  from: Point;
  bend: Point;
  to: Point;
  width: number;
  opacity: number;
}

export class Frame implements Projection {
  readonly density: Box & { opacity: number };
  readonly links: Curve[];
  /** The marked points, and last the pin. */
  readonly rings: Ring[];
  readonly pin?: Ring;
  /** The points with a thin ring: the nearest to a selection, or without one, the landmarks. */
  readonly outlined: number[];
  readonly isSparse: boolean;
  readonly #origin: Point;
  readonly #scale: number;
  readonly #usualRadius: number;
  readonly #placer: LabelPlacer;

  constructor(readonly view: View) {
    const { camera, picture, marks, theme } = view;
    const [origin, scale] = [camera.toScreen({ x: 0, y: 0 }), camera.scale];
    [this.#origin, this.#scale] = [origin, scale];
    this.isSparse = this.inView(FEW_POINTS + 1).length <= FEW_POINTS;

    const spacing = (1.7 * scale) / camera.zoom / Math.sqrt(picture.keys.length);
    this.#usualRadius = Math.min(clamp(0.27 * spacing, 0.55, 7) * camera.zoom ** 0.45, 7.5);
    const side = 2 * DENSITY_REACH * scale;
    const opacity = (marks.group ? 0.4 : 1) * clamp(1.15 - 0.15 * camera.zoom, 0.4, 1);
    this.density = { x: origin.x - side / 2, y: origin.y - side / 2, width: side, height: side, opacity };
    this.links = marks.links.map((link) => this.#curve(link));
    if (marks.pin && marks.near.length > 0) {
      const place = this.#clearOf(marks.near, camera.toScreen(view.anchorOf(marks)));
      this.pin = { ...place, radius: PIN_RADIUS, fill: theme.surface, width: 4 };
    }
    this.outlined = marks.near.length > 0 || marks.group ? marks.near : picture.landmarks;
    this.rings = [
      ...this.outlined.map((point) => this.ring(point, false)),
      ...marks.chosen.map((point) => this.ring(point, true)),
      ...(this.pin ? [this.pin] : []),
    ];
    this.#placer = placeLabels(this);
  }

  /** The nearest place, in steps, where the pin covers none of the points that it is set among. */
  #clearOf(points: number[], anchor: Point): Point {
    const rings = points.map((point) => this.ring(point, false));
    const isClear = (place: Point): boolean =>
      holds(this.view.bounds, place) &&
      rings.every(({ x, y, radius }) => Math.hypot(x - place.x, y - place.y) > radius + PIN_RADIUS + 4);
    const around = Array.from({ length: 32 }, (_, step) => {
      const [distance, angle] = [(2 + (step >> 3)) * PIN_RADIUS * 1.5, ((step + 6) * Math.PI) / 4];
      return { x: anchor.x + distance * Math.cos(angle), y: anchor.y + distance * Math.sin(angle) };
    });
    return [anchor, ...around].find(isClear) ?? anchor;
  }

  get labels(): Label[] {
    return this.#placer.labels;
  }

  /** The points on the screen that pass the filter, the most prominent first. */
  inView(most = Infinity): number[] {
    const points: number[] = [];
    for (const point of this.view.picture.shown) {
      if (holds(this.view.bounds, this.place(point)) && points.push(point) >= most) break;
    }
    return points;
  }

  place(point: number): Point {
    const { x, y } = at(this.view.positions, point);
    return { x: this.#origin.x + x * this.#scale, y: this.#origin.y + y * this.#scale };
  }

  radius(point: number): number {
    return this.#radiusAt(this.view.picture.sizes[point] ?? 1);
  }

  ring(point: number, isChosen: boolean): Ring {
    const radius = Math.max(this.radius(point) + (isChosen ? 2 : 0), isChosen ? 7.5 : 4);
    const fill = hex(this.view.picture.colours[point] ?? 0);
    return { ...this.place(point), radius, fill, width: isChosen ? 3 : 1.4 };
  }

  /** Bottom to top. */
  forEachDot(paint: DotPainter): void {
    const { picture, marks, dots, positions } = this.view;
    const unmarked = marks.near.length > 0 && !this.isSparse ? 0.55 : 0.85;
    this.#layer(paint, dots.filteredOut, 0.3);
    this.#layer(paint, dots.shown, marks.group ? 0.16 : unmarked);
    this.#layer(paint, packed(marks.group ?? [], picture, positions), 0.95);
  }

  /** The first dot ends up on top. */
  #layer(paint: DotPainter, dots: Float32Array, opacity: number): void {
    const { bounds } = this.view;
    const [middleX, middleY] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
    const [across, down] = [bounds.width / 2 + LARGEST_RADIUS, bounds.height / 2 + LARGEST_RADIUS];
    for (let start = dots.length - NUMBERS_PER_DOT; start >= 0; start -= NUMBERS_PER_DOT) {
      const x = this.#origin.x + (dots[start] as number) * this.#scale;
      const y = this.#origin.y + (dots[start + 1] as number) * this.#scale;
      if (Math.abs(x - middleX) > across || Math.abs(y - middleY) > down) continue;
      const radius = this.#radiusAt(dots[start + 2] as number);
      const left = this.#placer.isWritten(x, y) ? BEHIND_TEXT : 1;
      paint(x, y, radius, (dots[start + 3] as number) | 0, opacity * left, dots[start + 4] === 1);
    }
  }

  #radiusAt(size: number): number {
    return Math.min(this.#usualRadius * size, LARGEST_RADIUS);
  }

  #curve(link: Marks["links"][number]): Curve {
    const [from, to] = [this.place(link.from), this.place(link.to)];
    return {
      from,
      bend: { x: (from.x + to.x) / 2 + (to.y - from.y) / 8, y: (from.y + to.y) / 2 - (to.x - from.x) / 8 },
      to,
      width: Math.min(0.5 + 0.35 * link.strength ** 0.7, 3),
      opacity: this.view.marks.group ? 0.18 : 0.22,
    };
  }
}
