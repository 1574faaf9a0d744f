/** Turns mouse, touch and keys into moves of the camera and choices of points. */
import { type Camera, WHOLE_MAP } from "../../ui/map/camera";
import { distance, type Point } from "../../ui/map/geometry";
import type { Surface } from "../../ui/map/surface";

/** A press that travels less than this is a click. */
const CLICK_SLACK = 5;
/** A click that would change the selection waits this long, in case it is the first of a double click. */
const DOUBLE_CLICK_MS = 300;
const KEY_STEP = 40;
export const ZOOM_STEP = 1.6;

interface Listener {
  /** Whether dragging draws a loop even without Shift. */
  isLassoing(): boolean;
  hasSelection(): boolean;
  /** `undefined` for a click on nothing. */
  onPick(point: number | undefined, withShift: boolean): void;
  onHover(point: number | undefined): void;
  /** The loop so far; empty when it ends. */
  onLoop(loop: Point[]): void;
  onGroup(points: number[]): void;
}

/** Listens until the signal aborts. */
export function listen(surface: Surface, listener: Listener, signal: AbortSignal): void {
  const { canvas } = surface;
  const pointers = new Map<number, Point>();
  let travelled = 0;
  let lastClick = { time: -Infinity, place: { x: 0, y: 0 }, timer: 0 };
  signal.addEventListener("abort", () => clearTimeout(lastClick.timer));
  let loop: Point[] | undefined;

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const steer = (move: (camera: Camera) => void): void => {
    listener.onHover(undefined);
    surface.steer(move);
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, handle, { signal, passive: false });
  const release = (event: PointerEvent): void => {
    pointers.delete(event.pointerId);
    loop = undefined;
    listener.onLoop([]);
  };

  const click = (event: PointerEvent): void => {
    const place = placeOf(event);
    const point = surface.pointAt(place, event.pointerType === "touch" ? 20 : 8);
    const pick = (): void => listener.onPick(point, event.shiftKey);
    clearTimeout(lastClick.timer);
    lastClick = { time: event.timeStamp, place, timer: 0 };
    if (event.shiftKey || !listener.hasSelection()) pick();
    else lastClick.timer = window.setTimeout(pick, DOUBLE_CLICK_MS);
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    const isSecond =
      event.timeStamp - lastClick.time < DOUBLE_CLICK_MS &&
      distance(placeOf(event), lastClick.place) < CLICK_SLACK;
    if (isSecond) clearTimeout(lastClick.timer);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    const isAlone = pointers.size === 1;
    travelled = isAlone && !isSecond ? 0 : Infinity;
    loop = isAlone && (event.shiftKey || listener.isLassoing()) ? [placeOf(event)] : undefined;
  });

  on("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), placeOf(event)];
    if (!before) return listener.onHover(surface.pointAt(now, 8));
    const other = [...pointers.values()].find((place) => place !== before);
    pointers.set(event.pointerId, now);
    travelled += distance(before, now);
    if (loop) {
      loop = [...loop, now];
      return listener.onLoop(loop);
    }
    steer((camera) => {
      // Zooming about the resting finger and moving by the rest keeps the map under both.
      const factor = other ? Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1) : 1;
      const about = other ?? before;
      camera.zoomBy(factor, about, { glide: false });
      const slip = (axis: "x" | "y"): number =>
        (now[axis] - about[axis] - (before[axis] - about[axis]) * factor) / pointers.size;
      camera.pan({ x: slip("x"), y: slip("y") });
    });
  });

  on("pointerup", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (travelled < CLICK_SLACK) click(event);
    else if (loop) listener.onGroup(surface.pointsIn(loop));
    release(event);
  });
  on("pointercancel", release);
  on("pointerleave", () => listener.onHover(undefined));
  on("dblclick", (event) => steer((camera) => camera.zoomBy(ZOOM_STEP ** 2, placeOf(event))));

  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a slow wheel with Control held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002));
    steer((camera) => camera.zoomBy(factor, placeOf(event), { glide: !event.ctrlKey }));
  });

  const central = (): number | undefined => surface.pointAt(surface.camera.middle, Infinity);
  const pan = (x: number, y: number) => (event: KeyboardEvent) => {
    const step = event.shiftKey ? KEY_STEP / 8 : KEY_STEP;
    steer((camera) => camera.pan({ x: x * step, y: y * step }));
    // After the frame that the move has asked for.
    requestAnimationFrame(() => listener.onHover(central()));
  };
  const zoom = (factor: number) => () => steer((camera) => camera.zoomBy(factor));
  const keys: Record<string, (event: KeyboardEvent) => void> = {
    ArrowLeft: pan(1, 0),
    ArrowRight: pan(-1, 0),
    ArrowUp: pan(0, 1),
    ArrowDown: pan(0, -1),
    "+": zoom(ZOOM_STEP),
    "=": zoom(ZOOM_STEP),
    "-": zoom(1 / ZOOM_STEP),
    "0": () => steer((camera) => camera.goTo(WHOLE_MAP)),
    a: () => listener.onGroup(surface.pointsIn()),
    Enter: (event) => listener.onPick(central(), event.shiftKey),
    Escape: () => listener.onPick(undefined, false),
  };
  on("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  on("blur", () => listener.onHover(undefined));
}
