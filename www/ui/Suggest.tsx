import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Answer, Arguments } from "../engine/protocol";
import { attempt } from "../runtime/notices";
import { ask } from "../runtime/project";
import { useAnswer } from "../runtime/useAnswer";

/** In a large corpus, a search for each letter would fall behind the typing. */
const REST_MS = 120;

export interface Offer {
  title: string;
  note: string;
  /** Enter does not pick it until the user has marked it. */
  isDoubtful?: boolean;
}

type Search = "search" | "searchAuthors";

interface Props<Q extends Search> {
  label: string;
  placeholder: string;
  question: Q;
  argumentsFor: (query: string) => Arguments<Q>;
  offer: (hit: Answer<Q>[number]) => Offer;
  whenNone: string;
  onPick: (hit: Answer<Q>[number]) => void;
}

/** A box that searches as one types. Enter picks the marked hit, at first the best. */
export function Suggest<Q extends Search>(props: Props<Q>): JSX.Element {
  type Hit = Answer<Q>[number];
  const { question, argumentsFor, offer } = props;
  const id = useId();
  const [query, setQuery] = useState("");
  const [moved, setMoved] = useState<number>();
  const [rested, setRested] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setRested(query), REST_MS);
    return () => clearTimeout(timer);
  }, [query]);
  const asked = useAnswer(question, query.trim() && rested.trim() ? argumentsFor(rested) : undefined, {
    keepPrevious: true,
  });
  const hits: Hit[] | undefined = asked.value;
  const markedAmong = ([best]: Hit[] = []): number => moved ?? (best && !offer(best).isDoubtful ? 0 : -1);
  const marked = markedAmong(hits);

  function pick(hit: Hit | undefined): void {
    if (!hit) return;
    setQuery("");
    props.onPick(hit);
  }

  // The list on show may still be that of the letter before.
  async function pickMarked(typed: string): Promise<void> {
    const latest: Hit[] = await ask(question, ...argumentsFor(typed));
    if (markedAmong(latest) < 0) setMoved(0);
    else pick(latest[markedAmong(latest)]);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const typed = event.currentTarget.value;
    const count = hits?.length || 1;
    if (event.key === "ArrowDown") setMoved((marked + 1) % count);
    else if (event.key === "ArrowUp") setMoved((Math.max(marked, 0) + count - 1) % count);
    else if (event.key === "Escape") setQuery("");
    else if (event.key === "Enter" && typed.trim()) void attempt(() => pickMarked(typed));
    else return;
    event.preventDefault();
  }

  return (
    <div class="search">
      <input
        type="text"
        role="combobox"
        aria-label={props.label}
        aria-expanded={Boolean(hits?.length)}
        aria-controls={id}
        aria-activedescendant={hits?.[marked] && `${id}-${marked}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={props.placeholder}
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setMoved(undefined);
        }}
        onKeyDown={onKeyDown}
      />
      {hits?.length === 0 && <p class="hits small muted">{props.whenNone}</p>}
      <div id={id} role="listbox" aria-label="Matches" class="hits" hidden={!hits?.length}>
        {hits?.map((hit, place) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box above takes the keys
          <div
            key={place}
            id={`${id}-${place}`}
            role="option"
            tabIndex={-1}
            aria-selected={place === marked}
            // The list must stay until the click, or a tap would land on what lies under it.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => pick(hit)}
          >
            {offer(hit).title} <span class="small muted">{offer(hit).note}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
