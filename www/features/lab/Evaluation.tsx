import type { JSX } from "preact";
import type { Scorer, ScorerChoice } from "../../engine/types";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { CheckField, NumberField } from "../../ui/fields";
import { HowItWorks } from "../../ui/HowItWorks";
import { ResultNote } from "../../ui/ResultNote";
import { EvaluationResults } from "./EvaluationResults";
import { ExperimentForm } from "./ExperimentForm";
import { Glossary, INTERVAL, METRICS } from "./metrics";
import { SCORER_IDS, SCORERS } from "./scorers";
import { choice, EVALUATION_WORK, liveEvaluation, runEvaluation } from "./state";

const TRAINING = {
  title: "Training",
  meaning:
    "The time to train on one core, which is longer while other work runs. The two Author-Topic scorers share one model.",
};

export function Evaluation(): JSX.Element {
  const kept = useAnswer("evaluation", []).value;
  const live = EVALUATION_WORK.isRunning ? liveEvaluation.value : undefined;
  const last = live ?? kept?.result;
  return (
    <>
      <p>
        How well can authors be found in this corpus? Hide some papers, train each scorer on the rest, and see
        how high it ranks the hidden papers’ true authors. Your project’s own models stay as they are.
      </p>
      <ExperimentForm work={EVALUATION_WORK} action="Compare scorers" onRun={runEvaluation}>
        <ScorerFields />
      </ExperimentForm>
      {kept && !live && <ResultNote shown={kept} onDiscard={() => change("discardStoppedEvaluation")} />}
      {last?.split && <EvaluationResults split={last.split} results={last.rows} choice={last.choice} />}
      <div class="columns">
        <Glossary title="The measures" terms={[...Object.values(METRICS), INTERVAL, TRAINING]} />
        <Glossary title="The scorers" terms={Object.values(SCORERS)} />
      </div>
      <HowItWorks
        formula={`AUC = mean over papers of the share of (true author, other author) pairs in the right order
AP@K = mean over papers of  Σ over true authors at a rank r ≤ K of (true authors up to r) / r  ÷  min(m, K)`}
      >
        <p>
          Each scorer ranks every author for each measured paper, which has m true authors. Tied authors share
          their mean rank, and AP@K is the mean over their orders. The vocabulary and all weights come from
          the training papers alone, and passages of one document stay in one part, so that a hidden text is
          really new.
        </p>
        <p>
          The intervals come from drawing the measured documents 1,000 times with replacement. They leave out
          the luck of the split and of training: change the seed in the settings to see that. A high rank
          shows that a text fits an author’s topics, never that they wrote it.
        </p>
      </HowItWorks>
    </>
  );
}

function revise(changes: Partial<ScorerChoice>): void {
  choice.value = { ...choice.value, ...changes };
}

function ScorerFields(): JSX.Element {
  const { scorers, trees, withYears } = choice.value;
  const enter = (changed: Scorer, isIn: boolean): void =>
    revise({
      scorers: SCORER_IDS.filter((id) => (id === changed ? isIn : scorers.includes(id))),
    });
  return (
    <>
      <fieldset class="lab-scorers">
        <legend>Scorers</legend>
        <div class="row">
          {SCORER_IDS.map((id) => (
            <CheckField
              key={id}
              label={SCORERS[id].title}
              value={scorers.includes(id)}
              onChange={(isIn) => enter(id, isIn)}
            />
          ))}
        </div>
      </fieldset>
      <div class="lab-fields">
        <NumberField
          label="Trees in the forest"
          min={1}
          max={500}
          value={trees}
          onChange={(value) => revise({ trees: value ?? trees })}
        />
        <CheckField
          label="Give each paper’s year"
          hint="Only the match model reads it. Turn this off to compare on words alone."
          value={withYears}
          onChange={(value) => revise({ withYears: value })}
        />
      </div>
    </>
  );
}
