/** The topic model's sampler on six tiny papers: the tokens, their counts, and the chances of one draw. */
import type { JSX } from "preact";
import type { GibbsDraw, GibbsFactor, LabelledToken, TopicCounts } from "../../engine/types";
import { HowItWorks } from "../../ui/HowItWorks";
import { StepControls } from "./StepControls";
import { gibbsStepper } from "./state";

const SWEEPS = 10;

export function GibbsLesson(): JSX.Element {
  const draw = gibbsStepper.step.value;
  const { done, isTaken } = gibbsStepper;
  const { tokens, words, authors } = isTaken ? draw.after : draw.before;
  const token = tokens[draw.place] as LabelledToken;
  const drawn = isTaken ? token : undefined;
  const byline = draw.bylines[token.paper] ?? [];
  return (
    <>
      <p>
        The topic model puts every word down to one of its paper’s authors and to a topic. It starts at
        random, then redraws one word at a time, favouring what the other words suggest. Can it tell bees from
        chess?
      </p>
      <StepControls
        stepper={gibbsStepper}
        labels={["Draw", "Next word"]}
        skip={{ label: `Run ${SWEEPS} sweeps`, steps: SWEEPS * tokens.length }}
      >
        <strong>
          Sweep {Math.floor(done / tokens.length) + 1}, word {draw.place + 1} of {tokens.length}.
        </strong>{" "}
        {drawn
          ? `The draw gave “${token.word}” to ${drawn.author} and topic ${drawn.topic + 1}. Those two counts rise by one.`
          : `“${token.word}” is taken out of the counts. Who wrote it, and on which topic?`}
      </StepControls>
      <div class="gibbs">
        <section class="card stack">
          <h2>The papers</h2>
          <ol class="plain tiny-papers">
            {draw.bylines.map((names, paper) => (
              <li key={paper}>
                <span class="muted small">{names.join(" & ")}</span>
                {tokens
                  .filter((other) => other.paper === paper)
                  .map((other, place) => (
                    <Token key={place} token={other} isCurrent={other === token} isTaken={isTaken} />
                  ))}
              </li>
            ))}
          </ol>
        </section>
        <section class="card stack">
          <h2>The counts</h2>
          <div class="tallies">
            <Counts
              of="Word"
              rows={words}
              inPlay={[token.word]}
              raised={drawn && [drawn.word, drawn.topic]}
            />
            <Counts
              of="Author"
              rows={authors}
              inPlay={byline}
              raised={drawn && [drawn.author, drawn.topic]}
            />
          </div>
        </section>
        <Chances draw={draw} word={token.word} drawn={drawn} />
      </div>
      <HowItWorks
        formula={`P(author a, topic t) ∝ (n_wt + β) / (n_t + V·β) × (n_at + α) / (n_a + T·α)\nHere V = ${words.length} words, T = 2 topics, α = ${short(draw.alpha)}, β = ${short(draw.beta)}`}
      >
        <p>
          This is collapsed Gibbs sampling. Topic t has n_t words, and n_wt of them are this word. Author a
          has n_a words, and n_at of them are in this topic. α and β keep every choice possible. A sweep
          redraws every word once. The labels never settle for good, but they spend most of their time where
          they explain the papers well.
        </p>
        <p>
          On a real corpus Byline draws the topic and the author in turn, which is faster and has the same
          long-run distribution. By default it also keeps each paper to a few topics that its terms suggest.
        </p>
      </HowItWorks>
    </>
  );
}

function short(value: number): number {
  return Number(value.toFixed(2));
}

function Token(props: { token: LabelledToken; isCurrent: boolean; isTaken: boolean }): JSX.Element {
  const { word, author, topic } = props.token;
  const isOpen = props.isCurrent && !props.isTaken;
  return (
    <span class="tiny-token" data-topic={isOpen ? undefined : topic} aria-current={props.isCurrent}>
      {word} <small>{isOpen ? "?" : `${author} · ${topic + 1}`}</small>
    </span>
  );
}

interface CountsProps {
  of: string;
  rows: TopicCounts[];
  /** The rows that the draw reads. */
  inPlay: string[];
  raised?: [name: string, topic: number];
}

function Counts({ of, rows, inPlay, raised }: CountsProps): JSX.Element {
  const totals = [0, 1].map((topic) => rows.reduce((sum, row) => sum + (row.counts[topic] ?? 0), 0));
  return (
    <table class="tally" aria-label={`${of} counts`}>
      <thead>
        <tr>
          <th scope="col">{of}</th>
          {totals.map((_, topic) => (
            <th key={topic} scope="col" class="number" data-topic={topic}>
              Topic {topic + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows, { name: "all", counts: totals }].map(({ name, counts }) => (
          <tr key={name} class={inPlay.includes(name) ? "in-play" : undefined}>
            <th scope="row">{name}</th>
            {counts.map((count, topic) => (
              <td key={topic} class="number">
                {raised?.[0] === name && raised[1] === topic ? <mark>{count}</mark> : count}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Chances({
  draw,
  word,
  drawn,
}: {
  draw: GibbsDraw;
  word: string;
  drawn?: LabelledToken;
}): JSX.Element {
  return (
    <section class="card stack chances">
      <h2>The chances for “{word}”</h2>
      <table aria-label="Chances">
        <thead>
          <tr>
            <th scope="col">Choice</th>
            <th scope="col">How much the topic uses the word</th>
            <th scope="col">× how much the author uses the topic</th>
            <th scope="col">Scaled to 100%</th>
          </tr>
        </thead>
        <tbody>
          {draw.choices.map(({ author, topic, ofWord, ofAuthor, probability }) => {
            const isDrawn = drawn?.author === author && drawn.topic === topic;
            return (
              <tr key={`${author} ${topic}`} class={isDrawn ? "in-play" : undefined}>
                <th scope="row">
                  {author}, topic&nbsp;{topic + 1}
                </th>
                <Factor factor={ofWord} prior={draw.beta} outcomes={draw.before.words.length} />
                <Factor factor={ofAuthor} prior={draw.alpha} outcomes={2} />
                <td>
                  {(100 * probability).toFixed(1)}% {isDrawn && <mark>drawn</mark>}
                  <span class="chance" data-topic={topic} style={{ width: `${100 * probability}%` }} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function Factor(props: { factor: GibbsFactor; prior: number; outcomes: number }): JSX.Element {
  const { count, total, value } = props.factor;
  return (
    <td class="sum">
      <span>
        (<b>{count}</b> + {short(props.prior)}) /
      </span>{" "}
      <span>
        (<b>{total}</b> + {short(props.outcomes * props.prior)})
      </span>{" "}
      <span>= {value.toFixed(3)}</span>
    </td>
  );
}
