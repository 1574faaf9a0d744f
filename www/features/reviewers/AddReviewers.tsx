/** The ways of putting people on the committee. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Group, group, scene, watchScene } from "../../runtime/mapScene";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { FileButton } from "../../ui/FileButton";
import { Field, NumberField } from "../../ui/fields";
import { counted } from "../../ui/format";
import { pointsOf } from "../../ui/map/picture";
import { addReviewers, edit } from "./state";

export function FromList(): JSX.Element {
  const [list, setList] = useState("");
  return (
    <section class="card stack">
      <h2>From your list</h2>
      <Field
        label="Names, one a line"
        hint="An e-mail address and an affiliation in brackets may follow each."
      >
        {(attributes) => (
          <textarea
            {...attributes}
            rows={4}
            value={list}
            onInput={(event) => setList(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="row">
        <button
          type="button"
          disabled={!list.trim()}
          onClick={async () => (await addReviewers(list)) && setList("")}
        >
          Add these names
        </button>
        <FileButton label="Read a committee file" multiple onFiles={(files) => files.forEach(addReviewers)} />
      </div>
    </section>
  );
}

export function FromCorpus(): JSX.Element {
  const [minPapers, setMinPapers] = useState(1);
  return (
    <section class="card stack">
      <h2>From the corpus</h2>
      <AuthorSearch
        label="Add an author by name"
        onPick={({ id }) => edit({ kind: "addAuthors", authors: [id] })}
      />
      <form class="row review-form" onSubmit={() => edit({ kind: "addEveryone", minPapers })}>
        <NumberField
          label="Fewest papers"
          min={1}
          max={100_000}
          value={minPapers}
          onChange={(count) => setMinPapers(count ?? 1)}
        />
        <button type="submit">Add all authors{minPapers > 1 && ` with ${minPapers} or more`}</button>
      </form>
      {group.value && <FromMap members={group.value} />}
    </section>
  );
}

function FromMap({ members }: { members: Group }): JSX.Element | null {
  useEffect(watchScene, []);
  if (!scene.value) return null;
  const { keys, authorIds } = scene.value;
  const authors = pointsOf(keys, members.keys).flatMap((point) => authorIds[point] ?? []);
  if (authors.length === 0) return null;
  return (
    <div>
      <button type="button" onClick={() => edit({ kind: "addAuthors", authors })}>
        Add the {counted(authors.length, "author")} selected on the map
      </button>
    </div>
  );
}
