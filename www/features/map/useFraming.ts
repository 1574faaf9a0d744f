/** Points the camera at what is selected, and keeps its pose in the address. */
import { useEffect, useRef } from "preact/hooks";
import type { MapScene } from "../../engine/types";
import { navigate, parameter, selectedAuthor } from "../../runtime/address";
import { formatPose, parsePose, WHOLE_MAP } from "../../ui/map/camera";
import { type Marks, pointOf } from "../../ui/map/picture";
import type { Surface } from "../../ui/map/surface";
import { comparedAuthor, selectedWord } from "./state";

/** Browsers limit how often the address may change. */
const REST_MS = 300;

/** Returns a function that is told of a click on a point, which is in view already. */
export function useFraming(
  surface: Surface | undefined,
  scene: MapScene | undefined,
  marks: Marks,
): (point: number) => void {
  const at = parameter("at");
  const focus = scene ? focusOf(scene, marks) : [];
  const layout = scene && `${scene.facts.options.method} ${scene.keys.length}`;
  const seen = useRef<{ at?: string; focus?: string; layout?: string; clicked?: number }>({});

  useEffect(() => {
    if (!surface || !layout) return;
    const before = seen.current;
    seen.current = { at, focus: focus.join(), layout };
    const isRearranged = before.layout !== undefined && before.layout !== layout;
    const recalled = !isRearranged && at !== before.at && parsePose(at);
    if (isRearranged || recalled) surface.steer((camera) => camera.goTo(recalled || WHOLE_MAP));
    if (!isRearranged && before.focus === focus.join()) return;
    const isInView = focus.includes(before.clicked ?? -1) || (recalled && at && surface.isAimedAt(focus));
    surface.follow(isInView ? [] : focus);
  }, [surface, at, layout, focus.join()]);

  useEffect(() => {
    if (!surface || !layout) return;
    let timer: number | undefined;
    const record = (): void => {
      if (parameter("at") !== seen.current.at) return;
      seen.current.at = formatPose(surface.camera.goal);
      navigate({ at: seen.current.at }, { replace: true });
    };
    surface.onDraw = () => {
      clearTimeout(timer);
      timer = window.setTimeout(record, REST_MS);
    };
    return () => {
      clearTimeout(timer);
      surface.onDraw = undefined;
    };
  }, [surface, layout]);

  return (point) => {
    seen.current.clicked = point;
  };
}

/** A word that is not on the map is stood in for by its nearest points. */
function focusOf({ facts, authorIds, paperIds }: MapScene, marks: Marks): number[] {
  if (paperIds.length > 0) return marks.chosen;
  if (selectedWord.value !== undefined) {
    const word = facts.labels.indexOf(selectedWord.value, authorIds.length);
    return word >= 0 ? [word] : marks.near;
  }
  return [selectedAuthor.value, comparedAuthor.value].flatMap((id) =>
    id === undefined ? [] : (pointOf(authorIds, id) ?? []),
  );
}
