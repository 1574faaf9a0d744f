/** The cases in which it is unsure who is who, one at a time. */
import "./people.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ShownCase, Side } from "../../engine/types";
import { navigate, selectedAuthor } from "../../runtime/address";
import { attempt } from "../../runtime/notices";
import { change, summary } from "../../runtime/project";
import { PEOPLE_WORK, train } from "../../runtime/training";
import { useAnswer } from "../../runtime/useAnswer";
import { counted, percent, whole } from "../../ui/format";
import { AuthorLink, AuthorLinks, PaperLink } from "../../ui/links";
import { SplitDialog } from "../../ui/SplitDialog";
import { resolvePeople, span } from "./state";

export function Queue(): JSX.Element {
  const project = summary.value;
  return (
    <section class="card stack" aria-label="Who is who">
      <h2>Who is who?</h2>
      {project?.settings.people === "asWritten" ? (
        <Offer onAccept={resolvePeople}>
          Each spelling counts as one person here. Byline can tell namesakes apart and join spellings, by
          their co-authors and texts. Your own decisions stay, and you can undo it.
        </Offer>
      ) : PEOPLE_WORK.isRunning ? (
        <p class="muted">Telling people apart…</p>
      ) : project?.peopleDue ? (
        <Offer onAccept={train}>Some papers’ names are still taken as they are written.</Offer>
      ) : (
        <Cases key={selectedAuthor.value} />
      )}
    </section>
  );
}

function Offer({ children, onAccept }: { children: string; onAccept: () => unknown }): JSX.Element {
  return (
    <>
      <p>{children}</p>
      <div>
        <button type="button" class="primary" onClick={onAccept}>
          Tell people apart
        </button>
      </div>
    </>
  );
}

/** Those about the selected author, if there are any. */
function Cases(): JSX.Element | null {
  const [skipped, setSkipped] = useState(0);
  const author = selectedAuthor.value;
  const keep = { keepPrevious: true };
  const all = useAnswer("peopleQueue", [undefined, skipped + 1], keep).value;
  const own = useAnswer("peopleQueue", author === undefined ? undefined : [author, skipped + 1], keep).value;
  const queue = own?.count ? own : all;
  if (!queue) return null;
  const shown = queue.first.at(-1);
  if (!shown) return <p class="muted">No uncertain case is left to check.</p>;
  const place = queue.first.length;
  return (
    <>
      <p class="muted">
        Case {whole(place)} of {whole(queue.count)}
        {queue === own ? " about the selected author. " : ". Those that move most papers come first."}
        {queue === own && (
          <button type="button" class="quiet small" onClick={() => navigate({ author: undefined })}>
            Show all cases
          </button>
        )}
      </p>
      <Case shown={shown} onSkip={() => setSkipped(place % queue.count)} />
    </>
  );
}

function Case({ shown, onSkip }: { shown: ShownCase; onSkip: () => void }): JSX.Element {
  const { key, isJoined, chance, sides, evidence } = shown;
  const [isSplitting, setSplitting] = useState(false);
  const [larger, smaller] = sides;
  const answer = (isOnePerson: boolean) => () => attempt(() => change("answerCase", key, isOnePerson));
  const choices: [shortcut: string, title: string, act: () => unknown][] = [
    ["1", "One person", answer(true)],
    ["2", "Two people", answer(false)],
    ["s", "Skip", onSkip],
  ];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    choices.find(([shortcut]) => shortcut === event.key.toLowerCase())?.[2]();
  };
  useKeys(isSplitting ? undefined : onKeyDown);
  return (
    <div class="stack case">
      <div class="row apart">
        <h3 aria-live="polite">
          {isJoined
            ? `Is ${larger.author.name} two people?`
            : `Are ${larger.author.name} and ${smaller.author.name} one person?`}
        </h3>
        <span class="chip">{percent(Math.min(Math.max(chance, 0.01), 0.99))} likely one person</span>
      </div>
      <p class="small">
        They now count as {isJoined ? "one person" : "two people"}. {evidence.join(" ")}
      </p>
      <div class="row">
        {choices.map(([shortcut, title, act]) => (
          // The second half of a double click would decide the next case.
          <button
            key={shortcut}
            type="button"
            aria-keyshortcuts={shortcut}
            onClick={(event) => event.detail < 2 && act()}
          >
            {title} <kbd>{shortcut.toUpperCase()}</kbd>
          </button>
        ))}
        {isJoined && (
          <button type="button" class="quiet" onClick={() => setSplitting(true)}>
            Split differently…
          </button>
        )}
      </div>
      <div class="pair">
        <Papers side={larger} />
        <Papers side={smaller} />
      </div>
      {isSplitting && (
        <SplitDialog
          author={larger.author}
          proposed={smaller.papers}
          onSplit={(papers) => change("splitAuthor", larger.author.id, papers)}
          onClose={() => setSplitting(false)}
        />
      )}
    </div>
  );
}

/** Keys that are pressed anywhere but in a field or a dialog. */
function useKeys(onKeyDown: ((event: KeyboardEvent) => void) | undefined): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (!isTaken) onKeyDown?.(event);
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [onKeyDown]);
}

function Papers({
  side: { author, papers, years, affiliations, coauthors, latest },
}: {
  side: Side;
}): JSX.Element {
  return (
    <div class="stack small">
      <p>
        <strong>
          <AuthorLink author={author} />
        </strong>{" "}
        <span class="muted">
          {counted(papers.length, "paper")}
          {years && `, ${span(years)}`}
        </span>
      </p>
      {affiliations.length > 0 && <p class="muted">{affiliations.join("; ")}</p>}
      <p>
        {coauthors.length > 0 ? "With " : "No co-authors"}
        <AuthorLinks authors={coauthors} />
      </p>
      <ul aria-label="Latest papers">
        {latest.map((paper) => (
          <li key={paper.id}>
            <PaperLink paper={paper} />
          </li>
        ))}
      </ul>
    </div>
  );
}
