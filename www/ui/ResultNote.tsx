import type { JSX } from "preact";
import type { Shown } from "../engine/types";
import { attempt } from "../runtime/notices";

interface Props {
  shown: Shown<unknown>;
  /** Goes back to the last complete run. */
  onDiscard: () => Promise<unknown>;
}

/** What there is to say about a result that the project keeps. */
export function ResultNote({ shown: { isOutOfDate, hasEarlier }, onDiscard }: Props): JSX.Element {
  return (
    <>
      {isOutOfDate && (
        <p class="note warning">
          These results are out of date: the papers, names or settings have changed since.
        </p>
      )}
      {hasEarlier && (
        <p class="note row">
          This run was stopped. The last complete one is kept.
          <button type="button" class="small" onClick={() => attempt(onDiscard)}>
            Go back to it
          </button>
        </p>
      )}
    </>
  );
}
