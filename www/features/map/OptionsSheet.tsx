import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { MapChoice, MapFilter, MapOptions, MapScene } from "../../engine/types";
import { useAnswer } from "../../runtime/useAnswer";
import { Field, NumberField, SelectField } from "../../ui/fields";
import { percent, whole } from "../../ui/format";
import type { Picture } from "../../ui/map/picture";
import { changeMap, mapAlone } from "./state";

export function OptionsSheet({ scene, picture }: { scene: MapScene; picture: Picture }): JSX.Element {
  const { choice } = scene.facts.options;
  const choose = (change: Partial<MapChoice>) =>
    changeMap((old) => ({ choice: { ...old.choice, ...change } }));
  return (
    <form class="stack" noValidate>
      <Method options={scene.facts.options} variance={scene.facts.variance} />
      {(choice.content === "authors" || choice.content === "both") && (
        <NumberField
          isImmediate
          label="Fewest papers for an author"
          min={1}
          max={1_000_000}
          placeholder="1"
          value={choice.minAuthorPapers}
          onChange={(minAuthorPapers) => choose({ minAuthorPapers })}
        />
      )}
      {(choice.content === "words" || choice.content === "both") && (
        <NumberField
          isImmediate
          label="Fewest papers for a word"
          hint="Left empty, about the 3,000 commonest are shown."
          min={1}
          max={1_000_000}
          placeholder="auto"
          value={choice.minWordPapers}
          onChange={(minWordPapers) => choose({ minWordPapers })}
        />
      )}
      <Filter filter={scene.facts.options.filter} />
      {picture.filteredOut.length > 0 && picture.shown.length > 0 && (
        <button type="button" onClick={() => mapAlone(picture.shown.map((point) => scene.keys[point] ?? 0))}>
          Map these {whole(picture.shown.length)} alone
        </button>
      )}
    </form>
  );
}

function Method({ options, variance }: { options: MapOptions; variance: number[] }): JSX.Element {
  const components = variance.map(
    (share, place) => [String(place), `${place + 1} (${percent(share)})`] as const,
  );
  const axis = (label: string, place: 0 | 1): JSX.Element => (
    <SelectField
      label={label}
      value={String(options.components[place])}
      options={components}
      onChange={(value) =>
        changeMap((old) => ({ components: old.components.with(place, Number(value)) as [number, number] }))
      }
    />
  );
  return (
    <>
      <SelectField
        label="Layout"
        value={options.method}
        options={[
          ["tsne", "t-SNE: keeps neighbours"],
          ["pca", "PCA: keeps the main contrasts"],
        ]}
        onChange={(method) => changeMap(() => ({ method }))}
      />
      {options.method === "pca" ? (
        <div class="map-pair">
          {axis("Component across", 0)}
          {axis("Component up", 1)}
        </div>
      ) : (
        <NumberField
          isImmediate
          label="Perplexity"
          hint="About how many neighbours each point attends to. Lower gives smaller, tighter groups."
          min={2}
          max={100}
          step="any"
          value={options.perplexity}
          onChange={(perplexity = options.perplexity) => changeMap(() => ({ perplexity }))}
        />
      )}
    </>
  );
}

function Filter({ filter }: { filter: MapFilter }): JSX.Element {
  const { names = [], years, values = [] } = useAnswer("mapColumns", []).value ?? {};
  const listId = useId();
  const set = (change: Partial<MapFilter>) => changeMap((old) => ({ filter: { ...old.filter, ...change } }));
  // Someone who moves both ends has to begin with one, so the other gives way.
  const setYear = (field: "fromYear" | "toYear", value?: number) =>
    changeMap((old) => {
      const next = { ...old.filter, [field]: value };
      const isReversed = (next.fromYear ?? -Infinity) > (next.toYear ?? Infinity);
      return {
        filter: isReversed ? { ...next, fromYear: undefined, toYear: undefined, [field]: value } : next,
      };
    });
  const year = (label: string, field: "fromYear" | "toYear", end: number): JSX.Element => (
    <NumberField
      isImmediate
      label={label}
      min={-9999}
      max={9999}
      placeholder={String(end)}
      value={filter[field]}
      onChange={(value) => setYear(field, value)}
    />
  );
  return (
    <>
      {years && (
        <div class="map-pair">
          {year("From year", "fromYear", years[0])}
          {year("To year", "toYear", years[1])}
        </div>
      )}
      {names.length > 0 && (
        <SelectField
          label="Filter by column"
          value={filter.column ?? ""}
          options={[["", "None"], ...names.map((name) => [name, name] as const)]}
          onChange={(column) => set({ column: column || undefined, value: "" })}
        />
      )}
      {filter.column !== undefined && (
        <Field
          label="Value"
          hint="A value, a part of some, or a bound such as > 10. Points without such a paper turn grey."
        >
          {(attributes) => (
            <input
              type="text"
              {...attributes}
              key={filter.column}
              list={listId}
              defaultValue={filter.value}
              onChange={(event) => set({ value: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
      <datalist id={listId}>
        {values.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}
