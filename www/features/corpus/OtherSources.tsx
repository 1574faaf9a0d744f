import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasCorpus } from "../../runtime/project";
import { AddressDialog } from "./AddressDialog";
import { FolderDialog } from "./FolderDialog";
import { importWorks } from "./importWorks";
import { OpenAlexDialog } from "./OpenAlexDialog";
import "./corpus.css";

const DIALOGS = [
  ["A folder of texts…", FolderDialog],
  ["OpenAlex…", OpenAlexDialog],
  ["A web address…", AddressDialog],
] as const;

/** Journals by ISSN, which unlike an OpenAlex id never changes. */
const EXAMPLES = [
  ["Scientometrics", "0138-9130"],
  ["Digital Scholarship in the Humanities", "2055-7671"],
  ["Computational Linguistics", "0891-2017"],
] as const;
const EXAMPLE_PAPERS = 1000;

export function OtherSources(): JSX.Element {
  const [open, setOpen] = useState<number>();
  const Open = open === undefined ? undefined : DIALOGS[open]?.[1];
  const fetchExample = (name: string, issn: string): Promise<void> =>
    importWorks({
      name,
      filter: `primary_location.source.issn:${issn}`,
      count: EXAMPLE_PAPERS,
      sort: "publication_date:desc",
    });
  return (
    <section class="stack" aria-label="Other sources">
      <div class="row">
        <span class="muted">{hasCorpus.value ? "Add papers from" : "Or take papers from"}</span>
        {DIALOGS.map(([title], place) => (
          <button key={title} type="button" onClick={() => setOpen(place)}>
            {title}
          </button>
        ))}
      </div>
      {!hasCorpus.value && (
        <div class="row small examples">
          <span class="muted">Fetch a journal’s newest papers from OpenAlex:</span>
          {EXAMPLES.map(([name, issn]) => (
            <button key={issn} type="button" class="quiet small" onClick={() => fetchExample(name, issn)}>
              {name}
            </button>
          ))}
        </div>
      )}
      {Open && <Open onClose={() => setOpen(undefined)} />}
    </section>
  );
}
