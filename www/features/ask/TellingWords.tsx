import type { JSX } from "preact";
import type { Candidate, TellingWord } from "../../engine/types";
import { type Column, DataTable } from "../../ui/DataTable";

const MARKS = new Map([
  [",", "comma"],
  [".", "full stop"],
  [";", "semicolon"],
  [":", "colon"],
  ["!", "exclamation mark"],
  ["?", "question mark"],
  ["(", "bracket"],
  ["—", "dash"],
  ["…", "ellipsis"],
]);

interface Props {
  words: TellingWord[];
  candidates: Candidate[];
}

/** The words that set the leading candidates apart, with their rates. */
export function TellingWords({ words, candidates }: Props): JSX.Element {
  const names = candidates.slice(0, words[0]?.rates.length).map(({ author }) => author.name);
  const rateOf = (name: string, place: number): Column<TellingWord> => ({
    title: name,
    numeric: true,
    value: (row) => row.rates[place]?.toFixed(2),
    show: ({ rates, favours }) => {
      const rate = rates[place]?.toFixed(1);
      return favours === place ? <strong>{rate}</strong> : rate;
    },
  });
  const columns: Column<TellingWord>[] = [
    {
      title: "Word",
      value: ({ word }) => word,
      show: ({ word }) => (MARKS.has(word) ? <em>{MARKS.get(word)}</em> : word),
    },
    { title: "Uses in this text", value: (row) => row.count, show: false },
    {
      title: "This text",
      numeric: true,
      value: (row) => row.rate.toFixed(2),
      show: (row) => row.rate.toFixed(1),
    },
    ...names.map(rateOf),
    { title: "Speaks for", value: (row) => names[row.favours] },
  ];
  return (
    <div class="stack">
      <h2>Telling words</h2>
      <p class="small muted">
        Uses in 1,000 words. The leading candidates differ most surely in these. The verdict rests on many
        more.
      </p>
      <DataTable name="Telling words" rows={words} columns={columns} />
    </div>
  );
}
