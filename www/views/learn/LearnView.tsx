import type { JSX } from "preact";
import { attempt } from "../../state/notices";
import { hasCorpus } from "../../state/project";
import { linkTo } from "../../state/route";
import { Sections } from "../parts/Sections";
import { GibbsLesson } from "./GibbsLesson";
import { RankingLesson } from "./RankingLesson";
import { Truth } from "./Truth";
import { goToStop } from "./tourStops";

export function LearnView(): JSX.Element {
  return (
    <div class="learn">
      {hasCorpus.value ? (
        <button type="button" class="quiet corner" onClick={() => attempt(() => goToStop(0))}>
          Tour this corpus
        </button>
      ) : (
        <a class="button quiet corner" href={linkTo({ view: undefined, part: undefined })}>
          Back to the start
        </a>
      )}
      <Sections
        title="Learn"
        sections={[
          { id: "draw", title: "One Gibbs draw", View: GibbsLesson },
          { id: "step", title: "One ranking step", View: RankingLesson },
          { id: "truth", title: "Check against the truth", View: Truth },
        ]}
      />
    </div>
  );
}
