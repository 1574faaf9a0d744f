/** What the shell shows of the classroom outside its own view. */
import type { JSX } from "preact";
import { useAnswer } from "../../state/answer";
import { openSyntheticSample } from "../../state/lesson";
import { hasCorpus } from "../../state/project";
import { linkTo } from "../../state/route";
import { TourBar } from "./TourBar";
import "./learn.css";

export function SyntheticSample(): JSX.Element {
  return (
    <>
      <button type="button" class="sample" onClick={openSyntheticSample}>
        <strong>Synthetic sample</strong>
        <span>Generated papers with known topics and two planted faults, to check the models against</span>
      </button>
      <a class="small" href={linkTo({ view: "learn", part: undefined })}>
        Or watch the models learn, one step at a time
      </a>
    </>
  );
}

/** Bars under the header. They take room of their own, so they never cover a control. */
export function Tour(): JSX.Element | null {
  return hasCorpus.value ? (
    <>
      <TourBar />
      <SyntheticLabel />
    </>
  ) : null;
}

function SyntheticLabel(): JSX.Element | null {
  if (!useAnswer("isSynthetic", []).value) return null;
  return (
    <aside class="guide small" aria-label="About this corpus">
      <p>
        <strong>Synthetic sample.</strong> These papers and people are invented.{" "}
        <a href={linkTo({ view: "learn", part: "truth" })}>See the truth</a>
      </p>
    </aside>
  );
}
