import type { JSX } from "preact";
import type { MapContent, MapScene } from "../../engine/types";
import { navigate } from "../../runtime/address";
import { summary } from "../../runtime/project";
import { WHOLE_MAP } from "../../ui/map/camera";
import type { Surface } from "../../ui/map/surface";
import { Choices } from "./Choices";
import { ZOOM_STEP } from "./gestures";
import type { SheetName } from "./Sheet";
import { mapAll } from "./state";
import { WordFinder } from "./WordSheet";

const CONTENTS: [MapContent, string][] = [
  ["authors", "Authors"],
  ["words", "Words"],
  ["both", "Both"],
  ["papers", "Papers"],
];
const SHEETS: [SheetName, string][] = [
  ["key", "Key"],
  ["options", "Options"],
  ["export", "Export"],
];

interface Props {
  scene: MapScene;
  sheet: SheetName | "selection" | "none";
  onSheet: (sheet: SheetName | "none") => void;
  isLassoing: boolean;
  onLasso: (isLassoing: boolean) => void;
}

export function Toolbar({ scene, sheet, onSheet, isLassoing, onLasso }: Props): JSX.Element {
  const { content } = scene.facts.options.choice;
  return (
    <div class="map-tools">
      <Choices
        label="Panels of the map"
        options={SHEETS}
        value={sheet}
        onPick={(name) => onSheet(name === sheet ? "none" : name)}
      />
      <Choices
        label="What the map shows"
        options={CONTENTS}
        value={content}
        onPick={(picked) => picked !== content && mapAll(picked)}
      />
      <button type="button" aria-pressed={isLassoing} onClick={() => onLasso(!isLassoing)}>
        Lasso
      </button>
      {summary.value?.criterion === "style" && (
        <button type="button" onClick={() => navigate({ view: "ask", part: "style" })}>
          Texts by style
        </button>
      )}
      <WordFinder />
    </div>
  );
}

export function ZoomButtons({ surface }: { surface: Surface }): JSX.Element {
  const buttons: [string, string, Parameters<Surface["steer"]>[0]][] = [
    ["Zoom in", "M3 8h10M8 3v10", (camera) => camera.zoomBy(ZOOM_STEP)],
    ["Zoom out", "M3 8h10", (camera) => camera.zoomBy(1 / ZOOM_STEP)],
    [
      "Fit the map",
      "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
      (camera) => camera.goTo(WHOLE_MAP),
    ],
  ];
  return (
    <div class="map-zoom">
      {buttons.map(([label, icon, move]) => (
        <button
          key={label}
          type="button"
          aria-label={label}
          title={label}
          onClick={() => surface.steer(move)}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}
