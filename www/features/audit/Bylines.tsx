import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditOverview, BylineFinding } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { AuthorLink, PaperItem, PaperLink } from "../../ui/links";
import { ShowMore } from "../../ui/ShowMore";
import { Audited } from "./Audited";
import { BylineDialog } from "./BylineDialog";
import { FindingCard } from "./FindingCard";

/** The audit examines no more names of a byline than this. */
const NAMES_SHOWN = 32;

export function Bylines(): JSX.Element {
  return (
    <>
      <Audited>{(overview) => <BylineList overview={overview} />}</Audited>
      <HowItWorks
        formula={`odds = r₁ · L(wrong byline) + r₂ · mean over authors of L(wrong co-author)
L = exp(weights · clues)        score = odds / (1 + odds)`}
      >
        <p>
          Each paper is compared with the <em>other</em> papers of its authors, so its own words never vouch
          for it. The clues are shared words (TF-IDF cosines), years, and who has signed with whom. Their
          weights are learned from your corpus, by forging wrong bylines and telling them from the real ones.
          L says how much more a byline looks like a forged one, and r how often each fault seems to occur
          here. Closer text or a shared co-author never raises a doubt. How often a doubt is right is
          estimated by a trial with new forgeries.
        </p>
        <p>
          A high score shows that a paper is unlike its authors’ other work, never that they did not write it.
          People change subject, and two people share a name. Check the paper itself before you accept.
        </p>
      </HowItWorks>
    </>
  );
}

function BylineList({ overview }: { overview: AuditOverview }): JSX.Element {
  const [count, setCount] = useState(10);
  const findings = useAnswer("bylineFindings", [count], { keepPrevious: true }).value ?? [];
  return (
    <>
      <Coverage overview={overview} />
      {overview.bylines.all === 0 && overview.papersJudged > 0 && (
        <p class="note">No byline looks doubtful.</p>
      )}
      <ol class="plain stack" aria-label="Doubtful bylines">
        {findings.map((finding) => (
          <BylineCard key={finding.head.number} finding={finding} />
        ))}
      </ol>
      <ShowMore shown={count} all={overview.bylines.all} onShow={setCount} />
    </>
  );
}

function Coverage({
  overview: { papersJudged, unscorable, namesWithOnePaper },
}: {
  overview: AuditOverview;
}): JSX.Element {
  const left = unscorable.reduce((sum, { count }) => sum + count, 0);
  return (
    <div class="stack">
      <p class="muted">
        Judged: {counted(papersJudged, "paper")}.
        {namesWithOnePaper > 0 &&
          ` ${counted(namesWithOnePaper, "name has", "names have")} only one paper, and cannot be judged.`}
      </p>
      {left > 0 && (
        <details open={papersJudged === 0}>
          <summary>{counted(left, "paper is", "papers are")} not scorable</summary>
          <div class="stack unscorable">
            {unscorable.map(({ reason, count, examples }) => (
              <section key={reason} class="stack">
                <p>
                  <strong>{counted(count, "paper")}.</strong> {reason}
                </p>
                <ul class="small">
                  {examples.map((paper) => (
                    <li key={paper.id}>
                      <PaperLink paper={paper} />
                    </li>
                  ))}
                  {count > examples.length && (
                    <li>{whole(count - examples.length)} more are in the report.</li>
                  )}
                </ul>
              </section>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}

function BylineCard({ finding }: { finding: BylineFinding }): JSX.Element {
  const { head, paper, suspect, doubted, closest } = finding;
  const [isCorrecting, setCorrecting] = useState(false);
  const remove = () => attempt(() => change("acceptByline", head.number, [...doubted], []));
  return (
    <FindingCard
      head={head}
      reliability={finding.reliability}
      subject={
        <div>
          <PaperLink paper={paper} />
          {paper.year !== undefined && <span class="muted"> ({paper.year})</span>}
          <ul class="plain byline small" aria-label="Byline">
            {paper.authors.slice(0, NAMES_SHOWN).map((author) => (
              <li key={author.id}>
                {author.id === suspect.id ? (
                  <mark>
                    <AuthorLink author={author} /> <span>fits least</span>
                  </mark>
                ) : (
                  <AuthorLink author={author} />
                )}
              </li>
            ))}
            {paper.authors.length > NAMES_SHOWN && (
              <li>and {whole(paper.authors.length - NAMES_SHOWN)} more</li>
            )}
          </ul>
        </div>
      }
      actions={
        <>
          <button type="button" onClick={remove}>
            Remove {doubted.length > 1 ? "the byline" : suspect.name}
          </button>
          <button
            type="button"
            onClick={() => attempt(() => change("acceptNamesakes", head.number, undefined))}
          >
            It is another {suspect.name}
          </button>
          <button type="button" onClick={() => setCorrecting(true)}>
            Correct the byline…
          </button>
          {isCorrecting && <BylineDialog finding={finding} onClose={() => setCorrecting(false)} />}
        </>
      }
    >
      <ul class="reasons">
        {head.reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
      {closest && (
        <div class="closest small">
          <span class="muted">The most similar paper by others:</span>
          <PaperItem paper={closest} />
        </div>
      )}
    </FindingCard>
  );
}
