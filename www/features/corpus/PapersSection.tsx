import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PaperRow, SourcesOverview } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { download } from "../../runtime/files/download";
import { attempt } from "../../runtime/notices";
import { ask, change, summary } from "../../runtime/project";
import { train } from "../../runtime/training";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { type Column, DataTable } from "../../ui/DataTable";
import { TextField } from "../../ui/fields";
import { counted, whole } from "../../ui/format";
import { HowItWorks } from "../../ui/HowItWorks";
import { ImportReport } from "./ImportReport";
import { OtherSources } from "./OtherSources";
import { AddPaper } from "./PaperDialog";
import { PassageField } from "./PassageField";

const MOST_LISTED = 2000;

const COLUMNS: Column<PaperRow>[] = [
  { title: "Id", value: (paper) => paper.key, show: false },
  {
    title: "Title",
    value: (paper) => paper.title,
    show: (paper) => (
      <a class="paper-link" href={linkTo({ paper: paper.id })}>
        {paper.title || paper.key}
      </a>
    ),
  },
  {
    title: "Authors",
    value: (paper) => paper.authors,
    show: (paper) => <div class="clamped">{paper.authors}</div>,
  },
  { title: "Year", value: (paper) => paper.year, numeric: true },
  { title: "Venue", value: (paper) => paper.venue, show: false },
];

export function PapersSection(): JSX.Element {
  const overview = useAnswer("sourcesOverview", []);
  return (
    <>
      <Answered asked={overview}>{(value) => <Overview {...value} />}</Answered>
      <PaperList />
      <HowItWorks formula="same paper = same DOI + title, or same title + same year + bylines that agree">
        <p>
          Each file’s format is told from its content. Markup, TeX and publishers’ copyright lines are taken
          out of the texts. A record that cannot be read is skipped and listed, and the rest are kept.
        </p>
        <p>
          Duplicates become one paper with the fullest form of each name. Papers with different DOIs or
          plainly different texts stay apart. A paper without authors can be asked about, but the models do
          not learn from it.
        </p>
      </HowItWorks>
    </>
  );
}

function Overview(overview: SourcesOverview): JSX.Element {
  const { files, papersWithoutText, textsLeftOut, longTexts, passageWords, years } = overview;
  const { papers = 0, texts = 0, authors = 0, unsignedTexts = 0 } = summary.value ?? {};
  const span = years && (years[0] === years[1] ? `, from ${years[0]}` : `, from ${years[0]} to ${years[1]}`);
  return (
    <>
      <p>
        <strong>
          {texts < papers
            ? `${counted(texts, "text")} in ${counted(papers, "passage")}`
            : counted(papers, "paper")}
        </strong>{" "}
        by <strong>{counted(authors, "author")}</strong>
        {span}.{" "}
        {papersWithoutText > 0 &&
          `The title stands in for ${counted(papersWithoutText, "missing abstract")}. `}
        {textsLeftOut > 0 && "The texts were left out of this page; the models have their word counts. "}
        {unsignedTexts > 0 && (
          <>
            <a href={linkTo({ view: "ask", part: "who" })}>
              See whom the {counted(unsignedTexts, "text")} without authors would fit
            </a>
            .{" "}
          </>
        )}
        Drop more files on the page to add them.
      </p>
      <OtherSources />
      {(longTexts > 0 || passageWords !== undefined) && (
        <Passages key={passageWords} current={passageWords} />
      )}
      {files.length > 0 && <ImportReport {...overview} />}
    </>
  );
}

function Passages({ current }: { current: number | undefined }): JSX.Element {
  const [passageWords, setPassageWords] = useState(current);
  return (
    <div class="card stack">
      <PassageField value={passageWords} onChange={setPassageWords} />
      {passageWords !== current && (
        <div class="row">
          <button
            type="button"
            class="primary"
            onClick={() => attempt(() => change("cutIntoPassages", passageWords).then(() => void train()))}
          >
            {passageWords ? "Cut the texts" : "Make the texts whole"}
          </button>
        </div>
      )}
    </div>
  );
}

function PaperList(): JSX.Element {
  const [query, setQuery] = useState("");
  const list = useAnswer("listPapers", [query, MOST_LISTED], { keepPrevious: true });
  const save = async (): Promise<void> => download("papers.jsonl", await ask("correctedCorpus", "jsonl"));
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>All papers</h2>
        <div class="row">
          <AddPaper />
          <button type="button" class="quiet small" onClick={() => attempt(save)}>
            Download all as JSON Lines
          </button>
        </div>
      </div>
      <TextField label="Title or author contains" value={query} onChange={setQuery} />
      <Answered asked={list}>
        {({ rows, total }) => (
          <>
            <p class="small muted">
              {counted(total, "paper")}
              {total > rows.length && `, of which the first ${whole(rows.length)} are listed`}
            </p>
            {total > 0 && <DataTable name="papers" columns={COLUMNS} rows={rows} pageSize={10} />}
          </>
        )}
      </Answered>
    </section>
  );
}
