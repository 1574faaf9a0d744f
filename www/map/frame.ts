/** One moment of the map as shapes in CSS pixels. The canvas, the PNG and the SVG all draw from it. */
import type { Camera } from "./camera";
import { hex, type Rgb } from "./colours";
import { at, type Box, clamp, holds, type Point } from "./geometry";
import { type Label, LabelPlacer, type Line, type TextStyle } from "./labels";
import type { Area, Marks, Picture } from "./picture";
import { WASH_REACH } from "./wash";

/** With no more points than this in view, every one is named if there is room. */
const FEW_POINTS = 120;
const SERIF = '"Iowan Old Style", Charter, Georgia, "Noto Serif", serif';

export interface Theme {
  surface: string;
  text: string;
  muted: string;
  font: string;
}

export interface View {
  bounds: Box;
  /** Where controls lie over the canvas. */
  covered: Box[];
  camera: Camera;
  theme: Theme;
  picture: Picture;
  marks: Marks;
  positions: Float32Array;
  /** Where an area's name goes, or the pin. */
  heartOf(area: Area | Marks): Point;
}

export interface Ring extends Point {
  radius: number;
  fill: string;
  width: number;
}

export type DotPainter = (
  x: number,
  y: number,
  radius: number,
  colour: Rgb,
  opacity: number,
  isWord: boolean,
) => void;

export class Frame {
  readonly wash: Box & { opacity: number };
  readonly links: { from: Point; bend: Point; to: Point; width: number; opacity: number }[];
  readonly rings: Ring[];
  /** The points on the screen that pass the filter, the most prominent first. */
  readonly inView: number[] = [];
  readonly #screen: Float32Array;
  readonly #usualRadius: number;

