/** Draws a frame on a canvas. */
import type { DotBuffer } from "./dots";
import type { Frame } from "./frame";
import { fontOf, type Label } from "./labelPlacer";
import type { Theme } from "./view";

/** The width of the outline that sets text off from what is behind it. */
export const HALO = 3;

/** All but the density layer, on a clear ground. The buffer's size decides the resolution. */
export function paint(frame: Frame, context: CanvasRenderingContext2D, buffer: DotBuffer): void {
  const { theme, bounds } = frame.view;
  const ratio = buffer.width / bounds.width;
  buffer.clear();
  frame.forEachDot((x, y, radius, colour, opacity, isWord) =>
    buffer.paint((x - bounds.x) * ratio, (y - bounds.y) * ratio, radius * ratio, colour, opacity, isWord),
  );
  context.putImageData(buffer.image, 0, 0);

  context.setTransform(ratio, 0, 0, ratio, -bounds.x * ratio, -bounds.y * ratio);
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
  paintLabels(frame.labels, context, theme);
}

export function paintLabels(labels: Label[], context: CanvasRenderingContext2D, theme: Theme): void {
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: HALO });
  context.strokeStyle = `${theme.surface}b0`;
  for (const { text, style, x, y } of labels) {
    Object.assign(context, { font: fontOf(style), fillStyle: style.colour });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
