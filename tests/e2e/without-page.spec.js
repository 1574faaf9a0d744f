/** Parts of the page's code whose rare cases a small corpus does not reach. */
import { expect, test } from "@playwright/test";
import { headline } from "../../www/features/ask/verdicts.ts";
import { dotsOf, NUMBERS_PER_DOT } from "../../www/ui/map/packing.ts";
import { trainingPicture } from "../../www/ui/map/picture.ts";

test("an unsure verdict adds someone else where that is as likely as a contender", () => {
  const unsure = (...chances) =>
    headline({
      verdict: "unsure",
      contenders: chances.length,
      candidates: chances.map((chance, place) => ({ chance, author: { name: "AB"[place] } })),
    });
  expect(unsure(0.5, 0.4)).toBe("Unsure between A and B");
  expect(unsure(0.5, 0.2)).toBe("Unsure between A, B and someone else");
  expect(unsure(0.7)).toBe("Unsure between A and someone else");
});

test("every point gets one dot, and a sample of them covers the same area", () => {
  const positions = new Float32Array(2400).map((_, place) => 1.2 * Math.sin(place * place));
  const picture = trainingPicture(positions, false);
  const column = (step, offset) =>
    dotsOf(picture, positions, step).shown.filter((_, place) => place % NUMBERS_PER_DOT === offset);
  expect(column(1, 0).toSorted()).toEqual(positions.filter((_, place) => place % 2 === 0).toSorted());
  const area = (step) => column(step, 2).reduce((sum, size) => sum + size * size, 0);
  expect(column(4, 0)).toHaveLength(300);
  expect(area(4)).toBeCloseTo(area(1));
});