  constructor(readonly view: View) {
    const { camera, picture, marks, positions, bounds } = view;
    const [origin, scale] = [camera.toScreen({ x: 0, y: 0 }), camera.scale];
    const screen = new Float32Array(positions.length);
    for (let place = 0; place < screen.length; place += 2) {
      screen[place] = origin.x + (positions[place] as number) * scale;
      screen[place + 1] = origin.y + (positions[place + 1] as number) * scale;
    }
    this.#screen = screen;
    const margin = { x: -20, y: -20, width: bounds.width + 40, height: bounds.height + 40 };
    for (const point of picture.shown) if (holds(margin, at(screen, point))) this.inView.push(point);

    const spacing = (1.7 * scale) / camera.zoom / Math.sqrt(picture.keys.length);
    this.#usualRadius = Math.min(clamp(0.27 * spacing, 0.55, 7) * camera.zoom ** 0.45, 7.5);
    const side = 2 * WASH_REACH * scale;
    const opacity = (marks.group ? 0.4 : 1) * clamp(1.15 - 0.15 * camera.zoom, 0.4, 1);
    this.wash = { x: origin.x - side / 2, y: origin.y - side / 2, width: side, height: side, opacity };
    this.links = marks.links.map((link) => {
      const [from, to] = [this.place(link.from), this.place(link.to)];
      const bend = {
        x: (from.x + to.x) / 2 + (to.y - from.y) / 8,
        y: (from.y + to.y) / 2 - (to.x - from.x) / 8,
      };
      return {
        from,
        bend,
        to,
        width: Math.min(0.5 + 0.35 * link.strength ** 0.7, 3),
        opacity: marks.group ? 0.2 : 0.28,
      };
    });
    this.rings = [
      ...marks.near.map((point) => this.#ring(point, false)),
      ...marks.chosen.map((point) => this.#ring(point, true)),
    ];
    if (marks.pin && marks.near.length > 0) {
      this.rings.push({
        ...camera.toScreen(view.heartOf(marks)),
        radius: 7,
        fill: view.theme.surface,
        width: 4,
      });
    }
  }

  place(point: number): Point {
    return at(this.#screen, point);
  }

  radius(point: number): number {
    return Math.min(this.#usualRadius * (this.view.picture.sizes[point] ?? 1), 13);
  }

  /** Bottom to top. */
  forEachDot(paint: DotPainter): void {
    const { picture, marks, bounds } = this.view;
    const dot = (point: number, radius: number, colour: Rgb, opacity: number): void => {
      const { x, y } = this.place(point);
      paint(x, y, radius, colour, opacity, point >= picture.authorCount);
    };
    const coloured = (point: number, opacity: number): void =>
      dot(point, this.radius(point), picture.colours[point] ?? 0, opacity);
    for (const point of picture.ghosts) {
      if (holds(bounds, this.place(point))) dot(point, 0.7 * this.#usualRadius, picture.ghostColour, 0.3);
    }
    const opacity = marks.group
      ? 0.16
      : marks.near.length > 0 && this.inView.length > FEW_POINTS
        ? 0.5
        : 0.85;
    for (let place = this.inView.length - 1; place >= 0; place--)
      coloured(this.inView[place] as number, opacity);
    for (const point of marks.group ?? []) if (holds(bounds, this.place(point))) coloured(point, 0.95);
  }

  /** In order of need: the marked points, then areas, then as many points as the zoom has room for. */
  labels(): Label[] {
    const { picture, marks, camera, bounds, covered } = this.view;
    if (picture.labels.length === 0) return [];
    const placer = new LabelPlacer(bounds, covered);
    const isSparse = this.inView.length <= FEW_POINTS;
    for (const ring of this.rings) placer.spare(ring, ring.radius + ring.width / 2);
    if (isSparse) for (const point of this.inView) placer.spare(this.place(point), this.radius(point));

    const named = new Set<number>();
    const name = (point: number, size: number, weight: number, gap = this.radius(point)): void => {
      const line = this.#line(picture.labels[point] ?? "", {
        size,
        weight,
        italic: point >= picture.authorCount,
      });
      if (!named.has(point) && placer.beside(this.place(point), gap, line)) named.add(point);
    };
    const pin = marks.pin && this.rings.at(-1);
    if (pin && marks.pin) placer.around(pin, [this.#line(marks.pin.label, { size: 14, weight: 700 })], 6);
    for (const point of marks.chosen) {
      const line = this.#line(picture.labels[point] ?? "", {
        size: 15,
        weight: 700,
        italic: point >= picture.authorCount,
      });
      const place = this.place(point);
      // Its neighbours may hem it in on all four sides.
      if (
        placer.beside(place, this.#ring(point, true).radius + 2, line) ||
        (holds(bounds, place) && placer.around(place, [line], 6))
      ) {
        named.add(point);
      }
    }
    for (const point of marks.near) name(point, 12.5, 600, this.#ring(point, false).radius + 1);

    if (!isSparse) this.#nameAreas(placer, 2);
    const room =
      (bounds.width * bounds.height) / (isSparse ? 1 : Math.max(60_000 / camera.zoom ** 1.3, 9000));
    const wanted = named.size + room * clamp(2000 / picture.keys.length, 1, 4);
    const linked = marks.group ? [] : marks.links.map((link) => link.to);
    for (const point of [...linked, ...(marks.group ?? this.inView).slice(0, 500)]) {
      if (named.size < wanted) name(point, isSparse ? 13 : 11.5, 400);
    }
    if (isSparse) this.#nameAreas(placer, 6);
    return placer.labels;
  }

  #nameAreas(placer: LabelPlacer, rings: number): void {
    const { picture, camera, bounds, theme } = this.view;
    const name = (area: Area, lines: Line[]): void => {
      const place = camera.toScreen(this.view.heartOf(area));
      if (holds(bounds, place)) placer.around(place, lines, rings);
    };
    const size = Math.round(clamp(camera.scale / 19, 14, 22));
    for (const region of camera.zoom < 3 || picture.districts.length === 0 ? picture.regions : []) {
      const [first = "", ...rest] = region.name.split(", ");
      const colour = hex(region.tint.ink);
      name(region, [
        this.#line(first, { size, weight: 700, family: SERIF, colour }),
        this.#line(size > 14 ? rest.join(" · ") : (rest[0] ?? ""), {
          size: size > 14 ? 12.5 : 11,
          weight: 500,
          colour,
        }),
      ]);
    }
    for (const district of camera.scale > 560 ? picture.districts : []) {
      const style = {
        size: camera.zoom < 3 ? 13.5 : 16,
        weight: 600,
        italic: true,
        family: SERIF,
        colour: theme.muted,
      };
      name(district, [this.#line(district.name.replace(", ", " · "), style)]);
    }
  }

  #line(text: string, style: Partial<TextStyle> & Pick<TextStyle, "size" | "weight">): Line {
    return { text, style: { family: this.view.theme.font, colour: this.view.theme.text, ...style } };
  }

  #ring(point: number, isChosen: boolean): Ring {
    const radius = Math.max(this.radius(point) + (isChosen ? 2 : 0), isChosen ? 7.5 : 4);
    return {
      ...this.place(point),
      radius,
      fill: hex(this.view.picture.colours[point] ?? 0),
      width: isChosen ? 3 : 1.4,
    };
  }
}
