import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { AskedText, Attribution } from "../../engine/types";
import { type Destination, useDestinations } from "../../runtime/files/destinations";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { DataTable } from "../../ui/DataTable";
import { FileButton } from "../../ui/FileButton";
import { Field, NumberField, SelectField } from "../../ui/fields";
import { HowItWorks } from "../../ui/HowItWorks";
import { BesideMap } from "./BesideMap";
import { CAVEAT_TITLES, explain } from "./caveats";
import { authorColumns, SHARE_OF_FIT, SIMILARITY } from "./columns";
import { ManyTexts } from "./ManyTexts";
import { NeedsIndex } from "./NeedsIndex";
import { askedFiles, askedText, chosenCriterion, criterion, pasted, useSettled } from "./state";

const LAST_YEAR = 9999;

function askAboutFiles(files: File[]): void {
  askedFiles.value = files;
}

const DESTINATIONS: Destination[] = [{ action: "ask who wrote them", take: askAboutFiles }];

export function WhoWrote(): JSX.Element {
  useDestinations(DESTINATIONS);
  const box = useRef<HTMLTextAreaElement>(null);
  const asked = askedText.value;
  const edit = (change: Partial<AskedText>): void => {
    askedText.value = { ...asked, ...change };
  };
  const open = (text: AskedText): void => {
    askedText.value = text;
    box.current?.focus();
  };
  return (
    <>
      <div class="card stack">
        <Field label="Text">
          {(attributes) => (
            <textarea
              {...attributes}
              ref={box}
              rows={6}
              placeholder="Paste an abstract, a paragraph or a whole essay, or drop a file of many texts here."
              value={asked.text}
              onInput={(event) => edit({ text: event.currentTarget.value })}
            />
          )}
        </Field>
        <div class="row ask-controls">
          <Field label="Title">
            {(attributes) => (
              <input
                {...attributes}
                type="text"
                placeholder="optional"
                value={asked.title}
                onInput={(event) => edit({ title: event.currentTarget.value })}
              />
            )}
          </Field>
          <NumberField
            label="Year"
            placeholder="optional"
            min={-LAST_YEAR}
            max={LAST_YEAR}
            value={asked.year}
            onChange={(year) =>
              edit({ year: year && Math.abs(year) <= LAST_YEAR ? Math.round(year) : undefined })
            }
          />
          <SelectField
            label="Judge by"
            value={criterion.value}
            options={[
              ["subject", "Subject and wording"],
              ["style", "Style: the small words"],
            ]}
            onChange={(value) => {
              chosenCriterion.value = value;
            }}
          />
          <FileButton label="Rank a file of texts" multiple onFiles={askAboutFiles} />
          {(asked.text || asked.title) && (
            <button type="button" class="quiet" onClick={() => open(pasted(""))}>
              Clear
            </button>
          )}
        </div>
      </div>
      <NeedsIndex>
        <OneText />
        <ManyTexts onOpen={open} />
      </NeedsIndex>
      {criterion.value === "style" ? <HowStyleWorks /> : <HowMatchingWorks />}
    </>
  );
}

function OneText(): JSX.Element | null {
  const text = useSettled(askedText.value);
  const isEmpty = !(text.text + text.title).trim();
  const asked = useAnswer("whoWrote", isEmpty ? undefined : [text, criterion.value], { keepPrevious: true });
  return isEmpty ? null : <Answered asked={asked}>{(answer) => <Candidates {...answer} />}</Answered>;
}

function Candidates({ authors, caveat, criterion: by }: Attribution): JSX.Element {
  return (
    <div class="stack">
      <h2>Authors whom the text fits</h2>
      <div aria-live="polite">
        {caveat && (
          <p class="note warning">
            <strong>{CAVEAT_TITLES[caveat]}.</strong> {explain(caveat, by)}
          </p>
        )}
      </div>
      {authors.length > 0 && (
        <BesideMap label="This text" near={authors}>
          <p class="small muted">
            {by === "style"
              ? "Similarity runs from −1 (opposite habits) to 1 (the same). The words are those that both use more, or less, than the average author does."
              : "The shares of all the corpus's authors add up to 100%. Under each name are the words and papers nearest to the text."}{" "}
            A good fit does not show that someone wrote the text: its author may not be in the corpus at all.
          </p>
          <DataTable
            name="Authors for the text"
            rows={authors}
            pageSize={10}
            columns={authorColumns(authors, by === "style" ? SIMILARITY : SHARE_OF_FIT)}
          />
        </BesideMap>
      )}
    </div>
  );
}

function HowMatchingWorks(): JSX.Element {
  return (
    <HowItWorks
      formula={`weight of a term = count / (count + 0.6) × rarity
score(author) = w · clues + Σⱼ vⱼ · max(0, uⱼ · clues + bⱼ)
share of fit = exp(score) / Σ over all authors of exp(score)`}
    >
      <p>
        The match model compares the text's words and word pairs with every paper. From that it gathers clues
        about each author: how close their work is as a whole, how close their nearest papers are, whether
        they share rare terms or only the broad subject, how well their co-authors fit, and whether they were
        active in the text's year, if you give one.
      </p>
      <p>
        It learns how much each clue counts by rehearsing on your corpus: it sets papers aside and tries to
        find their authors. The Lab measures how often it is right.
      </p>
    </HowItWorks>
  );
}

function HowStyleWorks(): JSX.Element {
  return (
    <HowItWorks
      formula={`rate(word) = √(its share of the text)
z(word) = (its rate − the authors' mean rate) / its standard deviation over papers
similarity = cosine of the text's z and the mean z of the author's papers`}
    >
      <p>
        Writers choose their subject, but hardly notice how often they write “upon” or “while”. Cosine Delta
        looks only at the corpus's 200 commonest words, small words included, and asks whose habits lean the
        same way as the text's. It suits long texts with one author each, such as essays, speeches and novels.
      </p>
    </HowItWorks>
  );
}
