import "./map.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { group, selectGroup } from "../../runtime/mapScene";
import { isTrained } from "../../runtime/project";
import { rankingLive } from "../../runtime/training";
import { WHOLE_MAP } from "../../ui/map/camera";
import type { Box } from "../../ui/map/geometry";
import type { Layout } from "../../ui/map/surface";
import { useSurface } from "../../ui/map/useSurface";
import { NeedsModel } from "../../ui/NeedsModel";
import { Caption, describe } from "./Caption";
import { Pointing } from "./Pointing";
import { Sheet, type SheetName } from "./Sheet";
import { aloneGroup, followAloneGroup, selectedWord } from "./state";
import { Toolbar, ZoomButtons } from "./Toolbar";
import { useFraming } from "./useFraming";
import { useMarks } from "./useMarks";

/** From this width, the key has room beside the map. */
const WIDE = 980;

export function MapView(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const inTraining = rankingLive.value?.positions;
  const { surface, scene, picture } = useSurface(
    host,
    (bounds) => layoutIn(host.current, bounds),
    inTraining,
  );
  const marks = useMarks(scene);
  const isWide = useIsWide(host.current);
  const selection = selectedWord.value ?? group.value;
  // A sheet that is opened lies over the card of the selection at that time, which stays selected.
  const [opened, setOpened] = useState<{ name: SheetName | "none"; over: typeof selection }>();
  const [isLassoing, setLassoing] = useState(false);
  const onClick = useFraming(surface, scene, marks);
  const showsSelection = selection !== undefined && (opened?.over !== selection || opened.name === "none");
  const sheet = showsSelection ? "selection" : (opened?.name ?? (isWide ? "key" : "none"));

  useLayoutEffect(() => surface?.mark(marks), [surface, marks]);
  useEffect(followAloneGroup, [aloneGroup.value, Boolean(scene)]);
  // Controls may have come or gone, and the map keeps clear of them. In training, the next frame does that.
  useEffect(() => {
    if (!inTraining) surface?.redraw();
  });
  useEffect(() => {
    if (!inTraining) return;
    selectGroup(undefined, { replace: true });
    surface?.steer((camera) => camera.goTo(WHOLE_MAP));
  }, [surface, Boolean(inTraining)]);

  return (
    <div class="map" ref={host} data-lasso={isLassoing || undefined}>
      <h1 class="unseen">Map</h1>
      <canvas class="map-density" />
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass the arrow keys on */}
      <canvas
        class="map-dots"
        role="application"
        data-takes-focus
        tabIndex={0}
        aria-label={`Map of ${scene ? describe(scene) : "the authors, as it forms"}`}
        aria-description="Arrows move, plus and minus zoom, 0 fits all, Enter selects the point in the middle, A selects all in view."
      />
      {surface && scene && picture ? (
        <>
          <Toolbar
            scene={scene}
            sheet={sheet}
            onSheet={(name) => setOpened({ name, over: selection })}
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
          {inTraining || isTrained("ranking") ? (
            <span>
              {inTraining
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
    viewport: {
      x: left + margin.x,
      y: top + margin.y,
      width: width - left - 2 * margin.x,
      height: Math.max(bottom - top - 2 * margin.y, 40),
    },
    covered: boxes(".map-tools, .map-sheet, .map-zoom, .map-caption"),
  };
}
