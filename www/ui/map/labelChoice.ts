/** Decides which points and areas of a frame are named, and in what type. */
import { hex } from "./colours";
import { clamp, holds } from "./geometry";
import { LabelPlacer, type Line, type TextStyle } from "./labelPlacer";
import type { Area } from "./picture";
import type { Projection, Ring } from "./view";

const SERIF = '"Iowan Old Style", Charter, Georgia, "Noto Serif", serif';
/** Beyond this many of the most prominent points, a free place is too rare to be worth the search. */
const CANDIDATES = 400;
/** From this zoom, districts take the place of regions. */
const DISTRICT_ZOOM = 3;

/** In order of need: the marked points, then areas, then as many points as the zoom has room for. */
export function placeLabels(frame: Projection): LabelPlacer {
  const chooser = new LabelChooser(frame);
  if (frame.view.picture.labels.length > 0) {
    chooser.nameMarks();
    // Among few points, every name matters more than an area's, which can stand anywhere near.
    if (!frame.isSparse) chooser.nameAreas(3);
    chooser.namePoints();
    if (frame.isSparse) chooser.nameAreas(6);
  }
  return chooser.placer;
}

class LabelChooser {
  readonly placer: LabelPlacer;
  readonly #named = new Set<number>();

  constructor(readonly frame: Projection) {
    this.placer = new LabelPlacer(frame.view.bounds, frame.view.covered);
    for (const ring of frame.rings) this.placer.avoid(ring, ring.radius + ring.width / 2);
    for (const point of frame.isSparse ? frame.inView() : []) {
      this.placer.avoid(frame.place(point), frame.radius(point));
    }
  }

  nameMarks(): void {
    const { frame } = this;
    const { marks, bounds } = frame.view;
    if (frame.pin && marks.pin && holds(bounds, frame.pin)) {
      this.#forceLabel(frame.pin, this.#line(marks.pin.label, { size: 14, weight: 700 }));
    }
    // The author nearest to the pin is always named.
    for (const point of frame.pin ? marks.near.slice(0, 1) : []) {
      const [ring, line] = [frame.ring(point, false), this.#lineOf(point, 12.5, 600)];
      if (holds(bounds, ring) && this.#forceLabel(ring, line)) this.#named.add(point);
    }
    for (const point of marks.chosen) {
      const [ring, line] = [frame.ring(point, true), this.#lineOf(point, 15, 700)];
      if (holds(bounds, ring) && this.#forceLabel(ring, line)) this.#named.add(point);
    }
    for (const point of frame.outlined) this.#name(point, 12.5, 600, frame.ring(point, false).radius + 1);
  }

  namePoints(): void {
    const { isSparse, view } = this.frame;
    const { bounds, camera, marks, picture } = view;
    const hasWords = picture.authorCount < picture.keys.length;
    const pixelsEach = Math.max((hasWords ? 16_000 : 40_000) / camera.zoom ** 1.3, 12_000);
    const room = ((bounds.width * bounds.height) / pixelsEach) * clamp(2000 / picture.keys.length, 1, 4);
    const wanted = isSparse ? Infinity : this.#named.size + room;
    const size = isSparse && bounds.width > 500 ? 13.5 : 11.5;
    const coauthors = marks.group ? [] : marks.links.map((link) => link.to);
    // A word that already names an area would read twice.
    const areaWords = new Set(hasWords ? this.placer.labels.flatMap(({ text }) => text.split(" · ")) : []);
    for (const point of [
      ...coauthors,
      ...(marks.group?.slice(0, CANDIDATES) ?? this.frame.inView(CANDIDATES)),
    ]) {
      if (this.#named.size >= wanted) return;
      if (!areaWords.has(picture.labels[point] ?? "")) this.#name(point, size, 400, this.frame.radius(point));
    }
  }

  /** Each name may stand up to `steps` away from its area's anchor. */
  nameAreas(steps: number): void {
    const { view } = this.frame;
    const { picture, camera, bounds, theme } = view;
    const name = (area: Area, lines: Line[]): void => {
      const place = camera.toScreen(view.anchorOf(area));
      if (holds(bounds, place)) this.placer.around(place, lines, steps);
    };
    const isClose = camera.zoom >= DISTRICT_ZOOM && picture.districts.length > 0;
    const size = Math.round(clamp(camera.scale / 16, 14, 24));
    for (const region of isClose ? [] : picture.regions) {
      const [first = "", ...rest] = region.name.split(", ");
      const colour = hex(region.tint.ink);
      const [second, secondSize] = size > 14 ? [rest.join(" · "), 12.5] : [rest[0] ?? "", 11];
      name(region, [
        this.#line(first, { size, weight: 700, family: SERIF, colour }),
        this.#line(second, { size: secondSize, weight: 500, colour }),
      ]);
    }
    const style = { size: isClose ? 17 : 14, weight: 600, italic: true, family: SERIF, colour: theme.muted };
    for (const district of isClose || camera.scale > 560 ? picture.districts : []) {
      name(district, [this.#line(district.name.replace(", ", " · "), style)]);
    }
  }

  /** Its neighbours may hem a selected point in on all sides. Its name then goes over them. */
  #forceLabel(ring: Ring, line: Line): boolean {
    const { placer } = this;
    const gap = ring.radius + ring.width;
    return (
      placer.beside(ring, gap, line) ||
      placer.around(ring, [line], 3) ||
      placer.beside(ring, gap, line, { overDots: true })
    );
  }

  #name(point: number, size: number, weight: number, gap: number): void {
    const place = this.frame.place(point);
    if (this.#named.has(point) || !holds(this.frame.view.bounds, place)) return;
    if (this.placer.beside(place, gap, this.#lineOf(point, size, weight))) this.#named.add(point);
  }

  #lineOf(point: number, size: number, weight: number): Line {
    const { labels, authorCount } = this.frame.view.picture;
    return this.#line(labels[point] ?? "", { size, weight, italic: point >= authorCount });
  }

  #line(text: string, style: Partial<TextStyle> & Pick<TextStyle, "size" | "weight">): Line {
    const { font, text: colour } = this.frame.view.theme;
    return { text, style: { family: font, colour, ...style } };
  }
}
