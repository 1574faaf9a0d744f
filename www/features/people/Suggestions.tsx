import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NameSample, Strength, Suggestion } from "../../engine/types";
import { attempt } from "../../runtime/notices";
import { change, summary } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { counted, whole } from "../../ui/format";
import { AuthorLink, PaperLink } from "../../ui/links";
import { ShowMore } from "../../ui/ShowMore";
import { findVariants, VARIANT_WORK } from "./state";

const STRENGTHS: Record<Strength, string> = {
  strong: "Strong evidence",
  fair: "Some evidence",
  weak: "Little evidence",
};

export function Suggestions(): JSX.Element {
  const [count, setCount] = useState(10);
  const list = useAnswer("nameSuggestions", [count], { keepPrevious: true }).value;
  const isLooking = VARIANT_WORK.isRunning;
  const isDue = list?.isDue && Boolean(summary.value?.authors);
  useEffect(() => {
    if (isDue && !isLooking) void findVariants();
  }, [isDue]);
  return (
    <section class="card stack">
      <div class="row apart">
        <h2>One person under two names?</h2>
        <button type="button" class="quiet small" disabled={isLooking} onClick={findVariants}>
          {isLooking ? "Looking…" : "Look again"}
        </button>
      </div>
      {list && !list.isDue && (
        <div class="row">
          <p class="muted">
            {list.count > 0 ? `${counted(list.count, "pair")} to check.` : "No names look alike."}
          </p>
          {list.clear > 1 && (
            <button type="button" class="small" onClick={() => attempt(() => change("mergeClearVariants"))}>
              Merge the {whole(list.clear)} with strong evidence and no rival
            </button>
          )}
        </div>
      )}
      <ol class="plain" aria-label="Suggested variants">
        {/* Keyed by place, so that the keyboard stays on the button when the next pair moves up. */}
        {list?.first.map((suggestion, place) => (
          <Pair key={place} suggestion={suggestion} />
        ))}
      </ol>
      <ShowMore shown={count} all={list?.count ?? 0} onShow={setCount} />
    </section>
  );
}

function Pair({ suggestion: { from, into, strength, evidence } }: { suggestion: Suggestion }): JSX.Element {
  const act =
    (method: "mergeAuthors" | "keepApart", one = from, other = into) =>
    () =>
      attempt(() => change(method, one.author.id, other.author.id));
  return (
    <li class="stack variant">
      <div class="pair">
        <Name sample={from} />
        <Name sample={into} />
      </div>
      <p class="small">
        <span class={`chip ${strength}`}>{STRENGTHS[strength]}</span> {evidence.join(" ")}
      </p>
      <div class="row">
        <button type="button" class="small" onClick={act("mergeAuthors")}>
          Merge into {into.author.name}
        </button>
        <button type="button" class="quiet small" onClick={act("mergeAuthors", into, from)}>
          Merge into {from.author.name}
        </button>
        <button type="button" class="quiet small" onClick={act("keepApart")}>
          Two people
        </button>
      </div>
    </li>
  );
}

function Name({ sample: { author, years, latest } }: { sample: NameSample }): JSX.Element {
  return (
    <div>
      <strong>
        <AuthorLink author={author} />
      </strong>{" "}
      <span class="small muted">
        {counted(author.papers, "paper")}
        {years && `, ${[...new Set(years)].join("–")}`}
      </span>
      <div class="small muted">{latest && <PaperLink paper={latest} />}</div>
    </div>
  );
}
