/** The ranking model on six tiny papers: a paper, its two negative samples, and the step that they cause. */
import type { JSX } from "preact";
import type { RankingState, RankingStep } from "../../engine/types";
import { HowItWorks } from "../../ui/HowItWorks";
import { StepControls } from "./StepControls";
import { rankingStepper } from "./state";
import { VectorPlane } from "./VectorPlane";

const STEPS = 30;

const FIGURES: [title: string, read: (state: RankingState) => number][] = [
  ["w · a, the true pair’s score", (state) => state.own.score],
  ["w′ · a, with the wrong words", (state) => state.rivals[0].score],
  ["w · a′, with the wrong authors", (state) => state.rivals[1].score],
  ["Loss 1 = max(0, 1 + w′·a − w·a)", (state) => state.losses[0]],
  ["Loss 2 = max(0, 1 + w·a′ − w·a)", (state) => state.losses[1]],
];

export function RankingLesson(): JSX.Element {
  const step = rankingStepper.step.value;
  const { done, isTaken } = rankingStepper;
  const means = [
    ["w", "own", "This paper’s words", step.paper.words.join(" ")],
    ["a", "own", "Its authors", step.paper.byline.join(", ")],
    ["w′", "rival", "Negative sample 1: another paper’s words", step.otherPaper.words.join(" ")],
    ["a′", "rival", "Negative sample 2: everyone else", step.otherAuthors.join(", ")],
  ];
  return (
    <>
      <p>
        The ranking model gives every word and author a vector. A paper’s words should score higher with its
        authors, by at least 1, than either of two wrong pairs does. Where they do not, a step moves the
        vectors.
      </p>
      <StepControls
        stepper={rankingStepper}
        labels={["Take the step", "Next paper"]}
        skip={{ label: `Run ${STEPS} steps`, steps: STEPS }}
      >
        <strong>Step {done + 1}.</strong> {isTaken ? outcome(step) : outlook(step)}
      </StepControls>
      <div class="columns">
        <VectorPlane step={step} isTaken={isTaken} />
        <section class="card stack">
          <h2>Four means</h2>
          <dl class="means">
            {means.map(([symbol, kind, title, members]) => (
              <div key={symbol}>
                <dt class={kind}>{symbol}</dt>
                <dd>
                  <span class="muted small">{title}</span> {members}
                </dd>
              </div>
            ))}
          </dl>
          <table aria-label="Scores and losses">
            <thead>
              <tr>
                <th scope="col">Scores and losses</th>
                <th scope="col" class="number">
                  Before
                </th>
                <th scope="col" class="number">
                  After
                </th>
              </tr>
            </thead>
            <tbody>
              {FIGURES.map(([title, read]) => (
                <tr key={title}>
                  <td>{title}</td>
                  <td class="number">{fixed(read(step.before))}</td>
                  <td class="number">{isTaken ? fixed(read(step.after)) : "?"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </div>
      <HowItWorks formula="loss = max(0, 1 + w′·a − w·a) + max(0, 1 + w·a′ − w·a)">
        <p>
          A score is a dot product: high for long arrows that point the same way, negative for opposite ones.
          While loss 1 is above zero, w moves along a, w′ moves against a, and a moves along w − w′. While
          loss 2 is, w moves along a − a′, a moves along w, and a′ moves against w. A mean moves by moving its
          members.
        </p>
        <p>
          A step takes a batch of papers, here two, and each is the other’s negative sample. So the second
          paper pulls on the vectors too. On a real corpus the same code takes batches of 16, vectors have 20
          numbers in place of two, and a penalty (λc) holds common words back.
        </p>
      </HowItWorks>
    </>
  );
}

function fixed(value: number): string {
  return value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
}

function loss({ losses }: RankingState): number {
  return losses[0] + losses[1];
}

function outlook({ before }: RankingStep): string {
  const unbeaten = before.losses.filter((part) => part > 0).length;
  const beaten = ["both negative samples", "only one negative sample", "neither negative sample"][unbeaten];
  return `The true pair beats ${beaten} by 1, so the loss is ${fixed(loss(before))}.`;
}

function outcome({ before, after }: RankingStep): string {
  if (loss(before) === 0) return "This paper had nothing to teach. Any move came from the other paper.";
  const change = `The loss went from ${fixed(loss(before))} to ${fixed(loss(after))}`;
  return loss(after) > loss(before) ? `${change}: the other paper pulled harder.` : `${change}.`;
}
