import type { JSX } from "preact";
import type { NewcomerProfile } from "../../engine/types";
import { type Destination, useDestinations } from "../../runtime/files/destinations";
import { downloadCsv } from "../../runtime/files/download";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { DataTable } from "../../ui/DataTable";
import { FileButton } from "../../ui/FileButton";
import { Field } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { BesideMap } from "./BesideMap";
import { authorColumns, SIMILARITY, Words } from "./columns";
import { NeedsIndex } from "./NeedsIndex";
import { newcomerFile, newcomerText, pasted, readNewcomer, useSettled } from "./state";
import { PaperSuggestions } from "./WhatToRead";

const FEWEST_KNOWN_WORDS = 20;

const DESTINATIONS: Destination[] = [{ action: "profile a newcomer", take: readNewcomer }];

export function Newcomer(): JSX.Element {
  useDestinations(DESTINATIONS);
  const file = newcomerFile.value;
  return (
    <>
      <div class="card stack">
        <Field
          label="The newcomer's papers"
          hint="They are not added to the corpus, and nothing is trained again."
        >
          {(attributes) => (
            <textarea
              {...attributes}
              rows={6}
              placeholder="Paste a few abstracts by someone who is not in the corpus, with an empty line between them."
              value={newcomerText.value}
              onInput={(event) => {
                newcomerText.value = event.currentTarget.value;
              }}
            />
          )}
        </Field>
        <div class="row">
          <FileButton label="Use a file of their papers" multiple onFiles={readNewcomer} />
          {file && (
            <>
              {counted(file.papers.length, "paper")} from {file.name}
              <button
                type="button"
                class="quiet small"
                onClick={() => {
                  newcomerFile.value = undefined;
                }}
              >
                Put away
              </button>
            </>
          )}
        </div>
      </div>
      <NeedsIndex>
        <Placed />
      </NeedsIndex>
      <HowItWorks
        formula={`profile = loyalty × Σ over the newcomer's papers of their term weights
similarity = cosine of the profile and an author's, or a paper's, term weights`}
      >
        <p>
          The newcomer's papers are weighed with what the corpus already knows of each word: how rare it is,
          and how loyal its users are. That gives a profile like any author's. Their place on the map is among
          the authors nearest to that profile.
        </p>
      </HowItWorks>
    </>
  );
}

function Placed(): JSX.Element | null {
  const typed = useSettled(newcomerText.value).split(/\n\s*\n/);
  const papers = [...typed.filter((text) => text.trim()).map(pasted), ...(newcomerFile.value?.papers ?? [])];
  const asked = useAnswer("newcomerProfile", papers.length > 0 ? [papers] : undefined, {
    keepPrevious: true,
  });
  return papers.length > 0 ? (
    <Answered asked={asked}>{(profile) => <Profile {...profile} />}</Answered>
  ) : null;
}

function Profile({
  words,
  authors,
  papers,
  knownWords,
  unknownWords,
  foreignPapers,
}: NewcomerProfile): JSX.Element {
  const saveWords = (): void =>
    downloadCsv("The newcomer's words", [["Rank", "Word"], ...words.map((word, place) => [place + 1, word])]);
  return (
    <>
      {foreignPapers > 0 && (
        <p class="note warning">Left out as unlike the corpus: {counted(foreignPapers, "paper")}.</p>
      )}
      {(knownWords < FEWEST_KNOWN_WORDS || knownWords < 2 * unknownWords) && (
        <p class="note warning">
          The corpus knows {whole(knownWords)} of their {counted(knownWords + unknownWords, "subject word")},
          so this profile is rough.
        </p>
      )}
      <div class="stack">
        <div class="row">
          <h2>Their words</h2>
          <button
            type="button"
            class="quiet small"
            aria-label="Download CSV: their words"
            onClick={saveWords}
          >
            Download CSV
          </button>
        </div>
        <Words words={words} />
      </div>
      <div class="stack">
        <h2>Nearest authors</h2>
        <BesideMap label="The newcomer" near={authors}>
          <p class="small muted">Similarity runs from 0 (no word in common) to 1.</p>
          <DataTable
            name="Authors near the newcomer"
            rows={authors}
            pageSize={5}
            columns={authorColumns(authors, SIMILARITY)}
          />
        </BesideMap>
      </div>
      <div class="stack">
        <h2>What they might read</h2>
        <PaperSuggestions reader="the newcomer" papers={papers} />
      </div>
    </>
  );
}
