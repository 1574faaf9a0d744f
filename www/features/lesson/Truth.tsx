/** What the synthetic sample was generated from, beside what the models found in it. */
import type { JSX } from "preact";
import type { SubjectShare, Truth as TruthAnswer } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { hasCorpus } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { running } from "../../runtime/work";
import { Answered } from "../../ui/Answered";
import { DataTable } from "../../ui/DataTable";
import { counted, percent } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { AuthorLink, AuthorLinks, PaperLink } from "../../ui/links";
import { NeedsModel } from "../../ui/NeedsModel";
import { downloadSyntheticSample, openSyntheticSample } from "./state";

export function Truth(): JSX.Element {
  const isOpen = useAnswer("isSynthetic", []).value;
  const truth = useAnswer("truth", isOpen ? [] : undefined);
  return (
    <>
      <p>
        On real papers nobody knows the right answer. The synthetic sample is generated from known subjects
        and people, with two faults planted in it, so here the models can be marked.
      </p>
      {isOpen === false && (
        <p class="row">
          <button
            type="button"
            class="primary"
            disabled={!hasCorpus.value && running.value.length > 0}
            onClick={openSyntheticSample}
          >
            Open the synthetic sample
          </button>
          {hasCorpus.value && <span class="muted">It takes the place of the open project.</span>}
        </p>
      )}
      {isOpen && (
        <Answered asked={truth}>
          {(answer) => (
            <>
              <NeedsModel model="topics">
                <Subjects {...answer} />
              </NeedsModel>
              <Faults {...answer} />
              <People {...answer} />
            </>
          )}
        </Answered>
      )}
      <HowItWorks formula="overlap = Σ over words of min(true p(word), learned p(word))">
        <p>
          Each word of a paper picks one of its authors, one of that author’s two subjects, and a word of that
          subject. That is just what the topic model assumes, so it does better here than on any real text.
        </p>
        <p>
          A learned topic is listed under the subject that it overlaps most, and an author’s learned topics
          are added up by subject. No model reads the column “true subject”; the map can be coloured by it.
        </p>
        <p>
          <button type="button" class="small" onClick={downloadSyntheticSample}>
            Download the sample
          </button>
        </p>
      </HowItWorks>
    </>
  );
}

function Subjects({ subjects }: TruthAnswer): JSX.Element {
  const learned = subjects.flatMap((subject) => subject.found).length;
  return (
    <section class="card stack">
      <h2>Subjects</h2>
      <p>
        There are {subjects.length}, and the model looked for {learned}.{" "}
        {learned === subjects.length
          ? "An overlap of 100% would be the very same words in the very same proportions."
          : "Nobody tells it the right number. Change the number of topics in Settings, and watch the overlaps."}
      </p>
      <DataTable
        name="True subjects"
        rows={subjects}
        columns={[
          { title: "Subject", value: (subject) => subject.name },
          { title: "Its commonest words", value: (subject) => subject.words.join(", ") },
          {
            title: "Overlap with the learned topics",
            value: ({ found }) => found.map(({ name, overlap }) => `${name}: ${percent(overlap)}`).join("; "),
            show: ({ found }) =>
              found.length === 0
                ? "None: it shares a topic with another subject"
                : found.map(({ name, overlap }) => (
                    <div key={name}>
                      <strong>{percent(overlap)}</strong> with topic {name}
                    </div>
                  )),
          },
        ]}
      />
    </section>
  );
}

function Faults({ wrongByline, namesakes }: TruthAnswer): JSX.Element {
  return (
    <section class="card stack">
      <h2>Planted faults</h2>
      <p>
        One paper has another’s byline, and one name covers two people. Look for them in{" "}
        <a href={linkTo({ view: "audit", part: undefined })}>Audit</a> before you open the answers.
      </p>
      <details>
        <summary>The wrong byline</summary>
        <p>
          <PaperLink paper={wrongByline.paper} /> is mostly on {wrongByline.subject}. It is signed{" "}
          <AuthorLinks authors={wrongByline.paper.authors} />, but was written by{" "}
          {new Intl.ListFormat("en-GB").format(wrongByline.writers)}.
        </p>
      </details>
      <details>
        <summary>The namesakes</summary>
        <div class="columns">
          {namesakes.map(({ name, subject, papers }) => (
            <div key={subject}>
              <p>
                The {name} who works on {subject} wrote {counted(papers.length, "paper")}:
              </p>
              <ul class="small">
                {papers.map((paper) => (
                  <li key={paper.id}>
                    <PaperLink paper={paper} />
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </div>
      </details>
    </section>
  );
}

function mixture(shares: SubjectShare[]): string {
  return shares.map(({ subject, share }) => `${percent(share)} ${subject}`).join(", ");
}

function People({ people }: TruthAnswer): JSX.Element {
  return (
    <section class="card stack">
      <h2>People</h2>
      <p>Each has two subjects and writes with their team, now and then with a guest from another.</p>
      <DataTable
        name="True people"
        rows={people}
        pageSize={16}
        columns={[
          {
            title: "Person",
            value: (person) => person.name,
            show: ({ name, author }) => (author ? <AuthorLink author={author} /> : name),
          },
          { title: "True mixture", value: (person) => mixture(person.mixture) },
          { title: "Learned mixture", value: (person) => mixture(person.found) },
          { title: "True co-authors", value: (person) => person.teamMates.join(", ") },
        ]}
      />
    </section>
  );
}
