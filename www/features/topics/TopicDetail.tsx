import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TopicLine, TopicProfile } from "../../engine/types";
import { parameter } from "../../runtime/address";
import { downloadCsv } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { Chart } from "../../ui/Chart";
import { DataTable } from "../../ui/DataTable";
import { Field } from "../../ui/fields";
import { counted, percent, whole } from "../../ui/format";
import { AuthorLink, PaperItem } from "../../ui/links";
import { finePercent } from "../../ui/shares";
import { TermList } from "../../ui/TermList";

const TERMS = 12;

export function TopicDetail({ line }: { line: TopicLine }): JSX.Element {
  const profile = useAnswer("topicProfile", [line.topic]);
  const card = useRef<HTMLElement>(null);
  const chosen = parameter("topic");
  // On a narrow screen the card lies below the list.
  useEffect(() => {
    const isBelow = (card.current?.getBoundingClientRect().top ?? 0) > innerHeight / 2;
    if (chosen !== undefined && isBelow) card.current?.scrollIntoView();
  }, [chosen]);
  return (
    <section class="card stack" aria-label="Selected topic" ref={card}>
      <Heading key={line.topic} line={line} />
      <p class="muted">
        It leads {counted(line.papers, "paper")} and has {finePercent(line.share)} of the topics’ words.
        Coherence {line.coherence.toFixed(2)}: {inWords(line.coherence)}.
      </p>
      <Answered asked={useAnswer("describeTopic", [line.topic, TERMS])}>
        {(description) => <TermList title="Terms of its papers" description={description} />}
      </Answered>
      <Words topic={line.topic} />
      <Answered asked={profile}>{(value) => <Profile number={line.topic + 1} {...value} />}</Answered>
    </section>
  );
}

function inWords(coherence: number): string {
  if (coherence > 0.2) return "its words often come together";
  return coherence > 0.05
    ? "its words tend to come together"
    : "its words come together little more than by chance";
}

function Heading({ line }: { line: TopicLine }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  if (draft === undefined) {
    return (
      <div class="row apart">
        <h2>{line.displayName}</h2>
        <button type="button" class="quiet small" onClick={() => setDraft(line.givenName ?? "")}>
          Rename
        </button>
      </div>
    );
  }
  const save = (): void => {
    attempt(() => change("nameTopic", line.topic, draft).then(() => setDraft(undefined)));
  };
  return (
    <form class="row" onSubmit={save} onKeyDown={(event) => event.key === "Escape" && setDraft(undefined)}>
      <input
        type="text"
        aria-label={`Name of topic ${line.topic + 1}`}
        ref={(input) => input?.focus()}
        maxLength={80}
        placeholder="Empty for the name of its terms"
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <button type="submit" class="primary">
        Save name
      </button>
      <button type="button" onClick={() => setDraft(undefined)}>
        Cancel
      </button>
    </form>
  );
}

function Words({ topic }: { topic: number }): JSX.Element {
  const [lambda, setLambda] = useState(0.6);
  const words = useAnswer("topicWords", [topic, lambda], { keepPrevious: true }).value ?? [];
  const title = `Words of topic ${topic + 1}`;
  const bars = words.map(({ word, inTopic, overall }) => ({ label: word, value: inTopic, behind: overall }));
  const rows = words.map(({ word, inTopic, overall }) => [word, inTopic.toFixed(1), overall.toFixed(0)]);
  return (
    <>
      <Field label={`Order of words: 0 for the most specific, 1 for the commonest (${lambda.toFixed(2)})`}>
        {(attributes) => (
          <div class="row small muted relevance">
            Only here
            <input
              type="range"
              {...attributes}
              min={0}
              max={1}
              step={0.05}
              value={lambda}
              onInput={(event) => setLambda(event.currentTarget.valueAsNumber)}
            />
            Most frequent
          </div>
        )}
      </Field>
      <Chart title={title} chart={{ kind: "bars", bars, axis: "Uses in this topic (pale: in all topics)" }} />
      <p class="small muted word-twin">
        {words.map(({ word }) => word).join(", ")}{" "}
        <button
          type="button"
          class="quiet small"
          aria-label={`Download CSV: ${title}`}
          onClick={() => downloadCsv(title, [["word", "uses in topic", "uses in all"], ...rows])}
        >
          Download CSV
        </button>
      </p>
    </>
  );
}

function Profile({ number, authors, papers, years }: TopicProfile & { number: number }): JSX.Element {
  return (
    <>
      {years.length > 1 && (
        <Chart
          title={`Topic ${number} over the years`}
          height={200}
          chart={{
            kind: "plot",
            x: { label: "Year" },
            y: { label: "% of the year’s words" },
            series: [
              { name: "Share", mark: "columns", points: years.map(([year, share]) => [year, share * 100]) },
            ],
          }}
        />
      )}
      <DataTable
        name={`Authors of topic ${number}`}
        rows={authors}
        pageSize={8}
        columns={[
          {
            title: "Leading authors",
            value: ([author]) => author.name,
            show: ([author]) => <AuthorLink author={author} />,
          },
          {
            title: "Words in it",
            numeric: true,
            value: ([, words]) => Math.round(words),
            show: ([, words]) => whole(words),
          },
          {
            title: "Share of their work",
            numeric: true,
            value: ([, , share]) => share.toFixed(4),
            show: ([, , share]) => percent(share),
          },
        ]}
      />
      <DataTable
        name={`Papers of topic ${number}`}
        rows={papers}
        pageSize={6}
        columns={[
          { title: "Id", value: ([paper]) => paper.sourceId, show: false },
          {
            title: "Leading papers",
            value: ([paper]) => paper.title,
            show: ([paper]) => <PaperItem paper={paper} />,
          },
          {
            title: "Share of the paper",
            numeric: true,
            value: ([, share]) => share.toFixed(4),
            show: ([, share]) => percent(share),
          },
        ]}
      />
    </>
  );
}
