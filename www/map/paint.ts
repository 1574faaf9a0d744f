/** Draws a frame on a canvas, and as files. */
import { hex } from "./colours";
import { DIAMOND_REACH, DotBuffer } from "./dots";
import type { Frame } from "./frame";
import { fontOf } from "./labels";

const HALO = 3.5;
const PNG_RATIO = 3;

/** All but the wash, on a clear ground. `buffer` has the canvas's size. */
export function paint(frame: Frame, canvas: HTMLCanvasElement, buffer: DotBuffer): void {
  const { theme, bounds } = frame.view;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const ratio = buffer.width / bounds.width;
  buffer.clear();
  frame.forEachDot((x, y, radius, colour, opacity, isWord) =>
    buffer.paint(x * ratio, y * ratio, radius * ratio, colour, opacity, isWord),
  );
  context.putImageData(buffer.image, 0, 0);

  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.strokeStyle = theme.text;
  for (const { from, bend, to, width, opacity } of frame.links) {
    Object.assign(context, { lineWidth: width, globalAlpha: opacity });
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo(bend.x, bend.y, to.x, to.y);
    context.stroke();
  }
  context.globalAlpha = 1;
  for (const { x, y, radius, fill, width } of frame.rings) {
    Object.assign(context, { lineWidth: width, fillStyle: fill });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: HALO });
  context.strokeStyle = `${theme.surface}e0`;
  for (const { text, style, x, y } of frame.labels()) {
    Object.assign(context, { font: fontOf(style), fillStyle: style.colour });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

export function toPng(frame: Frame, wash: HTMLCanvasElement): Promise<Blob | null> {
  const { bounds, theme } = frame.view;
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(bounds.width * PNG_RATIO);
  canvas.height = Math.round(bounds.height * PNG_RATIO);
  paint(frame, canvas, new DotBuffer(canvas.width, canvas.height));
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(context, { globalCompositeOperation: "destination-over", globalAlpha: frame.wash.opacity });
  context.drawImage(wash, frame.wash.x, frame.wash.y, frame.wash.width, frame.wash.height);
  Object.assign(context, { fillStyle: theme.surface, globalAlpha: 1 });
  context.fillRect(0, 0, bounds.width + 1, bounds.height + 1);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** Built as elements, so that no text can become markup. */
export function toSvg(frame: Frame, wash: HTMLCanvasElement): string {
  const { bounds, theme } = frame.view;
  const short = (value: number): number => Math.round(value * 100) / 100;
  const element = (name: string, attributes: Record<string, string | number>): Element => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) {
      made.setAttribute(key, String(typeof value === "number" ? short(value) : value));
    }
    return made;
  };
  const { width, height } = bounds;
  const svg = element("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  const add = (...made: Parameters<typeof element>): Element => svg.appendChild(element(...made));
  add("rect", { width, height, fill: theme.surface });
  add("image", { ...frame.wash, href: wash.toDataURL() });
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
  const halo = {
    stroke: theme.surface,
    "stroke-width": HALO,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  for (const { text, style, x, y } of frame.labels()) {
    const font = { "font-family": style.family, "font-size": style.size, "font-weight": style.weight };
    const look = { ...font, "font-style": style.italic ? "italic" : "normal", fill: style.colour, ...halo };
    const label = add("text", { x, y: y + 0.33 * style.size, "text-anchor": "middle", ...look });
    label.textContent = text.replace(/[\uFFFE\uFFFF]/g, "");
  }
  return new XMLSerializer().serializeToString(svg);
}
