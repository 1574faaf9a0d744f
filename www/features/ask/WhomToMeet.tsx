import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuthorLine, SuggestedAuthor } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { DataTable } from "../../ui/DataTable";
import { CheckField } from "../../ui/fields";
import { counted } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { authorColumns, forColumn, SIMILARITY } from "./columns";
import { ForAuthor } from "./ForAuthor";

export function WhomToMeet(): JSX.Element {
  const [hidesCoauthors, setHidesCoauthors] = useState(true);
  return (
    <>
      <ForAuthor invitation="Choose an author to see who works on the same things.">
        {(author) => (
          <div class="stack">
            <div class="row apart">
              <h2>People for {author.name} to meet</h2>
              <CheckField label="Hide past co-authors" value={hidesCoauthors} onChange={setHidesCoauthors} />
            </div>
            <People author={author} withCoauthors={!hidesCoauthors} />
          </div>
        )}
      </ForAuthor>
      <HowItWorks formula="similarity = cosine of (loyalty × the author's summed term weights) and the other's summed term weights">
        <p>
          Each person is the sum of their papers' words and word pairs. Rare terms count for more, and so do
          terms that their users come back to (their loyalty). Co-authors rank high partly because a joint
          paper counts on both sides, so they are hidden at first.
        </p>
      </HowItWorks>
    </>
  );
}

function People({ author, withCoauthors }: { author: AuthorLine; withCoauthors: boolean }): JSX.Element {
  const asked = useAnswer("whomToMeet", [author.id, withCoauthors]);
  return <Answered asked={asked}>{(people) => <PeopleTable name={author.name} people={people} />}</Answered>;
}

function PeopleTable({ name, people }: { name: string; people: SuggestedAuthor[] }): JSX.Element {
  if (people.length === 0) return <p class="note">Nobody else shares a word with them.</p>;
  const rows = people.map(({ fit, jointPapers }) => ({ ...fit, jointPapers }));
  const mark = ({ jointPapers }: { jointPapers: number }): JSX.Element | false =>
    jointPapers > 0 && <span class="chip ask-mark">co-author of {counted(jointPapers, "paper")}</span>;
  return (
    <>
      <p class="small muted">
        Under each name are the words that the two share, and the nearest papers. Similarity runs from 0 (no
        word in common) to 1.
      </p>
      <DataTable
        name={`People to meet for ${name}`}
        rows={rows}
        pageSize={10}
        columns={[
          ...authorColumns(rows, SIMILARITY, mark),
          { title: "Joint papers", value: (row) => row.jointPapers, show: false },
          forColumn(name),
        ]}
      />
    </>
  );
}
