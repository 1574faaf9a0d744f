import type { JSX } from "preact";
import { OtherSources } from "../features/corpus/OtherSources";
import { SyntheticSample } from "../features/lesson/SyntheticSample";
import { eraseKeptProject, hasKeptProject, openKeptProject } from "../runtime/files/browserCopy";
import { openFiles } from "../runtime/files/openFiles";
import { running } from "../runtime/work";
import { FileButton } from "../ui/FileButton";
import { openSample, samples } from "./samples";

const USES = [
  ["Explore", "A map of the authors, with each one’s words, topics and neighbours."],
  ["Ask", "Who could have written a text, what to read next, and whom to meet."],
  ["Audit", "Bylines that look wrong, and two people under one name."],
  ["Assign", "Reviewers for submissions, with conflicts and loads respected."],
];

export function Welcome(): JSX.Element {
  return (
    <main class="view">
      <div class="page welcome">
        <div class="stack">
          <h1>See who works on what</h1>
          <p class="lead">
            Add papers with their author lists, and Byline learns in seconds what each author writes about. It
            all happens in this tab: your files never leave your computer.
          </p>
        </div>
        {hasKeptProject.value && (
          <p class="note row">
            This browser keeps a project of yours.
            <button type="button" onClick={openKeptProject}>
              Open it
            </button>
            <button type="button" onClick={eraseKeptProject}>
              Erase it
            </button>
          </p>
        )}
        <div class="ways-in">
          <section class="drop-area stack" aria-labelledby="drop-title">
            <h2 id="drop-title">Drop your papers here</h2>
            <FileButton label="Add files" multiple primary onFiles={openFiles} />
            <p class="small muted">
              Exports from Scopus, Web of Science, PubMed, Zotero or OpenAlex; RIS, BibTeX, JSON or a
              spreadsheet; PDFs, Word files or texts; or a saved Byline project.
            </p>
          </section>
          <fieldset class="stack samples" disabled={running.value.length > 0}>
            <legend>Or try a sample</legend>
            {samples.value.map(({ title, description }, index) => (
              <button key={index} type="button" class="sample" onClick={() => openSample(index)}>
                <strong>{title}</strong>
                <span>{description}</span>
              </button>
            ))}
            <SyntheticSample />
          </fieldset>
        </div>
        <OtherSources />
        <dl class="uses">
          {USES.map(([title, text]) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd class="muted">{text}</dd>
            </div>
          ))}
        </dl>
      </div>
    </main>
  );
}
