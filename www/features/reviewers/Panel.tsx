/** The proposed panel for a manuscript, the long list, and those who were set aside. */
import type { JSX } from "preact";
import type { CandidateCard, PanelReport, SetAside } from "../../engine/types";
import { type Column, DataTable } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { AuthorLink, PaperLink } from "../../ui/links";
import { CountField, SmallButton } from "./controls";
import { Meaning } from "./Meaning";
import { choose, decline, readShortlist, resize, type Search, setMeaning, wantsMeaning } from "./manuscript";

const SET_ASIDE: Column<SetAside>[] = [
  { title: "Name", value: ({ author }) => author.name, show: ({ author }) => <AuthorLink author={author} /> },
  { title: "Reason", value: ({ reason }) => reason },
];

export function Panel({ report, wishes, declined, shortlist }: Search): JSX.Element {
  const { panel, others, setAside } = report;
  return (
    <>
      <section class="card stack">
        <h2>Proposed panel</h2>
        <Cautions report={report} size={wishes.size} />
        <ul class="review-panel" aria-label="Proposed panel">
          {panel.map((card) => (
            <Member key={card.author.id} card={card} />
          ))}
        </ul>
        {declined.length > 0 && (
          <p class="row small">
            Declined:
            {declined.map((author) => (
              <span key={author.id}>
                {author.name}
                <SmallButton about={author.name} onClick={() => choose(author)}>
                  Take back
                </SmallButton>
              </span>
            ))}
          </p>
        )}
        <CountField
          label="Size of the panel"
          min={1}
          max={20}
          value={wishes.size}
          onChange={(size) => size && resize(size)}
        />
        <Meaning
          isOn={wantsMeaning.value}
          onChange={setMeaning}
          shortlist={shortlist}
          onRead={readShortlist}
        />
      </section>
      {panel.length > 0 && (
        <section class="card stack review-long-list">
          <h2>Long list</h2>
          <DataTable
            name="Reviewers for the manuscript"
            columns={listColumns(panel)}
            rows={[...panel, ...others]}
            pageSize={15}
          />
        </section>
      )}
      {setAside.length > 0 && (
        <section class="card stack">
          <h2>Set aside for a conflict</h2>
          <DataTable name="Set aside" columns={SET_ASIDE} rows={setAside} pageSize={10} />
        </section>
      )}
    </>
  );
}

function Cautions({ report, size }: { report: PanelReport; size: number }): JSX.Element {
  const { panel, authors, earlierVersions, isForeign } = report;
  return (
    <>
      {isForeign && (
        <p class="note warning">
          No paper of this corpus is near the manuscript, so nobody here is likely to be an expert on it. Add
          papers of its field.
        </p>
      )}
      {earlierVersions.length > 0 && (
        <p class="note">
          The corpus seems to hold this manuscript as “{earlierVersions.join("”, “")}”. Those authors count as
          its authors.
        </p>
      )}
      {authors.length === 0 ? (
        <p class="note warning">No authors were given, so no conflicts could be looked for.</p>
      ) : (
        <p class="small muted">
          No member has written with another, or has a known conflict with {authors.join("; ")}.
          {!report.knowsInstitutions &&
            " No institution of theirs is known, so colleagues could not be looked for."}
        </p>
      )}
      {panel.length < size && (
        <p class="note">
          The corpus gives {counted(panel.length, "independent reviewer")} for this manuscript.
        </p>
      )}
    </>
  );
}

function yearsOf({ years }: CandidateCard): string {
  return [...new Set(years)].join("–");
}

function factsOf(card: CandidateCard): string {
  const namesakes = card.namesakes > 0 && `${counted(card.namesakes, "namesake")} in the corpus`;
  return [card.affiliation, counted(card.author.papers, "paper"), yearsOf(card), namesakes, card.oldTie]
    .filter(Boolean)
    .join(" · ");
}

function Member({ card }: { card: CandidateCard }): JSX.Element {
  const { author, papers, terms, doubt } = card;
  return (
    <li class="stack">
      <div class="row apart">
        <h3>
          <AuthorLink author={author} />
        </h3>
        <SmallButton about={author.name} onClick={() => decline(author)}>
          Decline
        </SmallButton>
      </div>
      <div class="small muted">{factsOf(card)}</div>
      {doubt && <p class="note warning small">This name may be several people. {doubt}</p>}
      <div class="review-terms">
        {terms.map((term) => (
          <span key={term} class="chip">
            {term}
          </span>
        ))}
      </div>
      {papers.map((paper) => (
        <div key={paper.id} class="small">
          <PaperLink paper={paper} /> <span class="muted">{paper.year}</span>
        </div>
      ))}
    </li>
  );
}

function listColumns(panel: CandidateCard[]): Column<CandidateCard>[] {
  const notes = (card: CandidateCard): string[] => [
    factsOf(card),
    ...(card.wroteWith.length > 0 ? [`wrote with ${card.wroteWith.join(" and ")}`] : []),
    ...(card.doubt ? ["may be several people"] : []),
  ];
  return [
    {
      title: "Reviewer",
      value: ({ author }) => author.name,
      show: (card) => (
        <>
          <AuthorLink author={card.author} />
          <div class="small muted">{notes(card).join(" · ")}</div>
        </>
      ),
    },
    { title: "On the panel", value: (card) => (panel.includes(card) ? "yes" : "no"), show: false },
    { title: "Score", value: ({ score }) => score.toFixed(3), numeric: true },
    {
      title: "Nearest papers",
      value: ({ papers }) => papers.map(({ title }) => title).join("; "),
      show: ({ papers: [nearest], terms }) => (
        <>
          {nearest && <PaperLink paper={nearest} />}
          <div class="small muted">{terms.join(" · ")}</div>
        </>
      ),
    },
    { title: "Shared terms", value: ({ terms }) => terms.join("; "), show: false },
    { title: "Affiliation", value: ({ affiliation }) => affiliation, show: false },
    { title: "First year", value: ({ years }) => years?.[0], show: false },
    { title: "Last year", value: ({ years }) => years?.[1], show: false },
    { title: "Wrote with", value: ({ wroteWith }) => wroteWith.join("; "), show: false },
    { title: "Earlier work with an author", value: ({ oldTie }) => oldTie, show: false },
    { title: "May be several people", value: ({ doubt }) => doubt, show: false },
    {
      title: "Panel",
      show: (card) =>
        panel.includes(card) ? (
          <span class="chip">member</span>
        ) : (
          <SmallButton about={card.author.name} onClick={() => choose(card.author)}>
            Choose
          </SmallButton>
        ),
    },
  ];
}
