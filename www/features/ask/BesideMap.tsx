import type { ComponentChildren, JSX } from "preact";
import type { AuthorLine } from "../../engine/types";
import { MiniMap } from "../../ui/map/MiniMap";

const PLACING_AUTHORS = 10;

interface Props {
  label: string;
  /** Best first. */
  near: { author: AuthorLine; score: number }[];
  children: ComponentChildren;
}

/** A list of authors, and beside it the place on the map that they point to. */
export function BesideMap({ label, near, children }: Props): JSX.Element {
  const best = near.slice(0, PLACING_AUTHORS).filter(({ score }) => score > 0);
  return (
    <div class="ask-beside">
      <div class="stack">{children}</div>
      <div class="ask-map">
        {best.length > 0 && (
          <MiniMap
            label={label}
            near={best.map(({ author, score }) => ({ author: author.id, weight: score }))}
          />
        )}
      </div>
    </div>
  );
}
