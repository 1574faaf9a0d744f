import type { JSX } from "preact";
import type {
  ProfilePaper,
  ReviewerDetails,
  ReviewerId,
  ReviewerLine,
  ReviewerProfile,
} from "../../engine/types";
import { hasCorpus } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { WorkKind } from "../../runtime/work";
import { Answered } from "../../ui/Answered";
import { AuthorSearch } from "../../ui/AuthorSearch";
import type { Column } from "../../ui/DataTable";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Checkbox, Field } from "../../ui/fields";
import { counted } from "../../ui/format";
import { CountField, FilteredTable, RemoveAll, SmallButton } from "./controls";
import { edit, editDetails, givePapers } from "./state";

const PAPERS_WORK = new WorkKind("Reading a reviewer's papers", "project");

type TextDetail = "email" | "memberId" | "affiliation" | "keywords";

/** Everything about one reviewer. Each change counts as soon as it is made. */
export function ProfileDialog({
  reviewer,
  onClose,
}: {
  reviewer: ReviewerId;
  onClose: () => void;
}): JSX.Element {
  const profile = useAnswer("reviewerProfile", [reviewer]);
  return (
    <Dialog title={profile.value?.reviewer.name ?? "Reviewer"} onClose={onClose}>
      <Answered asked={profile}>
        {(value) => (
          <>
            <Details profile={value} />
            <Papers profile={value} />
          </>
        )}
      </Answered>
    </Dialog>
  );
}

export function Suggestions({ reviewer }: { reviewer: ReviewerLine }): JSX.Element {
  return (
    <Answered asked={useAnswer("authorsLike", [reviewer.name])}>
      {(authors) => (
        <div class="row">
          {authors.length === 0 && <span class="muted">No similar name</span>}
          {authors.map(({ id, name, papers }) => (
            <button
              key={id}
              type="button"
              class="small"
              onClick={() => edit({ kind: "identify", reviewer: reviewer.id, author: id })}
            >
              {name} <span class="muted">({counted(papers, "paper")})</span>
            </button>
          ))}
        </div>
      )}
    </Answered>
  );
}

function Details({ profile: { reviewer, institutions } }: { profile: ReviewerProfile }): JSX.Element {
  const { id, details } = reviewer;
  const text = (key: TextDetail, label: string, hint: string): JSX.Element => (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          type="text"
          {...attributes}
          defaultValue={details[key]}
          onChange={(event) => editDetails(id, { [key]: event.currentTarget.value.trim() })}
        />
      )}
    </Field>
  );
  const load = (key: Exclude<keyof ReviewerDetails, TextDetail>, label: string): JSX.Element => (
    <CountField
      label={label}
      min={0}
      placeholder="common"
      value={details[key]}
      onChange={(count) => editDetails(id, { [key]: count })}
    />
  );
  const guessed = !details.affiliation && institutions.length > 0;
  return (
    <div class="columns review-details">
      {text("keywords", "Keywords", "They count as one more paper.")}
      {text(
        "affiliation",
        "Affiliation",
        guessed
          ? `From their papers: ${institutions.join("; ")}.`
          : "For conflicts. Separate several with “;”.",
      )}
      {text("email", "E-mail address", "HotCRP, CMT and OpenReview know reviewers by it.")}
      {text("memberId", "Member id", "For EasyChair: the first column of its reviewer.csv.")}
      <div class="row">
        {load("minLoad", "Minimum load")}
        {load("maxLoad", "Maximum load")}
      </div>
    </div>
  );
}

function Papers({ profile: { reviewer, papers } }: { profile: ReviewerProfile }): JSX.Element {
  const { id, author } = reviewer;
  const identify = (chosen: number | undefined) => edit({ kind: "identify", reviewer: id, author: chosen });
  const give = (files: File[]) => PAPERS_WORK.start((work) => givePapers(work, id, files));
  const columns: Column<ProfilePaper>[] = [
    {
      title: "Counts",
      value: ({ isLeftOut }) => !isLeftOut,
      show: ({ id: paper, title, isLeftOut }) => (
        <Checkbox
          aria-label={`Counts: ${title}`}
          value={!isLeftOut}
          onChange={(counts) => edit({ kind: "leaveOut", reviewer: id, paper, isLeftOut: !counts })}
        />
      ),
    },
    { title: "Title", value: ({ title }) => title },
    { title: "Year", value: ({ year }) => year, numeric: true },
  ];
  return (
    <>
      <h3>Profile: {counted(reviewer.papers, "paper")}</h3>
      {author && (
        <p class="row">
          In the corpus as {author.name}.
          <SmallButton about={author.name} onClick={() => identify(undefined)}>
            That is someone else
          </SmallButton>
        </p>
      )}
      {!author && hasCorpus.value && (
        <>
          <Suggestions reviewer={reviewer} />
          <AuthorSearch label="Find them in the corpus" onPick={(picked) => identify(picked.id)} />
        </>
      )}
      <div class="row">
        <FileButton label="Give papers from a file" multiple onFiles={give} />
        {papers.some((paper) => "given" in paper.id) && (
          <RemoveAll
            what="the given and fetched papers"
            onRemove={() => edit({ kind: "removeGivenPapers", reviewer: id, only: undefined })}
          />
        )}
      </div>
      {papers.length > 0 && (
        <FilteredTable name={`Papers of ${reviewer.name}`} columns={columns} rows={papers} />
      )}
    </>
  );
}
