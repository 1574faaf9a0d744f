import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { navigate } from "../../runtime/address";
import { attempt } from "../../runtime/notices";
import { ask } from "../../runtime/project";
import { useAnswer } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { MetricChoice, NeighbourTable, SheetHeader } from "./sheetParts";
import { metric, NEIGHBOURS } from "./state";

export function WordSheet({ word }: { word: string }): JSX.Element {
  return (
    <>
      <SheetHeader title={`“${word}”`} onClose={() => navigate({ word: undefined })} />
      <Answered asked={useAnswer("mapNeighbours", [{ word }, metric.value, NEIGHBOURS])}>
        {({ authors, words }) => (
          <>
            <NeighbourTable kind="Author" measure="cosine" rows={authors} />
            <MetricChoice />
            <NeighbourTable kind="Word" measure={metric.value} rows={words} />
          </>
        )}
      </Answered>
    </>
  );
}

/** Enter takes the best hit. Without any, the sheet says that the word is unknown. */
export function WordFinder(): JSX.Element {
  const [query, setQuery] = useState("");
  const listId = useId();
  const hits = useAnswer("searchMapWords", query.trim() ? [query, 8] : undefined, {
    keepPrevious: true,
  }).value;
  const find = (typed: string) =>
    attempt(async () => {
      const [best = typed] = await ask("searchMapWords", typed, 1);
      setQuery("");
      if (best) navigate({ word: best });
    });
  return (
    <>
      <input
        type="text"
        aria-label="Find a word"
        placeholder="Find a word"
        autocomplete="off"
        list={listId}
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          const isFromList = !event.inputType || event.inputType === "insertReplacementText";
          if (isFromList) void find(event.currentTarget.value);
        }}
        onKeyDown={(event) => event.key === "Enter" && find(event.currentTarget.value.trim())}
      />
      <datalist id={listId}>
        {hits?.map((word) => (
          <option key={word} value={word} />
        ))}
      </datalist>
    </>
  );
}
