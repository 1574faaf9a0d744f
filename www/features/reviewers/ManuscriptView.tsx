import type { JSX } from "preact";
import type { Manuscript } from "../../engine/types";
import { hasCorpus } from "../../runtime/project";
import { FileButton } from "../../ui/FileButton";
import { Field } from "../../ui/fields";
import { HowItWorks } from "../../ui/HowItWorks";
import { Running } from "./controls";
import { editManuscript, findReviewers, manuscript, openManuscript, PANEL_WORK, search } from "./manuscript";
import { Panel } from "./Panel";

export function ManuscriptView(): JSX.Element {
  return hasCorpus.value ? (
    <Search />
  ) : (
    <p class="note">Add the papers of your field first. Their authors are the candidates.</p>
  );
}

function Search(): JSX.Element {
  const work = PANEL_WORK.current;
  const { title, text } = manuscript.value;
  return (
    <>
      <p>
        Paste a manuscript or drop its PDF, and get a panel from all authors of the corpus. The manuscript
        stays in this browser, and is not saved with the project.
      </p>
      <form class="card stack" onSubmit={findReviewers}>
        <Part part="title" label="Title" rows={1} />
        <Part part="text" label="Abstract or text" rows={5} />
        <div class="columns">
          <Part part="authors" label="Authors" hint="One a line." rows={3} />
          <Part
            part="affiliations"
            label="Their institutions"
            hint="One a line. Those known from the corpus are added."
            rows={3}
          />
        </div>
        <div class="row">
          {work ? (
            <Running work={work} stop="Stop searching" />
          ) : (
            <>
              <button
                type="submit"
                class={search.value ? undefined : "primary"}
                disabled={!(title + text).trim()}
              >
                Find reviewers
              </button>
              <FileButton label="Read a PDF or another file" onFiles={openManuscript} />
            </>
          )}
        </div>
      </form>
      {search.value && <Panel {...search.value} />}
      <HowItWorks formula="score = (0.45 × nearest paper + 0.33 × second + 0.22 × third) × activity">
        <p>
          Papers are compared with the manuscript by their words and word pairs. Someone with several near
          papers scores higher than someone with one, and the score falls after two years without a paper. The
          panel is filled one at a time. It prefers those who know parts of the manuscript that no member
          covers yet, and never takes two who have written together.
        </p>
        <p>Byline knows only this corpus. People may have moved, and may have written together elsewhere.</p>
      </HowItWorks>
    </>
  );
}

function Part({
  part,
  rows,
  ...field
}: {
  part: keyof Manuscript;
  label: string;
  hint?: string;
  rows: number;
}): JSX.Element {
  return (
    <Field {...field}>
      {(attributes) => (
        <textarea
          {...attributes}
          rows={rows}
          value={manuscript.value[part]}
          onInput={(event) => editManuscript({ [part]: event.currentTarget.value })}
        />
      )}
    </Field>
  );
}
