/** What follows the hand: the hovered point's card, the lasso's loop, and the choices made with them. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MapScene } from "../../engine/types";
import { navigate, selectedAuthor, selectedPaper } from "../../runtime/address";
import { group, selectGroup } from "../../runtime/mapScene";
import { counted } from "../../ui/format";
import type { Point } from "../../ui/map/geometry";
import type { Surface } from "../../ui/map/surface";
import { listen } from "./gestures";
import { selectedWord } from "./state";

interface Props {
  surface: Surface;
  scene: MapScene;
  isLassoing: boolean;
  onLassoed: () => void;
  onClick: (point: number) => void;
}

export function Pointing(props: Props): JSX.Element {
  const { surface, scene } = props;
  const [hovered, setHovered] = useState<number>();
  const [loop, setLoop] = useState<Point[]>([]);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const listening = new AbortController();
    const onPick = (point: number | undefined, withShift: boolean): void => {
      setHovered(undefined);
      if (point !== undefined) latest.current.onClick(point);
      pick(latest.current.scene, point, withShift);
    };
    const onGroup = (points: number[]): void => {
      const { keys } = latest.current.scene;
      const members = points.map((point) => keys[point] ?? 0);
      selectGroup(members.length > 0 ? { name: "Selected group", keys: members } : undefined);
      latest.current.onLassoed();
    };
    const isLassoing = (): boolean => latest.current.isLassoing;
    listen(
      surface,
      { isLassoing, hasSelection, onPick, onGroup, onHover: setHovered, onLoop: setLoop },
      listening.signal,
    );
    return () => listening.abort();
  }, [surface]);

  const { middle } = surface.camera;
  return (
    <>
      <svg class="map-overlay" aria-hidden="true">
        <polygon class="map-loop" points={loop.map(({ x, y }) => `${x},${y}`).join(" ")} />
        <path class="map-sight" d={`M${middle.x - 9} ${middle.y}h18m-9 -9v18`} />
      </svg>
      <div aria-live="polite">
        {hovered !== undefined && <HoverCard surface={surface} scene={scene} point={hovered} />}
      </div>
    </>
  );
}

function hasSelection(): boolean {
  return [selectedAuthor, selectedPaper, selectedWord, group].some(({ value }) => value !== undefined);
}

function pick({ authorIds, paperIds, facts }: MapScene, point: number | undefined, withShift: boolean): void {
  if (point === undefined)
    navigate({ author: undefined, paper: undefined, word: undefined, group: undefined });
  else if (paperIds.length > 0) navigate({ paper: paperIds[point] });
  else if (point >= authorIds.length) navigate({ word: facts.labels[point] });
  else if (withShift && selectedAuthor.value !== undefined) navigate({ compare: authorIds[point] });
  else navigate({ author: authorIds[point], paper: undefined });
}

function HoverCard({
  surface,
  scene,
  point,
}: Pick<Props, "surface" | "scene"> & { point: number }): JSX.Element | null {
  const { frame } = surface;
  const { facts } = scene;
  if (!frame || point >= scene.keys.length) return null;
  const { x, y } = frame.place(point);
  const { width, height } = frame.view.bounds;
  const papers = counted(scene.papers[point] ?? 0, "paper");
  return (
    <div
      class="map-hover"
      style={{ left: `${x}px`, top: `${y}px`, "--radius": `${frame.radius(point) + 3}px` }}
    >
      <div data-left={x > width / 2 || undefined} data-above={y > height - 110 || undefined}>
        <strong>{facts.labels[point]}</strong>
        {scene.paperIds.length === 0 && (
          <span>{point < scene.authorIds.length ? papers : `A word in ${papers}`}</span>
        )}
        <span>{facts.classNames[scene.classes[point] ?? 0]}</span>
      </div>
    </div>
  );
}
