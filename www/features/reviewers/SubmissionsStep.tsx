import type { JSX } from "preact";
import type { SubmissionLine } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import type { Column } from "../../ui/DataTable";
import { FileButton } from "../../ui/FileButton";
import { counted, whole } from "../../ui/format";
import { FilteredTable, NextStep, RemoveAll, SmallButton } from "./controls";
import { Method } from "./Method";
import { addAuthorLists, addSubmissions, edit } from "./state";

const SHOWN_AUTHORS = 8;

const COLUMNS: Column<SubmissionLine>[] = [
  { title: "Id", value: ({ sourceId }) => sourceId },
  {
    title: "Title",
    value: ({ title }) => title,
    show: ({ title, authors, hasAbstract }) => (
      <>
        {title} {!hasAbstract && <span class="chip">no abstract</span>}
        <div class="small muted">
          {authors.slice(0, SHOWN_AUTHORS).join(" · ")}
          {authors.length > SHOWN_AUTHORS && " …"}
        </div>
      </>
    ),
  },
  { title: "Authors", value: ({ authors }) => authors.join("; "), show: false },
  {
    title: "Change",
    show: ({ id, sourceId }) => (
      <SmallButton about={sourceId} onClick={() => edit({ kind: "removeSubmissions", submissions: [id] })}>
        Remove
      </SmallButton>
    ),
  },
];

export function SubmissionsStep(): JSX.Element {
  const asked = useAnswer("submissions", []);
  return (
    <>
      <p>
        Add or drop here the submission export of EasyChair, HotCRP or CMT, or any file of titles and
        abstracts that Byline reads. Submissions stay apart from the corpus, and out of a shared page unless
        you ask.
      </p>
      <div class="row">
        <FileButton
          label="Add submissions"
          multiple
          primary={!asked.value?.length}
          onFiles={addSubmissions}
        />
        {Boolean(asked.value?.length) && (
          <>
            <FileButton label="Add a list of their authors" multiple onFiles={addAuthorLists} />
            <span class="small muted">
              EasyChair and HotCRP export affiliations in a table of their own, with a line for each author.
            </span>
          </>
        )}
      </div>
      <Answered asked={asked}>{(lines) => lines.length > 0 && <Submissions lines={lines} />}</Answered>
      <Method />
    </>
  );
}

function Submissions({ lines }: { lines: SubmissionLine[] }): JSX.Element {
  const anonymous = lines.filter(({ authors }) => authors.length === 0).length;
  const removeAll = () => edit({ kind: "removeSubmissions", submissions: lines.map(({ id }) => id) });
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>{counted(lines.length, "submission")}</h2>
        <NextStep part="constraints">Next: constraints</NextStep>
      </div>
      {lines.some(({ hasInventedId }) => hasInventedId) && (
        <p class="note warning">
          Some of them came without an id, so Byline made one up. To upload the assignment to a conference
          system, add them again with their ids.
        </p>
      )}
      {anonymous > 0 && (
        <p class="note">
          No authors are named for {whole(anonymous)} of them, so their conflicts cannot be found from the
          data. Add a list of their authors, or a file of conflicts in the next step.
        </p>
      )}
      <FilteredTable name="Submissions" columns={COLUMNS} rows={lines}>
        <RemoveAll what="all submissions" onRemove={removeAll} />
      </FilteredTable>
    </section>
  );
}
