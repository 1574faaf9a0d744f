/** Verdicts and caveats in words, for the page and its downloads alike. */
import type { Caveat, Criterion, Shortlist } from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { percent } from "../../ui/format";

export const CRITERIA: Record<Criterion, string> = {
  subject: "Subject and wording",
  style: "Style",
  delta: "Cosine Delta",
};

export const CAVEAT_TITLES: Record<Caveat, string> = {
  noKnownWord: "No known word",
  tooShort: "Too short to tell",
  smallCorpus: "Too small a corpus to tell",
  untested: "Not tested on this corpus",
  foreign: "Unlike the corpus",
  inCorpus: "Already in the corpus",
};

export const CAVEAT_REASONS: Record<Caveat, string> = {
  noKnownWord:
    "None of this text's words is one that the corpus can be compared by, so nobody can be ranked.",
  tooShort: "The text is shorter than any that a verdict could be tested on. The list is a guess.",
  smallCorpus:
    "A verdict is tested by holding texts out, which takes at least eight whose authors wrote another. The list is a guess.",
  untested: "This project's match model gives no chances until it is trained again.",
  foreign:
    "Nearly all texts of the corpus are closer to the rest of it. These authors are only the least distant.",
  inCorpus:
    "The model learned from this text, or one nearly the same, so finding its authors proves nothing.",
};

const LIST = new Intl.ListFormat("en-GB");

export function headline({ verdict, candidates, contenders }: Shortlist): string {
  const names = candidates.slice(0, contenders).map(({ author }) => author.name);
  if (verdict === "named") return `${names[0]} fits clearly`;
  if (verdict === "none") return "None of these authors fits";
  if (names.length === 0) return "Cannot tell";
  const chances = candidates.slice(0, contenders).map(({ chance = 0 }) => chance);
  const rest = chances.reduce((left, chance) => left - chance, 1);
  const isOpen = names.length === 1 || rest >= Math.min(...chances);
  return `Unsure between ${LIST.format(isOpen ? [...names, "someone else"] : names)}`;
}

export function chanceText(chance: number): string {
  return chance < 0.005 ? "<1%" : chance > 0.99 ? ">99%" : percent(chance);
}

export function savedNumber(value: number | undefined): number | undefined {
  return value === undefined ? undefined : Number(value.toFixed(4));
}

/** What every download of an attribution carries. */
export function verdictColumns<Row>(by: Criterion, of: (row: Row) => Shortlist): Column<Row>[] {
  const caveat = (row: Row): string | undefined => {
    const { caveat } = of(row);
    return caveat && CAVEAT_TITLES[caveat];
  };
  return [
    { title: "Verdict", value: (row) => headline(of(row)), show: false },
    { title: "Caveat", value: caveat, show: false },
    { title: "Track record", value: (row) => of(row).trackRecord, show: false },
    { title: "Judged by", value: () => CRITERIA[by], show: false },
  ];
}
