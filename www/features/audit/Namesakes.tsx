import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditOverview, NamesakesFinding, ShownGroup } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { counted } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { AuthorLinks, PaperLink } from "../../ui/links";
import { ShowMore } from "../../ui/ShowMore";
import { SplitDialog } from "../../ui/SplitDialog";
import { Audited } from "./Audited";
import { FindingCard } from "./FindingCard";

export function Namesakes(): JSX.Element {
  return (
    <>
      <Audited>{(overview) => <NamesakeList overview={overview} />}</Audited>
      <HowItWorks
        formula={`link(p, q) = chance that papers p and q are by one person
cut(A, B) = links across / all links of A + links across / all links of B`}
      >
        <p>
          Two papers under one name are linked by shared words, shared co-authors, co-authors’ co-authors and
          nearness in time. How much each counts is learned from your corpus. The papers are then divided
          where the cut is least (a spectral cut), and the score rises the cleaner that cut is.
        </p>
        <p>
          One person who changed subject and colleagues looks just like two. Compare first names, places or
          ORCID records before you split.
        </p>
      </HowItWorks>
    </>
  );
}

function NamesakeList({ overview: { namesJudged, namesakes } }: { overview: AuditOverview }): JSX.Element {
  const [count, setCount] = useState(10);
  const findings = useAnswer("namesakesFindings", [count], { keepPrevious: true }).value ?? [];
  return (
    <>
      <p class="muted">
        Judged: {counted(namesJudged, "name")}. A name with fewer than four papers cannot be.
      </p>
      {namesakes.all === 0 && namesJudged > 0 && <p class="note">No name looks like two people.</p>}
      <ol class="plain stack" aria-label="Possible namesakes">
        {findings.map((finding) => (
          <NamesakesCard key={finding.head.number} finding={finding} />
        ))}
      </ol>
      <ShowMore shown={count} all={namesakes.all} onShow={setCount} />
    </>
  );
}

function NamesakesCard({ finding: { head, author, groups } }: { finding: NamesakesFinding }): JSX.Element {
  const [isAdjusting, setAdjusting] = useState(false);
  const [kept, apart] = groups;
  return (
    <FindingCard
      head={head}
      actions={
        <>
          <button
            type="button"
            onClick={() => attempt(() => change("acceptNamesakes", head.number, undefined))}
          >
            Accept: split the name
          </button>
          <button type="button" onClick={() => setAdjusting(true)}>
            Split differently…
          </button>
          {isAdjusting && (
            <SplitDialog
              author={author}
              proposed={apart.papers.map((paper) => paper.id)}
              onSplit={(papers) => change("acceptNamesakes", head.number, papers)}
              onClose={() => setAdjusting(false)}
            />
          )}
        </>
      }
    >
      <p>{head.reasons.join(" ")}</p>
      <div class="columns groups">
        <Group title="Keeps the name" group={kept} />
        <Group title="Would be a second person" group={apart} />
      </div>
    </FindingCard>
  );
}

function Group({
  title,
  group: { papers, words, coauthors },
}: {
  title: string;
  group: ShownGroup;
}): JSX.Element {
  const [count, setCount] = useState(4);
  return (
    <div class="stack">
      <h3>
        {title} <span class="muted small">{counted(papers.length, "paper")}</span>
      </h3>
      <ul class="plain words" aria-label="Words">
        {words.map((word) => (
          <li key={word} class="chip">
            {word}
          </li>
        ))}
      </ul>
      <p class="small">
        {coauthors.length > 0 ? (
          <>
            With <AuthorLinks authors={coauthors} />
          </>
        ) : (
          "No co-authors"
        )}
      </p>
      <ul class="small reasons" aria-label="Papers">
        {papers.slice(0, count).map((paper) => (
          <li key={paper.id}>
            <PaperLink paper={paper} /> <span class="muted">{paper.year}</span>
          </li>
        ))}
      </ul>
      <ShowMore shown={count} all={papers.length} onShow={setCount} />
    </div>
  );
}
