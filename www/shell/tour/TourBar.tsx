import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { attempt } from "../../runtime/notices";
import { endTour, isTourOffered, tourStop } from "./state";
import { goToStop, STOPS } from "./stops";

/** The offer of a tour, then its stops. It takes the keyboard only once it has been started. */
export function TourBar(): JSX.Element | null {
  const onward = useRef<HTMLButtonElement>(null);
  const number = tourStop.value ?? -1;
  const stop = STOPS[number];
  useEffect(() => {
    if (number === 0) onward.current?.focus();
  }, [number]);
  if (!stop && !isTourOffered.value) return null;

  const leave = (): void => {
    endTour();
    document.querySelector<HTMLElement>("header nav [aria-current]")?.focus();
  };
  const go = (to: number): void => void (STOPS[to] && attempt(() => goToStop(to)));
  const isLast = number === STOPS.length - 1;
  const keys: Record<string, () => void> = {
    Escape: leave,
    ArrowLeft: () => go(number - 1),
    ArrowRight: () => go(number + 1),
  };
  return (
    <aside class="guide" aria-label="Tour" onKeyDown={(event) => event.altKey || keys[event.key]?.()}>
      <p aria-live="polite">
        <strong>{stop ? `${number + 1} of ${STOPS.length}. ${stop.title}.` : "New here?"}</strong>{" "}
        {stop?.text ?? "See what Byline does, in about a minute."}
      </p>
      <div class="row">
        {number > 0 && (
          <button key="previous" type="button" class="small" onClick={() => go(number - 1)}>
            Previous
          </button>
        )}
        <button
          key="onward"
          ref={onward}
          type="button"
          class="small primary"
          onClick={isLast ? leave : () => go(number + 1)}
        >
          {isLast ? "Finish" : stop ? "Next" : "Take the tour"}
        </button>
        {!isLast && (
          <button key="skip" type="button" class="small quiet" onClick={leave}>
            Skip the tour
          </button>
        )}
      </div>
    </aside>
  );
}
