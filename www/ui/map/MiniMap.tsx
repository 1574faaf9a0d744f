import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box } from "./geometry";
import { NO_MARKS, pointOf } from "./picture";
import type { Layout } from "./surface";
import { useSurface } from "./useSurface";

interface Props {
  label: string;
  /** The best-fitting authors, best first, with positive weights. */
  near: { author: number; weight: number }[];
}

/** A small, still map that marks where a text or a newcomer would lie: in the main patch of the authors near it. */
export function MiniMap({ label, near }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const { surface, scene } = useSurface(host, layoutIn);
  const found = near.flatMap(({ author, weight }) => {
    const point = scene && pointOf(scene.authorIds, author);
    return point === undefined ? [] : [{ point, weight: Math.max(weight, 1e-6) }];
  });
  useLayoutEffect(() => {
    const marked = found.slice(0, 10);
    surface?.mark({
      ...NO_MARKS,
      near: marked.map(({ point }) => point),
      pin: { label, weights: marked.map(({ weight }) => weight) },
    });
  }, [surface, label, JSON.stringify(found)]);
  return (
    <div class="map mini" ref={host} hidden={!scene}>
      <canvas class="map-density" />
      <canvas class="map-dots" role="img" aria-label={`Map of the authors, marking the place of: ${label}`} />
      {found.length === 0 && (
        <p class="map-caption">None of the nearest authors is on the map as it is set now.</p>
      )}
    </div>
  );
}

function layoutIn({ width, height }: Box): Layout {
  return { viewport: { x: 24, y: 20, width: width - 48, height: height - 40 }, covered: [] };
}
