/** The columns that the lists of answers share. */
import type { ComponentChildren, JSX } from "preact";
import type { AuthorFit, AuthorLine, PaperLine, SuggestedPaper } from "../../engine/types";
import type { Column } from "../../ui/DataTable";
import { counted, percent } from "../../ui/format";
import { AuthorLink, PaperItem, PaperLink } from "../../ui/links";

interface Scale {
  title: string;
  format: (score: number) => string;
}

export const SIMILARITY: Scale = { title: "Similarity", format: (cosine) => cosine.toFixed(2) };

export const RANK: Column<unknown> = { title: "Rank", value: (_, place) => place + 1, numeric: true };

/** Says in a download whom its list is for. */
export function forColumn(name: string): Column<unknown> {
  return { title: "For", value: () => name, show: false };
}

/** A number with a bar that sets it against the best of its list. */
export function scoreColumn<Row>(scale: Scale, rows: Row[], score: (row: Row) => number): Column<Row> {
  const best = rows.reduce((highest, row) => Math.max(highest, score(row)), Number.MIN_VALUE);
  return {
    title: scale.title,
    numeric: true,
    value: (row) => Number(score(row).toPrecision(4)),
    show: (row) => (
      <>
        {scale.format(score(row))}
        <span class="ask-bar" style={{ "--filled": percent(Math.max(0, score(row)) / best) }} />
      </>
    ),
  };
}

export function Words({ words }: { words: string[] }): JSX.Element {
  return (
    <ul class="plain ask-words">
      {words.map((word) => (
        <li key={word} class="chip">
          {word}
        </li>
      ))}
    </ul>
  );
}

interface AuthorProps {
  author: AuthorLine;
  papers: PaperLine[];
  words?: string[];
  mark?: ComponentChildren;
}

/** An author, with the words and papers that put them in a list. */
export function AuthorWithReasons({ author, papers, words = [], mark }: AuthorProps): JSX.Element {
  return (
    <div class="ask-entry">
      <div>
        <strong>
          <AuthorLink author={author} />
        </strong>{" "}
        <span class="small muted">{counted(author.papers, "paper")}</span> {mark}
      </div>
      {words.length > 0 && <Words words={words} />}
      {papers.map((paper) => (
        <div key={paper.id} class="small muted">
          <PaperLink paper={paper} /> {paper.year !== undefined && `(${paper.year})`}
        </div>
      ))}
    </div>
  );
}

export function authorColumns<Row extends AuthorFit>(
  rows: Row[],
  scale: Scale,
  mark?: (row: Row) => ComponentChildren,
): Column<Row>[] {
  return [
    RANK,
    {
      title: "Author",
      value: (row) => row.author.name,
      show: (row) => <AuthorWithReasons {...row} mark={mark?.(row)} />,
    },
    scoreColumn(scale, rows, (row) => row.score),
    { title: "Words", value: (row) => row.words.join("; "), show: false },
    {
      title: "Nearest papers",
      value: (row) => row.papers.map((paper) => paper.title).join("; "),
      show: false,
    },
  ];
}

export function paperColumns(rows: SuggestedPaper[]): Column<SuggestedPaper>[] {
  return [
    RANK,
    { title: "Id", value: (row) => row.paper.sourceId, show: false },
    {
      title: "Paper",
      value: (row) => row.paper.title,
      show: (row) => (
        <div class="ask-entry">
          <PaperItem paper={row.paper} />
          <Words words={row.words} />
        </div>
      ),
    },
    {
      title: "Authors",
      value: (row) => row.paper.authors.map((author) => author.name).join("; "),
      show: false,
    },
    { title: "Year", value: (row) => row.paper.year, show: false },
    scoreColumn(SIMILARITY, rows, (row) => row.score),
    { title: "Words", value: (row) => row.words.join("; "), show: false },
  ];
}
