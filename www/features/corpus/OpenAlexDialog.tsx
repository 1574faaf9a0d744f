import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../runtime/notices";
import {
  type Entity,
  filterFor,
  findEntities,
  type Kind,
  MOST_WORKS,
  type WorksQuery,
} from "../../runtime/openAlex";
import type { Asked } from "../../runtime/useAnswer";
import { Answered } from "../../ui/Answered";
import { Dialog } from "../../ui/Dialog";
import { NumberField, SelectField, TextField } from "../../ui/fields";
import { counted } from "../../ui/format";
import { OpenAlexAccess } from "../../ui/OpenAlexAccess";
import { importWorks } from "./importWorks";

const KINDS: [Kind, string][] = [
  ["institutions", "an institution"],
  ["sources", "a journal"],
  ["topics", "a topic"],
  ["authors", "an author"],
];

interface LookUp {
  kind: Kind;
  name: string;
}

export function OpenAlexDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [typed, setTyped] = useState<LookUp>({ kind: "institutions", name: "" });
  const [sent, setSent] = useState<LookUp>();
  const found = useEntities(sent);
  const find = (): void => {
    setSent({ ...typed });
  };
  return (
    <Dialog title="Fetch papers from OpenAlex" onClose={onClose}>
      <p class="muted">
        OpenAlex is an open catalogue of research. It is sent what you type here, and nothing about your
        corpus.
      </p>
      <form class="row fields-in-line" onSubmit={find}>
        <SelectField
          label="Papers of"
          options={KINDS}
          value={typed.kind}
          onChange={(kind) => setTyped({ ...typed, kind })}
        />
        <TextField
          label="Name"
          required
          value={typed.name}
          onChange={(name) => setTyped({ ...typed, name })}
        />
        <button type="submit">Find</button>
      </form>
      <div aria-live="polite">
        {sent && (
          <Answered asked={found}>
            {(entities) => <Choice kind={sent.kind} entities={entities} onClose={onClose} />}
          </Answered>
        )}
      </div>
      <OpenAlexAccess />
    </Dialog>
  );
}

function useEntities(lookUp: LookUp | undefined): Asked<Entity[]> {
  const [reply, setReply] = useState<Asked<Entity[]> & { to?: LookUp }>({});
  useEffect(() => {
    if (!lookUp) return;
    const stop = new AbortController();
    findEntities(lookUp.kind, lookUp.name, stop.signal).then(
      (value) => setReply({ to: lookUp, value }),
      (error) => stop.signal.aborted || setReply({ to: lookUp, error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [lookUp]);
  return reply.to === lookUp ? reply : {};
}

function Choice({
  kind,
  entities,
  onClose,
}: {
  kind: Kind;
  entities: Entity[];
  onClose: () => void;
}): JSX.Element {
  const [chosen, setChosen] = useState(entities[0]);
  const [query, setQuery] = useState<Omit<WorksQuery, "name" | "filter">>({
    count: 1000,
    sort: "publication_date:desc",
  });
  if (!chosen)
    return <p class="note">OpenAlex knows nothing of that name. Try another spelling, or fewer words.</p>;
  const fetchWorks = (): void => {
    onClose();
    void importWorks({ ...query, name: chosen.name, filter: filterFor(kind, chosen.id) });
  };
  return (
    <form class="stack" onSubmit={fetchWorks}>
      <fieldset class="entities">
        <legend>Which one?</legend>
        {entities.map((entity) => (
          <label key={entity.id}>
            <input
              type="radio"
              name="entity"
              checked={entity === chosen}
              onChange={() => setChosen(entity)}
            />{" "}
            {entity.name}{" "}
            <span class="small muted">
              {[entity.hint, entity.worksCount && counted(entity.worksCount, "paper")]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </label>
        ))}
      </fieldset>
      <div class="row fields-in-line">
        <NumberField
          label="From year"
          placeholder="any"
          min={1000}
          max={query.toYear ?? 2200}
          value={query.fromYear}
          onChange={(fromYear) => setQuery({ ...query, fromYear })}
        />
        <NumberField
          label="To year"
          placeholder="any"
          min={1000}
          max={2200}
          value={query.toYear}
          onChange={(toYear) => setQuery({ ...query, toYear })}
        />
        <NumberField
          label="Papers at most"
          min={1}
          max={MOST_WORKS}
          value={query.count}
          onChange={(count = 1000) => setQuery({ ...query, count })}
        />
        <SelectField
          label="Take first"
          options={[
            ["publication_date:desc", "the newest"],
            ["cited_by_count:desc", "the most cited"],
          ]}
          value={query.sort}
          onChange={(sort) => setQuery({ ...query, sort })}
        />
      </div>
      <div class="row">
        <button type="submit" class="primary">
          Fetch papers
        </button>
        <span class="small muted">Only papers with an abstract are fetched.</span>
      </div>
    </form>
  );
}
