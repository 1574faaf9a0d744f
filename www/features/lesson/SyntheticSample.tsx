/** The synthetic sample: its offer on the first screen, and its label once it is open. */
import type { JSX } from "preact";
import { linkTo } from "../../runtime/address";
import { useAnswer } from "../../runtime/useAnswer";
import { openSyntheticSample } from "./state";
import "./lesson.css";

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

export function SyntheticLabel(): JSX.Element | null {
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
