import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { WordRow, WordState } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { TextField } from "../../ui/fields";
import { whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { StopLists } from "./StopLists";
import { keep, stop } from "./stopWords";

const MOST_LISTED = 5000;

const STATES: [WordState, string][] = [
  ["used", "In use"],
  ["stopped", "Stopped"],
  ["rare", "Too rare"],
];

export function VocabularySection(): JSX.Element {
  return (
    <>
      <p>
        The words that the models learn from. Stop those that say nothing about a subject here, such as
        “paper” or “results”, and then train again.
      </p>
      <div class="columns">
        <Words />
        <StopLists />
      </div>
      <HowItWorks formula="in use = not stopped, and in at least the fewest papers set under Settings">
        <p>
          A word is a run of letters and digits in lower case, with inner hyphens, so “t-SNE” and “3D” stay
          whole. Chinese characters give each pair of neighbours, and Japanese katakana whole words. Numbers,
          single letters and hiragana are stopped. Only papers with authors are counted.
        </p>
      </HowItWorks>
    </>
  );
}

function Words(): JSX.Element {
  const [state, setState] = useState<WordState>("used");
  const [query, setQuery] = useState("");
  const list = useAnswer("listWords", [state, query, MOST_LISTED], { keepPrevious: true });
  return (
    <section class="card stack">
      <h2>Words</h2>
      <div class="row">
        {STATES.map(([option, title]) => (
          <button key={option} type="button" aria-pressed={option === state} onClick={() => setState(option)}>
            {title} {list.value && <span class="small muted">{whole(list.value[option])}</span>}
          </button>
        ))}
      </div>
      <TextField label="Word contains" value={query} onChange={setQuery} />
      <Answered asked={list}>
        {({ rows, total }) => (
          <>
            {total > 0 ? (
              <DataTable name={`${state} words`} columns={columns(state)} rows={rows} />
            ) : (
              <p class="muted">No such word.</p>
            )}
            {total > rows.length && (
              <p class="small muted">
                These are the commonest {whole(rows.length)} of {whole(total)}.
              </p>
            )}
          </>
        )}
      </Answered>
    </section>
  );
}

function columns(state: WordState): Column<WordRow>[] {
  const [verb, act] = state === "stopped" ? ["Keep", keep] : ["Stop", (word: string) => stop([word])];
  return [
    { title: "Word", value: (row) => row.word },
    { title: "Papers", numeric: true, value: (row) => row.papers, show: (row) => whole(row.papers) },
    { title: "Uses", numeric: true, value: (row) => row.uses, show: (row) => whole(row.uses) },
    {
      title: "Change",
      numeric: true,
      show: ({ word }) => (
        <button
          type="button"
          class="quiet small"
          aria-label={`${verb} word “${word}”`}
          onClick={() => act(word)}
        >
          {verb}
        </button>
      ),
    },
  ];
}
