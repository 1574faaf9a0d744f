import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { TopicLine, TopicList } from "../../engine/types";
import { numberParameter } from "../../runtime/address";
import { downloadCsv } from "../../runtime/files/download";
import { summary } from "../../runtime/project";
import { TRAINING_WORK, trainModel } from "../../runtime/training";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { SelectField } from "../../ui/fields";
import { counted, percent } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { NeedsModel } from "../../ui/NeedsModel";
import { finePercent, topicAddress } from "../../ui/shares";
import { FormerNames } from "./FormerNames";
import { downloadMixtures } from "./state";
import { TopicDetail } from "./TopicDetail";
import "./topics.css";

const ORDERS = {
  area: (a: TopicLine, b: TopicLine) => b.share - a.share,
  share: (a: TopicLine, b: TopicLine) => b.share - a.share,
  coherence: (a: TopicLine, b: TopicLine) => b.coherence - a.coherence,
  number: (a: TopicLine, b: TopicLine) => a.topic - b.topic,
};

export function TopicsView(): JSX.Element {
  return (
    <div class="page">
      <h1>Topics</h1>
      <NeedsModel model="topics">
        <FormerNames />
        <Topics />
      </NeedsModel>
      <HowItWorks
        formula={`P(author a, topic t) ∝ (n_wt + β) / (n_t + V·β) · (n_at + α) / (n_a + T·α)
relevance(w, t) = λ · log p(w | t) + (1 − λ) · log (p(w | t) / p(w))`}
      >
        <p>
          The Author-Topic model imagines that each word of a paper was written by one of its authors, who
          picked one of their topics and then a word of that topic. Gibbs sampling works backwards. It goes
          through all words again and again, and puts each down to an author and a topic, favouring topics
          that already have this word (n_wt) and that the author already uses (n_at).
        </p>
        <p>
          By default the sampler is guided. The papers’ terms first suggest up to three topics for each paper,
          and its words choose among those and a background of general vocabulary. A topic is named by the
          terms of the papers that it leads, and an area by its largest topics.
        </p>
        <p>
          Coherence says whether a topic’s ten likeliest words turn up in the same papers: 0 is no more than
          by chance, and 1 is always (normalised pointwise mutual information).
        </p>
      </HowItWorks>
    </div>
  );
}

function Topics(): JSX.Element {
  return <Answered asked={useAnswer("topicList", [])}>{(list) => <Browser list={list} />}</Answered>;
}

function Browser({ list }: { list: TopicList }): JSX.Element {
  const [order, setOrder] = useState<keyof typeof ORDERS>(list.areas.length > 0 ? "area" : "share");
  const [filter, setFilter] = useState("");
  const sorted = list.topics.toSorted(ORDERS[order]);
  const wanted = filter.trim().toLowerCase();
  const matching = sorted.filter((line) =>
    [...termsOf(line), ...describe(line)].join(" ").toLowerCase().includes(wanted),
  );
  const groups =
    order === "area" && list.areas.length > 0
      ? list.areas.map(({ name, topics }) => ({
          name,
          lines: matching.filter(({ topic }) => topics.includes(topic)),
        }))
      : [{ name: "", lines: matching }];
  const selected = list.topics[(numberParameter("topic") ?? 0) - 1] ?? sorted[0];
  const largest = Math.max(...list.topics.map((line) => line.share));
  return (
    <>
      <Training list={list} />
      <div class="topics">
        <div class="stack topic-picker">
          <div class="row">
            <label class="field">
              <span>Find a topic</span>
              <input
                type="text"
                placeholder="A word or a name"
                value={filter}
                onInput={(event) => setFilter(event.currentTarget.value)}
              />
            </label>
            <SelectField
              label="Order"
              value={order}
              onChange={setOrder}
              options={[
                ...(list.areas.length > 0 ? [["area", "By area"] as ["area", string]] : []),
                ["share", "Largest"],
                ["coherence", "Clearest"],
                ["number", "By number"],
              ]}
            />
          </div>
          <ul class="plain topic-list" aria-label="Topics">
            {groups.map(({ name, lines }) => (
              <Fragment key={name}>
                {name && lines.length > 0 && <AreaHeading name={name} lines={lines} />}
                {lines.map((line) => (
                  <li key={line.topic}>
                    <a href={topicAddress(line.topic)} aria-current={line === selected ? "true" : undefined}>
                      <strong>{line.displayName}</strong>
                      <span class="small number">{finePercent(line.share)}</span>
                      <span class="topic-size" style={{ width: `${(100 * line.share) / largest}%` }} />
                      <span class="small">{termsOf(line).join(", ")}</span>
                      <span class="small muted">{line.authors.map((author) => author.name).join(" · ")}</span>
                    </a>
                  </li>
                ))}
              </Fragment>
            ))}
            {matching.length === 0 && (
              <li class="muted">No topic has that among its first terms, words or authors.</li>
            )}
          </ul>
          {list.background && list.background.words.length > 0 && (
            <p class="small muted">
              {percent(list.background.share)} of all words are general vocabulary and belong to no topic:{" "}
              {list.background.words.join(", ")} and so on.
            </p>
          )}
          <Downloads list={list} />
          <p class="small muted">
            The topics come from {counted(list.sweeps.length, "chain")} of{" "}
            {counted(list.sweeps[0] ?? 0, "sweep")}.
          </p>
        </div>
        {selected && <TopicDetail line={selected} />}
      </div>
    </>
  );
}

function AreaHeading({ name, lines }: { name: string; lines: TopicLine[] }): JSX.Element {
  return (
    <li class="topic-area small">
      <span>{name}</span>
      <span class="number">{finePercent(lines.reduce((sum, line) => sum + line.share, 0))}</span>
    </li>
  );
}

function termsOf({ terms }: TopicLine): string[] {
  return terms.map(({ term }) => term);
}

function describe({ name, words, authors }: TopicLine): string[] {
  return [name, words.join(" "), authors.map((author) => author.name).join("; ")];
}

function Training({ list: { topics, isComplete } }: { list: TopicList }): JSX.Element {
  const isCurrent = !summary.value?.toTrain.includes("topics");
  const isRunning = TRAINING_WORK.topics.isRunning;
  return (
    <div class="row apart">
      <p class="muted">
        {counted(topics.length, "topic")}.{!isCurrent && " They were found before your last change."}
        {isCurrent && !isComplete && !isRunning && " Sampling was stopped early."}
      </p>
      <button type="button" disabled={isRunning} onClick={() => trainModel("topics", true)}>
        {!isCurrent ? "Find topics again" : isComplete || isRunning ? "Sample further" : "Continue sampling"}
      </button>
    </div>
  );
}

function Downloads({ list: { topics, areas } }: { list: TopicList }): JSX.Element {
  const saveTopics = (): void =>
    downloadCsv("Topics", [
      ["topic", "name", "words", "authors", "share", "coherence", "terms", "papers", "area"],
      ...topics.map((line) => [
        line.topic + 1,
        ...describe(line),
        line.share.toFixed(5),
        line.coherence.toFixed(3),
        termsOf(line).join("; "),
        line.papers,
        areas.find((area) => area.topics.includes(line.topic))?.name,
      ]),
    ]);
  return (
    <fieldset class="row topic-downloads">
      <legend class="small">Download as CSV</legend>
      <button type="button" class="small" onClick={saveTopics}>
        Topic list
      </button>
      <button type="button" class="small" onClick={() => downloadMixtures("authors")}>
        Authors’ mixtures
      </button>
      <button type="button" class="small" onClick={() => downloadMixtures("papers")}>
        Papers’ mixtures
      </button>
    </fieldset>
  );
}
