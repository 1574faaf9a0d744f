import type { JSX } from "preact";
import type { AuthorLine, NewPaper, ReadingList, SuggestedPaper } from "../../engine/types";
import { type Destination, useDestinations } from "../../runtime/files/destinations";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { FileButton } from "../../ui/FileButton";
import { counted } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { forColumn, paperColumns, RANK, SIMILARITY, scoreColumn, Words } from "./columns";
import { ForAuthor } from "./ForAuthor";
import { LongAnswer } from "./LongAnswer";
import { fileNames, readingFiles, readingInFiles } from "./state";

const SHOWN_AUTHORS = 4;

const DESTINATIONS: Destination[] = [{ action: "rank them for a reader", take: choose }];

function choose(files?: File[]): void {
  readingFiles.value = files;
}

export function WhatToRead(): JSX.Element {
  useDestinations(DESTINATIONS);
  return (
    <>
      <ForAuthor invitation="Choose an author to rank the corpus, or a file of new papers, by how close each is to their work.">
        {(reader) => <ReadingFor reader={reader} />}
      </ForAuthor>
      <HowItWorks
        formula={`profile = loyalty × Σ over the author's papers of their term weights
similarity = cosine of the profile and a paper's term weights`}
      >
        <p>
          An author's profile is the sum of their papers' words and word pairs. A term counts for more when it
          is rare, and when those who use it once tend to use it again (its loyalty), which sets subjects
          above turns of phrase.
        </p>
      </HowItWorks>
    </>
  );
}

function ReadingFor({ reader }: { reader: AuthorLine }): JSX.Element {
  const files = readingFiles.value;
  const asked = useAnswer("whatToRead", files ? undefined : [reader.id]);
  return (
    <div class="stack">
      <div class="row apart">
        <h2>Reading for {reader.name}</h2>
        <div class="row">
          {files && (
            <button type="button" class="quiet" onClick={() => choose()}>
              Back to the corpus
            </button>
          )}
          <FileButton label="Rank a file of new papers" multiple onFiles={choose} />
        </div>
      </div>
      <p class="small muted">
        Papers of {files ? fileNames(files) : "the corpus"} other than their own, with the words that they
        share. Similarity runs from 0 (no word in common) to 1.
      </p>
      {files ? (
        <LongAnswer question={readingInFiles} args={[reader.id, files]}>
          {(reading) => <NewPapers reader={reader.name} {...reading} />}
        </LongAnswer>
      ) : (
        <Answered asked={asked}>
          {(papers) => <PaperSuggestions reader={reader.name} papers={papers} />}
        </Answered>
      )}
    </div>
  );
}

export function PaperSuggestions({
  reader,
  papers,
}: {
  reader: string;
  papers: SuggestedPaper[];
}): JSX.Element {
  if (papers.length === 0) return <p class="note">No other paper shares a word with theirs.</p>;
  return (
    <DataTable
      name={`Papers to read for ${reader}`}
      rows={papers}
      pageSize={10}
      columns={[...paperColumns(papers), forColumn(reader)]}
    />
  );
}

function NewPapers({ reader, papers, ownPapers }: ReadingList & { reader: string }): JSX.Element {
  const columns: Column<NewPaper>[] = [
    RANK,
    { title: "Id", value: (row) => row.id, show: false },
    {
      title: "Paper",
      value: (row) => row.title,
      show: ({ id, title, year, authors, words }) => (
        <div class="ask-entry">
          <div>
            {title || id}
            <div class="small muted">
              {[year ?? [], authors.slice(0, SHOWN_AUTHORS)].flat().join(" · ")}
              {authors.length > SHOWN_AUTHORS && " and others"}
            </div>
          </div>
          <Words words={words} />
        </div>
      ),
    },
    { title: "Authors", value: (row) => row.authors.join("; "), show: false },
    { title: "Year", value: (row) => row.year, show: false },
    scoreColumn(SIMILARITY, papers, (row) => row.score),
    { title: "Words", value: (row) => row.words.join("; "), show: false },
    forColumn(reader),
  ];
  return (
    <>
      {ownPapers > 0 && <p class="small muted">Left out as their own: {counted(ownPapers, "paper")}.</p>}
      <DataTable name={`New papers to read for ${reader}`} rows={papers} pageSize={10} columns={columns} />
    </>
  );
}
