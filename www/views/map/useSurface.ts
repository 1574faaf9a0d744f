import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { MapScene } from "../../engine/types";
import { type Box, unflipped } from "../../map/geometry";
import { formingPicture, type Picture, pictureOf } from "../../map/picture";
import { type Layout, Surface } from "../../map/surface";
import { livePositions, scene, watchScene } from "../../state/layout";
import { isDark, palette } from "../../state/theme";

export interface Shown {
  surface?: Surface;
  /** Both are missing while there is no model, or a new one is forming. */
  scene?: MapScene;
  picture?: Picture;
}

/**
 * Draws the map, as it is at any moment, on the two canvases inside `host`: the wash, then the dots.
 * `forming` are the positions of a model in training, which take the scene's place.
 */
export function useSurface(
  host: RefObject<HTMLElement | null>,
  layoutIn: (bounds: Box) => Layout,
  forming?: Float32Array,
): Shown {
  const [surface, setSurface] = useState<Surface>();
  const [current, dark, theme] = [forming ? undefined : scene.value, isDark.value, palette.value];
  const picture = useMemo(() => current && pictureOf(current, dark), [current, dark]);

  const lastFrame = useRef<Float32Array | undefined>(undefined);

  useEffect(watchScene, []);

  useLayoutEffect(() => {
    const [wash, dots] = host.current?.querySelectorAll("canvas") ?? [];
    const made = wash && dots && new Surface(dots, wash, layoutIn);
    setSurface(made);
    return () => made?.close();
  }, []);

  useLayoutEffect(() => {
    lastFrame.current = forming && unflipped(forming, lastFrame.current);
    if (lastFrame.current) surface?.show(formingPicture(lastFrame.current, dark), lastFrame.current, theme);
    if (!current || !picture) return;
    return livePositions.subscribe((live) =>
      surface?.show(picture, live?.length === current.positions.length ? live : current.positions, theme),
    );
  }, [surface, picture, forming, theme]);

  return { surface, scene: current, picture };
}
