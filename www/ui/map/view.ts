/** What a frame is made from. */
import type { Camera } from "./camera";
import type { Box, Point } from "./geometry";
import type { Area, Marks, Picture } from "./picture";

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
  /** The points that pass the filter and those that do not, packed. */
  dots: { shown: Float32Array; filteredOut: Float32Array };
  /** Where an area's name goes, or the pin. */
  anchorOf(area: Area | Marks): Point;
}

export interface Ring extends Point {
  radius: number;
  fill: string;
  width: number;
}

/** What the choice of labels needs to know of a frame, whose members are described there. */
export interface Projection {
  view: View;
  rings: Ring[];
  pin?: Ring;
  outlined: number[];
  isSparse: boolean;
  inView(most?: number): number[];
  place(point: number): Point;
  radius(point: number): number;
  ring(point: number, isChosen: boolean): Ring;
}
