import type { JSX } from "preact";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { HowItWorks } from "../../ui/HowItWorks";
import { ResultNote } from "../../ui/ResultNote";
import { Curves } from "./charts";
import { ExperimentForm } from "./ExperimentForm";
import { Results } from "./Results";
import { liveCurve } from "./state";
import "./outliers.css";

export function OutlierExperiment(): JSX.Element {
  const live = liveCurve.value;
  const kept = useAnswer("outlierExperiment", []).value;
  return (
    <>
      <p>
        Train a topic model on most papers, and see which of the others read least like their authors. Such a
        paper may have a wrong byline, a name shared by two people, or simply a new subject.
      </p>
      <ExperimentForm />
      {live && (
        <div class="card">
          <Curves
            title={`Perplexity while sampling (chain ${live.chain + 1} of ${live.chains})`}
            curve={live.curve}
          />
        </div>
      )}
      {kept && <ResultNote shown={kept} onDiscard={() => change("discardStoppedExperiment")} />}
      {kept && <Results outcome={kept.result} />}
      <HowItWorks
        formula={`log p_s = Σ_words log( (1/m) · Σ_authors Σ_t θ_s[a, t] · φ_s[t, word] )
perplexity = exp( −log( mean over chains s of p_s ) / n )`}
      >
        <p>
          Perplexity measures surprise. At 2,000, the model is as unsure of each of a paper’s n words as if it
          had to guess among 2,000 equally likely ones. It knows only the m authors, their topics θ and the
          topics’ words φ. Words that it never saw in training are skipped.
        </p>
        <p>
          Training papers score low, because the model has read them. So the threshold comes from validation
          papers, which it has not. At the 95th percentile, about one honest test paper in twenty is flagged
          as well: a flag is a reason to look, not a verdict.
        </p>
      </HowItWorks>
    </>
  );
}
