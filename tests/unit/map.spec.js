import { expect, test } from "@playwright/test";
import { Camera, formatPose, parsePose, WHOLE_MAP } from "../../www/ui/map/camera.ts";
import { LabelPlacer } from "../../www/ui/map/labelPlacer.ts";

const SCREEN = { x: 0, y: 0, width: 400, height: 200 };
const newCamera = () => Object.assign(new Camera(), { viewport: SCREEN });
const line = (text) => ({ text, style: { size: 10 } });
const context = { measureText: (text) => ({ width: 6 * [...text].length }) };
globalThis.document = { createElement: () => ({ getContext: () => context }) };

test("the place that is zoomed about stays still through the whole glide", () => {
  const [camera, point] = [newCamera(), { x: 0.5, y: -0.25 }];
  camera.zoomBy(4, camera.toScreen(point));
  while (camera.glide(0.3))
    expect(camera.toScreen(point)).toEqual({ x: expect.closeTo(250), y: expect.closeTo(75) });
  expect(camera.zoom).toBe(4);
});

test("the map follows the hand, but cannot be lost", () => {
  const camera = newCamera();
  camera.pan({ x: 25, y: -50 });
  expect(camera.toScreen({ x: 0, y: 0 })).toEqual({ x: 225, y: 50 });
  camera.goTo({ x: 99, y: -99, zoom: 0 });
  expect(camera.goal).toEqual({ x: 1.1, y: -1.1, zoom: 0.6 });
});

test("a pose survives the address, and nonsense gives the whole map", () => {
  expect(parsePose(formatPose({ x: -0.123456, y: 1, zoom: 1.6 }))).toEqual({ x: -0.1235, y: 1, zoom: 1.6 });
  expect(formatPose(WHOLE_MAP)).toBeUndefined();
  for (const text of [undefined, "1_2", "far_away", "0_0_Infinity"]) expect(parsePose(text)).toBe(WHOLE_MAP);
});

test("labels take the free sides of a dot, and then give up", () => {
  const placer = new LabelPlacer(SCREEN, []);
  const placed = Array.from({ length: 5 }, () => placer.beside({ x: 200, y: 100 }, 20, line("Ada")));
  expect(placed).toEqual([true, true, true, true, false]);
  const sides = placer.labels.map(({ x, y }) => [Math.sign(x - 200), Math.sign(y - 100)].join());
  expect(sides).toEqual(["1,0", "-1,0", "0,-1", "0,1"]);
  expect([placer.isWritten(230, 100), placer.isWritten(200, 100)]).toEqual([true, false]);
});

test("labels keep off edges, controls and dots, and long ones are cut", () => {
  const placer = new LabelPlacer(SCREEN, [{ x: 0, y: 0, width: 100, height: 100 }]);
  placer.avoid({ x: 200, y: 150 }, 3);
  const fits = (x, y) => placer.around({ x, y }, [line("Ada")], 0);
  expect([fits(399, 50), fits(50, 50), fits(200, 150), fits(200, 50)]).toEqual([false, false, false, true]);
  placer.around({ x: 200, y: 150 }, [line("𝒜".repeat(50))], 1);
  expect(placer.labels[1]).toMatchObject({ text: `${"𝒜".repeat(39)}…`, y: expect.closeTo(136) });
});
