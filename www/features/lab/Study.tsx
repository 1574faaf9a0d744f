import type { JSX } from "preact";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Field } from "../../ui/fields";
import { HowItWorks } from "../../ui/HowItWorks";
import { ResultNote } from "../../ui/ResultNote";
import { ExperimentForm } from "./ExperimentForm";
import { Glossary, INTERVAL, METRICS } from "./metrics";
import { SplitAccount } from "./SplitAccount";
import { Lengths, TopWords, VarietyTable } from "./StudyResults";
import { lambdaValues, runStudy, STUDY_WORK } from "./state";

const VARIETY_TERMS = [
  {
    title: "Distinct words",
    meaning: "How many different words there are among the top 1, 5 or 10 of all authors’ lists together.",
  },
  {
    title: "Entropy",
    meaning: "How evenly those words are used, in nats: it is low when a few of them fill most lists.",
  },
];

export function Study(): JSX.Element {
  const kept = useAnswer("study", []).value;
  const last = kept?.result;
  return (
    <>
      <p>
        Left alone, the ranking model tends to give everyone the same few common words. The setting λc holds
        those words back. Train at several values to see what that does to the word lists, and what it costs
        in accuracy.
      </p>
      <ExperimentForm work={STUDY_WORK} action="Run the study" onRun={runStudy}>
        <Field label="Values of λc" hint="Up to eight, each from 0 to 100.">
          {(attributes) => (
            <input
              type="text"
              required
              {...attributes}
              value={lambdaValues.value}
              onInput={(event) => {
                lambdaValues.value = event.currentTarget.value;
              }}
            />
          )}
        </Field>
      </ExperimentForm>
      {kept && !STUDY_WORK.isRunning && (
        <ResultNote shown={kept} onDiscard={() => change("discardStoppedStudy")} />
      )}
      {last && (
        <>
          <div class="stack">
            <h2>Variety and accuracy</h2>
            <SplitAccount split={last.split} />
            <VarietyTable findings={last} />
          </div>
          <TopWords findings={last} />
          <Lengths findings={last} />
        </>
      )}
      <Glossary title="The measures" terms={[...VARIETY_TERMS, ...Object.values(METRICS), INTERVAL]} />
      <HowItWorks
        formula={`objective = mean loss + 10⁻⁵ · (‖A‖² + ‖W‖²) + λc · (1/V) · Σ_i C_i · ‖W_i‖²
entropy = −Σ_words p · ln p,  where p is a word’s share of all places in the lists`}
      >
        <p>
          An author’s top words are those whose vectors W have the highest dot product with the author’s
          vector A. A common word is in many training steps, so its vector grows long and tops every list.
        </p>
        <p>
          The last term charges each of the V words for its length, once for each of the C papers of a batch
          that hold it. A little of that lets rarer, more telling words through. Too much silences common
          words that did say something, and accuracy falls. All runs share the split and the seed.
        </p>
      </HowItWorks>
    </>
  );
}
