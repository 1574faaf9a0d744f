import type { ComponentChildren, JSX } from "preact";
import type { Stepper } from "./state";

interface Props {
  stepper: Stepper<unknown>;
  /** What the main button says before a step is taken, and after. */
  labels: [take: string, next: string];
  skip: { label: string; steps: number };
  /** What has just happened, or is about to. */
  children: ComponentChildren;
}

export function StepControls({ stepper, labels: [take, next], skip, children }: Props): JSX.Element {
  return (
    <div class="stepper">
      <div class="row">
        <button type="button" class="primary" onClick={() => stepper.move(1)}>
          {stepper.isTaken ? next : take}
        </button>
        <button type="button" onClick={() => stepper.move(-1)}>
          Undo
        </button>
        <button type="button" onClick={() => stepper.skip(skip.steps)}>
          {skip.label}
        </button>
        <button type="button" class="quiet" onClick={() => stepper.restart(stepper.seed.value + 1)}>
          Another random start
        </button>
      </div>
      <p aria-live="polite">{children}</p>
    </div>
  );
}
