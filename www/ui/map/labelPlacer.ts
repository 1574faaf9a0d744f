/** Places labels one by one, each only where it covers no earlier one. */
import { type Box, holds, overlap, type Point } from "./geometry";

const LONGEST_TEXT = 40;
const LINE_HEIGHT = 1.2;
const GAP = 2;
/** The side of a cell of the grid that records where text is. */
const CELL = 3;

export interface TextStyle {
  size: number;
  weight: number;
  family: string;
  colour: string;
  italic?: boolean;
}

export interface Line {
  text: string;
  style: TextStyle;
}

/** A line of text, centred on a point. */
export type Label = Line & Point;

export function fontOf({ size, weight, family, italic }: TextStyle): string {
  return `${italic ? "italic " : ""}${weight} ${size}px ${family}`;
}

const widths = new Map<string, number>();
let measuring: CanvasRenderingContext2D | undefined;

export function widthOf({ text, style }: Line): number {
  const key = `${style.size} ${style.weight} ${style.italic} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    measuring ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    measuring.font = fontOf(style);
    width = measuring.measureText(text).width;
    if (widths.size > 20_000) widths.clear();
    widths.set(key, width);
  }
  return width;
}

export function shortened({ text, style }: Line): Line {
  const letters = [...text.replace(/[\s\p{Cc}]+/gu, " ")];
  return {
    text:
      letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT - 1).join("")}…` : letters.join(""),
    style,
  };
}

export class LabelPlacer {
  readonly labels: Label[] = [];
  readonly #taken: Box[];
  readonly #dots: Box[] = [];
  readonly #columns: number;
  readonly #written: Uint8Array;

  constructor(
    readonly bounds: Box,
    covered: Box[],
  ) {
    this.#taken = [...covered];
    this.#columns = Math.ceil((bounds.x + bounds.width) / CELL);
    this.#written = new Uint8Array(this.#columns * Math.ceil((bounds.y + bounds.height) / CELL));
  }

  /** Whether a place lies behind a label. */
  isWritten(x: number, y: number): boolean {
    const column = (x / CELL) | 0;
    const cell = ((y / CELL) | 0) * this.#columns + column;
    return (
      x > 0 && y > 0 && column < this.#columns && cell < this.#written.length && this.#written[cell] === 1
    );
  }

  /** Keeps labels off a dot. */
  avoid({ x, y }: Point, radius: number): void {
    this.#dots.push({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /** Next to a dot, on the first side that is free. */
  beside(dot: Point, radius: number, line: Line, { overDots = false } = {}): boolean {
    const gap = radius + 0.5;
    return this.#place([line], overDots ? [] : this.#dots, (width, height) => {
      const [across, down, slide] = [gap + width / 2, gap + height / 2, width / 2 - gap];
      return [
        { x: dot.x + across, y: dot.y },
        { x: dot.x - across, y: dot.y },
        ...[0, slide, -slide].flatMap((by) => [-down, down].map((up) => ({ x: dot.x + by, y: dot.y + up }))),
      ];
    });
  }

  /** Over a place, or up to `rings` steps away from it. */
  around(place: Point, lines: Line[], rings: number): boolean {
    const DIRECTIONS = [-2, 2, 0, 4, -1, -3, 1, 3].map((eighth) => (eighth * Math.PI) / 4);
    const ring = (step: number): Point[] =>
      DIRECTIONS.map((angle) => ({
        x: place.x + 20 * step * Math.cos(angle),
        y: place.y + 14 * step * Math.sin(angle),
      }));
    return this.#place(lines, this.#dots, () => [
      place,
      ...Array.from({ length: rings }, (_, step) => ring(step + 1)).flat(),
    ]);
  }

  #place(full: Line[], avoided: Box[], centres: (width: number, height: number) => Point[]): boolean {
    const lines = full.filter(({ text }) => text).map(shortened);
    const width = Math.max(0, ...lines.map(widthOf)) + 2 * GAP;
    const height = lines.reduce((sum, { style }) => sum + style.size * LINE_HEIGHT, 2 * GAP);
    const boxes = centres(width, height).map(({ x, y }) => ({
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
    }));
    const box = boxes.find(
      (candidate) => this.#isFree(candidate) && !avoided.some((dot) => overlap(candidate, dot)),
    );
    if (!box) return false;
    this.#taken.push(box);
    let top = box.y + GAP;
    for (const line of lines) {
      const label = { ...line, x: box.x + width / 2, y: top + (line.style.size * LINE_HEIGHT) / 2 };
      this.labels.push(label);
      this.#markWritten(label);
      top += line.style.size * LINE_HEIGHT;
    }
    return true;
  }

  #markWritten(label: Label): void {
    const cell = (value: number): number => Math.round(value / CELL);
    const [across, down] = [widthOf(label) / 2 + 1, (label.style.size * LINE_HEIGHT) / 2 + 1];
    for (let row = cell(label.y - down); row < cell(label.y + down); row++) {
      const start = row * this.#columns;
      this.#written.fill(1, start + cell(label.x - across), start + cell(label.x + across));
    }
  }

  #isFree(box: Box): boolean {
    const isOnScreen =
      holds(this.bounds, box) && holds(this.bounds, { x: box.x + box.width, y: box.y + box.height });
    return isOnScreen && !this.#taken.some((other) => overlap(box, other));
  }
}
