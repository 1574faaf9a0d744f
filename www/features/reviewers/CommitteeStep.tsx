import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ReviewerId, ReviewerLine } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { hasCorpus } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import type { Column } from "../../ui/DataTable";
import { counted } from "../../ui/format";
import { AuthorLink } from "../../ui/links";
import { FromCorpus, FromList } from "./AddReviewers";
import { Doubles } from "./cautions";
import { FilteredTable, NextStep, RemoveAll, SmallButton } from "./controls";
import { FetchDialog } from "./FetchDialog";
import { Method } from "./Method";
import { canBeFetched } from "./openAlexSearch";
import { ProfileDialog, Suggestions } from "./ProfileDialog";
import { useRoster } from "./roster";
import { edit } from "./state";

export function CommitteeStep(): JSX.Element {
  const [opened, setOpened] = useState<ReviewerId>();
  const [isFetching, setFetching] = useState(false);
  const committee = useAnswer("committee", []);
  const roster = useRoster();
  return (
    <>
      <p>
        Byline matches submissions to what your reviewers have written. It all happens in this browser: the
        submissions never leave your machine. For a single manuscript you need no committee:{" "}
        <a href={linkTo({ part: "manuscript" })}>find its reviewers in the corpus</a>.
      </p>
      <div class="columns">
        <FromList />
        {hasCorpus.value && <FromCorpus />}
      </div>
      <Answered asked={committee}>
        {(reviewers) =>
          reviewers.length > 0 && (
            <>
              <Unknown
                reviewers={reviewers.filter(({ papers }) => papers === 0)}
                onOpen={setOpened}
                onFetch={() => setFetching(true)}
              />
              <Namesakes reviewers={reviewers.filter(({ namesakes }) => namesakes.length > 0)} />
              {roster && <Doubles roster={roster} />}
              <Members reviewers={reviewers} onOpen={setOpened} />
            </>
          )
        }
      </Answered>
      <Method />
      {isFetching && (
        <FetchDialog
          reviewers={committee.value?.filter(canBeFetched) ?? []}
          onClose={() => setFetching(false)}
        />
      )}
      {opened !== undefined && <ProfileDialog reviewer={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

interface ListProps {
  reviewers: ReviewerLine[];
  onOpen: (reviewer: ReviewerId) => void;
}

function actions(onOpen: ListProps["onOpen"], opening: string): Column<ReviewerLine> {
  return {
    title: "Change",
    show: ({ id, name }) => (
      <>
        <SmallButton about={name} onClick={() => onOpen(id)}>
          {opening}
        </SmallButton>
        <SmallButton about={name} onClick={() => edit({ kind: "removeReviewers", reviewers: [id] })}>
          Remove
        </SmallButton>
      </>
    ),
  };
}

function Unknown({ reviewers, onOpen, onFetch }: ListProps & { onFetch: () => void }): JSX.Element | null {
  if (reviewers.length === 0) return null;
  const columns: Column<ReviewerLine>[] = [
    {
      title: "Name",
      value: ({ name }) => name,
      show: ({ name, details }) => (
        <>
          {name} {details.keywords && <span class="chip">has keywords</span>}
        </>
      ),
    },
    { title: "Perhaps", show: (reviewer) => <Suggestions reviewer={reviewer} /> },
    actions(onOpen, "Give papers or keywords"),
  ];
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>{counted(reviewers.length, "reviewer")} not found</h2>
        <button type="button" onClick={onFetch}>
          Fetch from OpenAlex…
        </button>
      </div>
      <p class="note warning">
        Byline has no papers of theirs. Pick the author that each stands for, give them papers or keywords, or
        fetch their papers. Otherwise they fit no submission.
      </p>
      <FilteredTable name="Reviewers not found" columns={columns} rows={reviewers} />
    </section>
  );
}

function Namesakes({ reviewers }: { reviewers: ReviewerLine[] }): JSX.Element | null {
  if (reviewers.length === 0) return null;
  const bearers = ({ id, author, namesakes }: ReviewerLine): JSX.Element[] =>
    [...(author ? [author] : []), ...namesakes].map((one) => (
      <div key={one.id}>
        <AuthorLink author={one} /> <span class="muted">({counted(one.papers, "paper")})</span>
        <SmallButton
          about={one.name}
          onClick={() => edit({ kind: "identify", reviewer: id, author: one.id })}
        >
          This one
        </SmallButton>
      </div>
    ));
  const columns: Column<ReviewerLine>[] = [
    { title: "Name", value: ({ name }) => name },
    { title: "In the corpus", show: bearers },
  ];
  return (
    <section class="card stack">
      <h2>{counted(reviewers.length, "reviewer")} with namesakes</h2>
      <p class="note warning">
        Say which author each is. Until then, the first one’s papers make the profile, and the conflicts of
        all count.
      </p>
      <FilteredTable name="Reviewers with namesakes" columns={columns} rows={reviewers} />
    </section>
  );
}

function Members({ reviewers, onOpen }: ListProps): JSX.Element {
  const columns: Column<ReviewerLine>[] = [
    { title: "Name", value: ({ name }) => name, show: (reviewer) => <Member reviewer={reviewer} /> },
    { title: "Papers", value: ({ papers }) => papers, numeric: true },
    { title: "Email", value: ({ details }) => details.email, show: false },
    { title: "Member id", value: ({ details }) => details.memberId, show: false },
    { title: "Affiliation", value: ({ details }) => details.affiliation, show: false },
    { title: "Keywords", value: ({ details }) => details.keywords, show: false },
    { title: "Min load", value: ({ details }) => details.minLoad, show: false },
    { title: "Max load", value: ({ details }) => details.maxLoad, show: false },
    actions(onOpen, "Edit"),
  ];
  const removeAll = () => edit({ kind: "removeReviewers", reviewers: reviewers.map(({ id }) => id) });
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>{counted(reviewers.length, "reviewer")}</h2>
        <NextStep part="submissions">Next: submissions</NextStep>
      </div>
      <FilteredTable name="Committee" columns={columns} rows={reviewers}>
        <RemoveAll what="all reviewers" onRemove={removeAll} />
      </FilteredTable>
    </section>
  );
}

function Member({ reviewer: { name, author, details } }: { reviewer: ReviewerLine }): JSX.Element {
  const notes = [
    author && author.name !== name && `as ${author.name}`,
    details.email,
    details.affiliation,
    details.keywords,
    details.minLoad !== undefined && `at least ${counted(details.minLoad, "review")}`,
    details.maxLoad !== undefined && `at most ${counted(details.maxLoad, "review")}`,
  ];
  return (
    <>
      {author ? <AuthorLink author={{ id: author.id, name }} /> : name}
      <div class="small muted">{notes.filter(Boolean).join(" · ")}</div>
    </>
  );
}
