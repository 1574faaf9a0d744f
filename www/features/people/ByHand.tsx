import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuthorLine } from "../../engine/types";
import { selectedAuthor } from "../../runtime/address";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { AuthorSearch } from "../../ui/AuthorSearch";
import { counted } from "../../ui/format";
import { AuthorLink } from "../../ui/links";
import { SplitDialog } from "../../ui/SplitDialog";
import { PersonFacts } from "./PersonFacts";

export function ByHand(): JSX.Element {
  const [chosen, choose] = useState(selectedAuthor.value);
  const author = useAnswer("authorProfile", chosen === undefined ? undefined : [chosen, 0]).value?.author;
  return (
    <section class="card stack">
      <h2>Merge or split a name</h2>
      <AuthorSearch label="Find a name" onPick={({ id }) => choose(id)} />
      {author && <Chosen key={author.id} author={author} onMerged={choose} />}
    </section>
  );
}

function Chosen({ author, onMerged }: { author: AuthorLine; onMerged: (into: number) => void }): JSX.Element {
  const [into, setInto] = useState<AuthorLine>();
  const [isSplitting, setSplitting] = useState(false);
  const merge = ({ id }: AuthorLine) =>
    attempt(async () => {
      await change("mergeAuthors", author.id, id);
      onMerged(id);
    });
  return (
    <>
      <div>
        <h3>
          <AuthorLink author={author} /> <span class="small muted">{counted(author.papers, "paper")}</span>
        </h3>
        <PersonFacts author={author.id} />
      </div>
      <AuthorSearch label="The same person as" placeholder="The same person as…" onPick={setInto} />
      <div class="row">
        {into && (
          <button type="button" class="primary" onClick={() => merge(into)}>
            Merge into {into.name}
          </button>
        )}
        {author.papers > 1 && (
          <button type="button" onClick={() => setSplitting(true)}>
            Split…
          </button>
        )}
      </div>
      {isSplitting && (
        <SplitDialog
          author={author}
          onSplit={(papers) => change("splitAuthor", author.id, papers)}
          onClose={() => setSplitting(false)}
        />
      )}
    </>
  );
}
