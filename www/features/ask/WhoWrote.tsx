import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { AskedText, Criterion } from "../../engine/types";
import { type Destination, useDestinations } from "../../runtime/files/destinations";
import { FileButton } from "../../ui/FileButton";
import { Field, NumberField, SelectField } from "../../ui/fields";
import { HowAttributionWorks } from "./HowAttributionWorks";
import { ManyTexts } from "./ManyTexts";
import { NeedsIndex, NeedsStyles } from "./NeedsIndex";
import { OneText } from "./OneText";
import { askedFiles, askedText, chosenCriterion, criterion, pasted } from "./state";
import { CRITERIA } from "./verdicts";

const LAST_YEAR = 9999;
/** A shorter text is still being typed. */
const TYPED_LETTERS = 20;

function askAboutFiles(files: File[]): void {
  askedFiles.value = files;
}

const DESTINATIONS: Destination[] = [{ action: "ask who wrote them", take: askAboutFiles }];

/** Whether an edit leaves most of a text's start and end as they were. */
function isMostlyKept(old: string, text: string): boolean {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return 2 * (start + end) >= old.length;
}

export function WhoWrote(): JSX.Element {
  useDestinations(DESTINATIONS);
  const box = useRef<HTMLTextAreaElement>(null);
  const asked = askedText.value;
  const edit = (change: Partial<AskedText>): void => {
    askedText.value = { ...asked, ...change };
  };
  // A title and a year belong to the text that they came with, and must not sway the next.
  const type = (text: string): void => {
    const wasLong = asked.id !== "" || asked.text.length > TYPED_LETTERS;
    edit(wasLong && !isMostlyKept(asked.text, text) ? pasted(text) : { text });
  };
  const Prepared = criterion.value === "subject" ? NeedsIndex : NeedsStyles;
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
              onInput={(event) => type(event.currentTarget.value)}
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
            options={Object.entries(CRITERIA) as [Criterion, string][]}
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
      <Prepared>
        <OneText />
        <ManyTexts onOpen={open} />
      </Prepared>
      <HowAttributionWorks by={criterion.value} />
    </>
  );
}
