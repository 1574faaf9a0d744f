/** Any number of class colours, evenly bright to the eye because they are chosen in OKLCH. */
import { clamp, distance, type Point } from "./geometry";

/** The bytes of a pixel: red lowest, without alpha. */
export type Rgb = number;

export interface Tint {
  dot: Rgb;
  /** For a dot that should recede. */
  faint: Rgb;
  /** The same hue, readable as text. */
  ink: Rgb;
}

/** The golden angle keeps each new hue far from those before it. */
export function distinctTint(place: number, isDark: boolean): Tint {
  return hueTint(235 + place * 137.508, isDark, [0, 0.08, -0.07][place % 3]);
}

/** Evenly spaced hues for regions with these centres, dealt out so that neighbours lie far apart on the wheel. */
export function regionHues(centres: Point[]): number[] {
  const hues = centres.map((_, place) => (360 * (place + 0.5)) / centres.length);
  const pairs = centres.flatMap((one, a) =>
    centres.slice(0, a).map((other, b) => ({ a, b, nearness: 1 / (distance(one, other) ** 3 + 1e-9) })),
  );
  const likeness = (a: number, b: number): number =>
    (1 + Math.cos((((hues[a] ?? 0) - (hues[b] ?? 0)) * Math.PI) / 180)) ** 4;
  const confusion = (): number =>
    pairs.reduce((sum, { a, b, nearness }) => sum + nearness * likeness(a, b), 0);
  const swap = (a: number, b: number): void => {
    [hues[a], hues[b]] = [hues[b] ?? 0, hues[a] ?? 0];
  };
  for (let least = confusion(), before = Infinity; least < before; ) {
    before = least;
    for (const { a, b } of pairs) {
      swap(a, b);
      const now = confusion();
      if (now < least) least = now;
      else swap(a, b);
    }
  }
  return hues;
}

/** Among many regions, lightness sets apart those that are next to each other on the wheel. */
export function regionTints(centres: Point[], isDark: boolean): Tint[] {
  const count = centres.length;
  const lighter = (hue: number) => (count > 6 ? [-0.07, 0.06][Math.floor((hue * count) / 360) % 2] : 0);
  return regionHues(centres).map((hue) => hueTint(hue, isDark, lighter(hue)));
}

/** From violet at 0 to yellow at 1, ever lighter. */
export function orderedTint(share: number, isDark: boolean): Tint {
  return hueTint(300 - 210 * share, isDark, 0.3 * share - 0.17);
}

export function hueTint(hue: number, isDark: boolean, lighter = 0): Tint {
  // A dark yellow looks brown.
  const yellow = 0.05 * Math.cos(((hue - 95) * Math.PI) / 180);
  return {
    dot: oklch((isDark ? 0.72 : 0.65) + lighter + yellow, isDark ? 0.13 : 0.145, hue),
    faint: oklch((isDark ? 0.52 : 0.81) + lighter / 2 + yellow, 0.085, hue),
    ink: isDark ? oklch(0.92, 0.06, hue) : oklch(0.36, 0.09, hue),
  };
}

export function greyTint(isDark: boolean): Tint {
  const [dot, faint] = [oklch(isDark ? 0.52 : 0.75, 0.01, 230), oklch(isDark ? 0.4 : 0.86, 0.01, 230)];
  return { dot, faint, ink: oklch(isDark ? 0.93 : 0.28, 0.01, 230) };
}

export function hex(colour: Rgb): string {
  return `#${[0, 8, 16].map((shift) => ((colour >> shift) & 255).toString(16).padStart(2, "0")).join("")}`;
}

/** Björn Ottosson's Oklab, clipped to sRGB. */
function oklch(lightness: number, chroma: number, degrees: number): Rgb {
  const [a, b] = [chroma * Math.cos((degrees * Math.PI) / 180), chroma * Math.sin((degrees * Math.PI) / 180)];
  const long = (lightness + 0.3963 * a + 0.2158 * b) ** 3;
  const medium = (lightness - 0.1056 * a - 0.0639 * b) ** 3;
  const short = (lightness - 0.0895 * a - 1.2915 * b) ** 3;
  const byte = (linear: number): number => Math.round(255 * clamp(linear, 0, 1) ** (1 / 2.2));
  return (
    byte(4.0767 * long - 3.3077 * medium + 0.231 * short) |
    (byte(-1.2684 * long + 2.6098 * medium - 0.3413 * short) << 8) |
    (byte(-0.0042 * long - 0.7034 * medium + 1.7076 * short) << 16)
  );
}
