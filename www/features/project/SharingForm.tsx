import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sharing } from "../../engine/types";
import { pageTitle } from "../../runtime/pageTitle";
import { useAnswer } from "../../runtime/useAnswer";
import { CheckField, TextField } from "../../ui/fields";

type Part = Exclude<keyof Sharing, "columns">;

const PARTS: [Part, label: string, hint?: string][] = [
  ["texts", "Abstracts and full texts", "Check that you may pass them on."],
  [
    "ids",
    "The papers’ ids and file names",
    "Otherwise, a text with no title but its file’s name gets a number.",
  ],
  ["dois", "DOIs"],
  ["findings", "Audit findings", "With what you accepted and dismissed."],
  [
    "experiments",
    "Results of the Lab and the outlier experiment",
    "They name the papers that they were run on.",
  ],
  [
    "reviewing",
    "Submissions and reviewers",
    "Usually confidential. With their addresses, conflicts and bids.",
  ],
];

const NOTHING: Sharing = {
  texts: false,
  ids: false,
  dois: false,
  columns: [],
  findings: false,
  experiments: false,
  reviewing: false,
};

export function SharingForm({
  onShare,
}: {
  onShare: (sharing: Sharing, title: string) => void;
}): JSX.Element {
  const offered = useAnswer("shareable", []).value ?? NOTHING;
  const [sharing, setSharing] = useState(NOTHING);
  const [title, setTitle] = useState(pageTitle.value ?? "");
  const setColumn = (column: string, isIn: boolean): void =>
    setSharing({
      ...sharing,
      columns: [...sharing.columns.filter((other) => other !== column), ...(isIn ? [column] : [])],
    });
  return (
    <section class="card stack">
      <h3>Share as a page</h3>
      <TextField label="The page’s title" value={title} onChange={setTitle} />
      <p class="small muted">
        One HTML file that opens offline on this view, already trained. It holds each paper’s title, byline
        and year, and the models, which know how often a paper uses each word, and which of the corpus’s terms
        it has. Also include:
      </p>
      {PARTS.filter(([part]) => offered[part]).map(([part, label, hint]) => (
        <CheckField
          key={part}
          label={label}
          hint={hint}
          value={sharing[part]}
          onChange={(isIn) => setSharing({ ...sharing, [part]: isIn })}
        />
      ))}
      {offered.columns.map((column) => (
        <CheckField
          key={column}
          label={`The column “${column}”`}
          value={sharing.columns.includes(column)}
          onChange={(isIn) => setColumn(column, isIn)}
        />
      ))}
      <div>
        <button type="button" onClick={() => onShare(sharing, title.trim())}>
          Share as a page
        </button>
      </div>
    </section>
  );
}
