import type { ComponentChildren, JSX } from "preact";
import type { Walk } from "../../state/lesson";

interface Props {
  walk: Walk<unknown>;
  /** What the main button says before a step is taken, and after. */
  labels: [take: string, next: string];
  leap: { label: string; steps: number };
  /** What has just happened, or is about to. */
  children: ComponentChildren;
}

export function WalkControls({ walk, labels: [take, next], leap, children }: Props): JSX.Element {
  return (
    <div class="walk">
      <div class="row">
        <button type="button" class="primary" onClick={() => walk.move(1)}>
          {walk.isTaken ? next : take}
        </button>
        <button type="button" onClick={() => walk.move(-1)}>
          Undo
        </button>
        <button type="button" onClick={() => walk.skip(leap.steps)}>
          {leap.label}
        </button>
        <button type="button" class="quiet" onClick={() => walk.restart(walk.seed.value + 1)}>
          Another random start
        </button>
      </div>
      <p aria-live="polite">{children}</p>
    </div>
  );
}
