/** The verdict on one text, its candidates and the evidence. */
import type { JSX } from "preact";
import type { AskedText, Attribution, Candidate, Shortlist } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { percent } from "../../ui/format";
import { BesideMap } from "./BesideMap";
import { BySection } from "./BySection";
import { AuthorWithReasons, RANK } from "./columns";
import { askedText, criterion, retrainMatch, useSettled } from "./state";
import { TellingWords } from "./TellingWords";
import { CAVEAT_REASONS, CAVEAT_TITLES, chanceText, headline, savedNumber, verdictColumns } from "./verdicts";

export function OneText(): JSX.Element | null {
  const text = useSettled(askedText.value);
  const isEmpty = !(text.text + text.title).trim();
  const asked = useAnswer("whoWrote", isEmpty ? undefined : [text, criterion.value], { keepPrevious: true });
  return isEmpty ? null : (
    <Answered asked={asked}>{(answer) => <Answer text={text} answer={answer} />}</Answered>
  );
}

function Answer({ text, answer }: { text: AskedText; answer: Attribution }): JSX.Element {
  const { shortlist, criterion: by, tellingWords, sectionWords } = answer;
  const { candidates, verdict } = shortlist;
  const first = candidates[0]?.score ?? 0;
  // A text that fits nobody has no place among the authors, and their map is by subject.
  const placing = by === "subject" && verdict !== "none" ? candidates : [];
  return (
    <div class="stack">
      <VerdictCard {...shortlist} />
      {verdict !== "named" && sectionWords !== undefined && (
        <p class="muted">
          If several people wrote this text, its sections, further down, may each have a clear verdict.
        </p>
      )}
      {candidates.length > 0 && (
        <BesideMap
          label="This text"
          near={placing.map(({ author, score }) => ({ author, score: Math.exp(score - first) }))}
        >
          <DataTable
            name="Authors for the text"
            rows={candidates}
            pageSize={by === "subject" ? 10 : 5}
            columns={candidateColumns(answer)}
          />
        </BesideMap>
      )}
      {tellingWords.length > 0 && <TellingWords words={tellingWords} candidates={candidates} />}
      {sectionWords !== undefined && <BySection text={text} by={by} usualWords={sectionWords} />}
    </div>
  );
}

function VerdictCard(shortlist: Shortlist): JSX.Element {
  const { verdict, caveat, trackRecord } = shortlist;
  return (
    <section class="card stack ask-verdict" data-verdict={verdict} aria-label="Verdict" aria-live="polite">
      <h2>{headline(shortlist)}</h2>
      {caveat && (
        <p class="note warning">
          <strong>{CAVEAT_TITLES[caveat]}.</strong> {CAVEAT_REASONS[caveat]}{" "}
          {caveat === "untested" && (
            <button type="button" class="small" onClick={retrainMatch}>
              Train it again
            </button>
          )}
        </p>
      )}
      {trackRecord && <p>{trackRecord}</p>}
    </section>
  );
}

function candidateColumns({ shortlist, reasons, criterion: by }: Attribution): Column<Candidate>[] {
  const hasChances = shortlist.candidates[0]?.chance !== undefined;
  const bySubject: Column<Candidate>[] = [
    { title: "Words", value: (_, place) => reasons[place]?.words.join("; "), show: false },
    {
      title: "Nearest papers",
      value: (_, place) => reasons[place]?.papers.map((paper) => paper.title).join("; "),
      show: false,
    },
  ];
  const chance = ({ chance = 0 }: Candidate): JSX.Element => (
    <>
      {chanceText(chance)}
      <span class="ask-bar" style={{ "--filled": percent(chance) }} />
    </>
  );
  return [
    RANK,
    {
      title: "Author",
      value: (row) => row.author.name,
      show: (row, place) => <AuthorWithReasons papers={[]} {...reasons[place]} author={row.author} />,
    },
    { title: "Chance", numeric: true, value: (row) => savedNumber(row.chance), show: hasChances && chance },
    {
      title: by === "delta" ? "Cosine" : "Score",
      numeric: true,
      value: (row) => savedNumber(row.score),
      show: by === "delta" && ((row) => row.score.toFixed(2)),
    },
    ...verdictColumns<Candidate>(by, () => shortlist),
    ...(by === "subject" ? bySubject : []),
  ];
}
