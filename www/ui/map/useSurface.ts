import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { MapScene } from "../../engine/types";
import { livePositions, scene, watchScene } from "../../runtime/mapScene";
import { isDark, palette } from "../theme";
import { type Box, unflipped } from "./geometry";
import { type Picture, pictureOf, trainingPicture } from "./picture";
import { type Layout, Surface } from "./surface";

export interface Shown {
  surface?: Surface;
  /** Both are missing while there is no model, or a new one is in training. */
  scene?: MapScene;
  picture?: Picture;
}

/**
 * Draws the map, as it is at any moment, on the two canvases inside `host`: the density layer, then the dots.
 * `inTraining` are the positions of a model in training, which take the scene's place.
 */
export function useSurface(
  host: RefObject<HTMLElement | null>,
  layoutIn: (bounds: Box) => Layout,
  inTraining?: Float32Array,
): Shown {
  const [surface, setSurface] = useState<Surface>();
  const [current, dark, theme] = [inTraining ? undefined : scene.value, isDark.value, palette.value];
  const picture = useMemo(() => current && pictureOf(current, dark), [current, dark]);

  const lastFrame = useRef<Float32Array | undefined>(undefined);

  useEffect(watchScene, []);

  useLayoutEffect(() => {
    const [density, dots] = host.current?.querySelectorAll("canvas") ?? [];
    const made = density && dots && new Surface(dots, density, layoutIn);
    setSurface(made);
    return () => made?.close();
  }, []);

  useLayoutEffect(() => {
    lastFrame.current = inTraining && unflipped(inTraining, lastFrame.current);
    if (lastFrame.current) surface?.show(trainingPicture(lastFrame.current, dark), lastFrame.current, theme);
    if (!current || !picture) return;
    return livePositions.subscribe((live) =>
      surface?.show(picture, live?.length === current.positions.length ? live : current.positions, theme),
    );
  }, [surface, picture, inTraining, theme]);

  return { surface, scene: current, picture };
}
