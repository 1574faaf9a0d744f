import type { JSX } from "preact";
import { isLoaded } from "../../engine/wasm";
import { linkTo } from "../../runtime/address";
import { hasCorpus } from "../../runtime/project";
import { Sections } from "../../ui/Sections";
import { GibbsLesson } from "./GibbsLesson";
import { RankingLesson } from "./RankingLesson";
import { Truth } from "./Truth";

export function LearnView({ onTour }: { onTour: () => void }): JSX.Element | null {
  if (!isLoaded.value) return null;
  return (
    <div class="learn">
      {hasCorpus.value ? (
        <button type="button" class="quiet corner" onClick={onTour}>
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
