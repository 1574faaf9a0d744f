/** The map as a figure: the frame, with a key and a caption below it. */
import { formatPose } from "../../ui/map/camera";
import { hex } from "../../ui/map/colours";
import { DIAMOND_REACH, DotBuffer } from "../../ui/map/dots";
import { Frame } from "../../ui/map/frame";
import { type Box, holds } from "../../ui/map/geometry";
import { type Label, shortened, widthOf } from "../../ui/map/labelPlacer";
import { dotsOf } from "../../ui/map/packing";
import { HALO, paint, paintLabels } from "../../ui/map/paint";
import type { View } from "../../ui/map/view";

const PNG_RATIO = 3;
const MARGIN = { x: 50, y: 20 };
const FOOT = { size: 12.5, row: 20, padding: 14 };

export interface Figure {
  frame: Frame;
  density: HTMLCanvasElement;
  /** The strip below the frame. */
  foot: Box;
  /** Those of the foot, and those in the places that controls cover on the screen. */
  moreLabels: Label[];
}

/** The whole map, without the room that the controls take. */
function wholeMap(view: View): { frame: Frame; uncovered: Label[] } {
  const { viewport } = view.camera;
  const [x, y] = [Math.round(Math.max(viewport.x - MARGIN.x, 0)), Math.round(viewport.y - MARGIN.y)];
  const width = Math.round(Math.min(viewport.x + viewport.width + MARGIN.x, view.bounds.width)) - x;
  const bounds = { x, y, width, height: Math.round(viewport.height) + 2 * MARGIN.y };
  return { frame: new Frame({ ...view, bounds, covered: [] }), uncovered: [] };
}

/** All of the screen with the labels that it has, and more where the controls lie. */
function partInView(view: View): { frame: Frame; uncovered: Label[] } {
  const frame = new Frame(view);
  const written = new Set(frame.labels.map(({ text }) => text));
  const isCovered = (label: Label): boolean =>
    view.covered.some((box) =>
      [-1, 1].every((side) =>
        holds(box, { x: label.x + (side * widthOf(label)) / 2, y: label.y + (side * label.style.size) / 2 }),
      ),
    );
  const all = new Frame({ ...view, covered: [] }).labels;
  return { frame, uncovered: all.filter((label) => isCovered(label) && !written.has(label.text)) };
}

export function figureOf(drawn: View, density: HTMLCanvasElement, caption: string): Figure {
  // A large map that moves shows only a sample of its dots.
  const view = { ...drawn, dots: dotsOf(drawn.picture, drawn.positions) };
  const { frame, uncovered } = (formatPose(view.camera.goal) === undefined ? wholeMap : partInView)(view);
  const { bounds } = frame.view;
  const { x, y, width } = bounds;
  const foot = { ...bounds, y: y + bounds.height, height: FOOT.row + FOOT.padding };

  const footLabels: Label[] = [];
  let left = x + FOOT.padding;
  const newRow = (): void => {
    left = x + FOOT.padding;
    foot.height += FOOT.row;
  };
  /** Keeps the pieces on one row. */
  const write = (...pieces: [text: string, colour: string][]): void => {
    const style = { size: FOOT.size, weight: 400, family: view.theme.font };
    const lines = pieces.map(([text, colour]) => shortened({ text, style: { ...style, colour } }));
    if (lines.reduce((right, line) => right + widthOf(line) + 4, left) > x + width) newRow();
    for (const line of lines) {
      footLabels.push({ ...line, x: left + widthOf(line) / 2, y: foot.y + foot.height - FOOT.row });
      left += widthOf(line) + 4;
    }
    left += 10;
  };
  for (const { name, tint } of view.picture.legend) write(["●", hex(tint.dot)], [name, view.theme.text]);
  newRow();
  for (const part of caption.split(" · ")) write([part, view.theme.muted]);
  return { frame, density, foot, moreLabels: [...uncovered, ...footLabels] };
}

export function toPng({ frame, density, foot, moreLabels }: Figure): Promise<Blob | null> {
  const { bounds, theme } = frame.view;
  const canvas = document.createElement("canvas");
  canvas.width = bounds.width * PNG_RATIO;
  canvas.height = (bounds.height + foot.height) * PNG_RATIO;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fill = ({ x, y, width, height }: Box): void => {
    Object.assign(context, { fillStyle: theme.surface, globalAlpha: 1 });
    context.fillRect(x, y, width, height);
  };
  paint(frame, context, new DotBuffer(canvas.width, bounds.height * PNG_RATIO));
  fill(foot);
  paintLabels(moreLabels, context, theme);
  Object.assign(context, {
    globalCompositeOperation: "destination-over",
    globalAlpha: frame.density.opacity,
  });
  context.drawImage(density, frame.density.x, frame.density.y, frame.density.width, frame.density.height);
  fill(bounds);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** Built as elements, so that no text can become markup. */
export function toSvg({ frame, density, foot, moreLabels }: Figure): string {
  const { bounds, theme } = frame.view;
  const short = (value: number): number => Math.round(value * 100) / 100;
  const element = (name: string, attributes: Record<string, string | number>): Element => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) {
      made.setAttribute(key, String(typeof value === "number" ? short(value) : value));
    }
    return made;
  };
  const { width } = bounds;
  const height = bounds.height + foot.height;
  const svg = element("svg", { width, height, viewBox: `${bounds.x} ${bounds.y} ${width} ${height}` });
  const add = (...made: Parameters<typeof element>): Element => svg.appendChild(element(...made));
  add("rect", { ...bounds, fill: theme.surface });
  add("image", { ...frame.density, href: density.toDataURL() });
  frame.forEachDot((x, y, radius, colour, opacity, isWord) => {
    const [fill, reach] = [hex(colour), short(radius * DIAMOND_REACH)];
    const diamond = `M${short(x - reach)} ${short(y)}l${reach} ${reach} ${reach} ${-reach} ${-reach} ${-reach}z`;
    if (isWord) add("path", { d: diamond, fill, opacity });
    else add("circle", { cx: x, cy: y, r: radius, fill, opacity });
  });
  for (const { from, bend, to, width, opacity } of frame.links) {
    const [start, control, end] = [from, bend, to].map(({ x, y }) => `${short(x)} ${short(y)}`);
    add("path", {
      d: `M${start}Q${control} ${end}`,
      fill: "none",
      stroke: theme.text,
      "stroke-width": width,
      opacity,
    });
  }
  for (const { x, y, radius, fill, width } of frame.rings) {
    add("circle", { cx: x, cy: y, r: radius, fill, stroke: theme.text, "stroke-width": width });
  }
  add("rect", { ...foot, fill: theme.surface });
  const halo = {
    stroke: theme.surface,
    "stroke-opacity": 0.7,
    "stroke-width": HALO,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  for (const { text, style, x, y } of [...frame.labels, ...moreLabels]) {
    const font = { "font-family": style.family, "font-size": style.size, "font-weight": style.weight };
    const look = { ...font, "font-style": style.italic ? "italic" : "normal", fill: style.colour, ...halo };
    const label = add("text", { x, y: y + 0.33 * style.size, "text-anchor": "middle", ...look });
    label.textContent = text.replace(/[\uFFFE\uFFFF\p{Cs}]/gu, "");
  }
  return new XMLSerializer().serializeToString(svg);
}
