import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../../runtime/notices";
import { change, summary } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { TextField } from "../../ui/fields";
import { whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";

const MOST_LISTED = 5000;

export function TermsSection(): JSX.Element {
  return (
    <>
      <p>
        The words and phrases that describe people, regions and topics. A change here shows at once, with no
        new training.
      </p>
      <div class="columns">
        <Terms />
        <Corrections />
      </div>
      <HowItWorks formula="burstiness = (share of its papers that repeat a term − share expected by chance) / (1 − that)">
        <p>
          A paper about optimal transport says “optimal transport” again and again. A paper that says “we
          propose” seldom says it twice. Byline tells subjects from stock words by that difference, so it
          needs no list for your field. Plurals, hyphens and acronyms that the papers define count as one
          term, shown as authors most often write it.
        </p>
      </HowItWorks>
    </>
  );
}

function Terms(): JSX.Element {
  const [areSubjects, setAreSubjects] = useState(true);
  const [query, setQuery] = useState("");
  const list = useAnswer("listTerms", [areSubjects, query, MOST_LISTED], { keepPrevious: true });
  const [verb, edit] = areSubjects ? (["Stop", "stopTerm"] as const) : (["Keep", "keepTerm"] as const);
  const columns: Column<[string, number]>[] = [
    { title: "Term", value: ([term]) => term },
    { title: "Papers", numeric: true, value: ([, papers]) => papers, show: ([, papers]) => whole(papers) },
    {
      title: "Change",
      numeric: true,
      show: ([term]) => <TermButton verb={verb} term={term} onClick={() => change(edit, term)} />,
    },
  ];
  return (
    <section class="card stack">
      <h2>Terms</h2>
      <div class="row">
        <button type="button" aria-pressed={areSubjects} onClick={() => setAreSubjects(true)}>
          Subjects
        </button>
        <button type="button" aria-pressed={!areSubjects} onClick={() => setAreSubjects(false)}>
          Left out
        </button>
      </div>
      <TextField label="Term contains" value={query} onChange={setQuery} />
      <Answered asked={list}>
        {({ rows, total }) => (
          <>
            {total > 0 ? (
              <DataTable name="Terms" columns={columns} rows={rows} />
            ) : (
              <p class="muted">No such term.</p>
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

function Corrections(): JSX.Element {
  const [phrase, setPhrase] = useState("");
  const [from, setFrom] = useState("");
  const [into, setInto] = useState("");
  const { stopped = [], kept = [], merged = [] } = summary.value?.settings.terms ?? {};
  const decisions = [
    ...stopped.map((term) => ({ term, outcome: "is stopped" })),
    ...kept.map((term) => ({ term, outcome: "is kept" })),
    ...merged.map(([term, other]) => ({ term, outcome: `counts as “${other}”` })),
  ];
  return (
    <section class="card stack">
      <h2>Your corrections</h2>
      <form
        class="stack"
        onSubmit={() => attempt(() => change("keepTerm", phrase).then(() => setPhrase("")))}
      >
        <TextField label="A phrase that is missing" value={phrase} onChange={setPhrase} />
        <div class="row">
          <button type="submit" disabled={!phrase.trim()}>
            Keep it
          </button>
        </div>
      </form>
      <form
        class="stack"
        onSubmit={() => attempt(() => change("mergeTerms", from, into).then(() => setFrom("")))}
      >
        <TextField label="Count this term" value={from} onChange={setFrom} />
        <TextField label="As this one" value={into} onChange={setInto} />
        <div class="row">
          <button type="submit" disabled={!from.trim() || !into.trim()}>
            Merge them
          </button>
        </div>
      </form>
      <ul class="plain" aria-label="Corrected terms">
        {decisions.map(({ term, outcome }) => (
          <li key={`${term} ${outcome}`} class="row apart">
            <span>
              “{term}” {outcome}
            </span>
            <TermButton verb="Restore" term={term} onClick={() => change("restoreTerm", term)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function TermButton(props: { verb: string; term: string; onClick: () => Promise<unknown> }): JSX.Element {
  const { verb, term, onClick } = props;
  return (
    <button
      type="button"
      class="quiet small"
      aria-label={`${verb} term “${term}”`}
      onClick={() => attempt(onClick)}
    >
      {verb}
    </button>
  );
}
