import "./map.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { WHOLE_MAP } from "../../map/camera";
import type { Box } from "../../map/geometry";
import type { Layout } from "../../map/surface";
import { group } from "../../state/mapSelection";
import { isTrained } from "../../state/project";
import { rankingLive } from "../../state/training";
import { NeedsModel } from "../parts/NeedsModel";
import { Caption, describe } from "./Caption";
import { Pointing } from "./Pointing";
import { Sheet, type SheetName } from "./Sheet";
import { Toolbar, ZoomButtons } from "./Toolbar";
import { useFraming } from "./useFraming";
import { useMarks } from "./useMarks";
import { useSurface } from "./useSurface";

/** From this width, the key has room beside the map. */
const WIDE = 980;

export function MapView(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const forming = rankingLive.value?.positions;
  const { surface, scene, picture } = useSurface(host, (bounds) => layoutIn(host.current, bounds), forming);
  const marks = useMarks(scene);
  const isWide = useIsWide(host.current);
  const [opened, setOpened] = useState<SheetName | "none">();
  const [isLassoing, setLassoing] = useState(false);
  const onClick = useFraming(surface, scene, marks);
  const sheet = opened ?? (isWide ? "key" : "none");

  useLayoutEffect(() => surface?.mark(marks), [surface, marks]);
  // Controls may have come or gone, and the map keeps clear of them.
  useEffect(() => surface?.redraw());
  useEffect(() => {
    if (!forming) return;
    group.value = undefined;
    surface?.steer((camera) => camera.goTo(WHOLE_MAP));
  }, [surface, Boolean(forming)]);

  return (
    <div class="map" ref={host} data-lasso={isLassoing || undefined}>
      <h1 class="unseen">Map</h1>
      <canvas class="map-wash" />
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass the arrow keys on */}
      <canvas
        class="map-dots"
        role="application"
        tabIndex={0}
        aria-label={`Map of ${scene ? describe(scene) : "the authors, as it forms"}`}
        aria-description="Arrows move, plus and minus zoom, 0 fits all, Enter selects the point in the middle, A selects all in view."
      />
      {surface && scene && picture ? (
        <>
          <Toolbar
            scene={scene}
            sheet={sheet}
            onSheet={setOpened}
            isLassoing={isLassoing}
            onLasso={setLassoing}
          />
          <Sheet name={sheet} surface={surface} scene={scene} picture={picture} />
          <ZoomButtons surface={surface} />
          <Caption marks={marks} scene={scene} picture={picture} isLassoing={isLassoing} />
          <Pointing
            surface={surface}
            scene={scene}
            isLassoing={isLassoing}
            onLassoed={() => setLassoing(false)}
            onClick={onClick}
          />
        </>
      ) : (
        <div class="map-caption">
          {forming || isTrained("ranking") ? (
            <span>
              {forming
                ? "Each dot is an author. Those who use similar words draw together."
                : "Drawing the map…"}
            </span>
          ) : (
            <NeedsModel model="ranking">{null}</NeedsModel>
          )}
        </div>
      )}
    </div>
  );
}

function useIsWide(element: HTMLElement | null): boolean {
  const [isWide, setWide] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWide((element?.clientWidth ?? 0) >= WIDE));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return isWide;
}

/** The map fits between the toolbar and the caption, and beside a sheet that leaves it room. */
function layoutIn(host: HTMLElement | null, { width, height }: Box): Layout {
  const boxes = (selector: string): Box[] =>
    [...(host?.querySelectorAll<HTMLElement>(selector) ?? [])].map((element) => ({
      x: element.offsetLeft,
      y: element.offsetTop,
      width: element.offsetWidth,
      height: element.offsetHeight,
    }));
  const [sheet] = boxes(".map-sheet");
  const left = sheet && sheet.width < width / 2 ? sheet.x + sheet.width : 0;
  const bottom = sheet && sheet.y > height / 3 ? sheet.y : height - 34;
  const top = Math.max(44, ...boxes(".map-tools").map((tools) => tools.y + tools.height));
  const margin = { x: 0.05 * (width - left), y: 0.03 * height };
  return {
    stage: {
      x: left + margin.x,
      y: top + margin.y,
      width: width - left - 2 * margin.x,
      height: Math.max(bottom - top - 2 * margin.y, 40),
    },
    covered: boxes(".map-tools, .map-sheet, .map-zoom, .map-caption"),
  };
}
