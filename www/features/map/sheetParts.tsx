/** What the map's sheets and the side panel have in common. */
import "./map.css";
import type { JSX } from "preact";
import type { MapMetric, MapNeighbour } from "../../engine/types";
import { linkTo } from "../../runtime/address";
import { DataTable } from "../../ui/DataTable";
import { Choices } from "./Choices";
import { metric } from "./state";

export function SheetHeader({ title, onClose }: { title: string; onClose: () => void }): JSX.Element {
  return (
    <header>
      <h2>{title}</h2>
      <button type="button" class="quiet small" aria-label={`Close: ${title}`} onClick={onClose}>
        Close
      </button>
    </header>
  );
}

interface LinkProps {
  author?: number;
  paper?: number;
  label: string;
}

/** Selects an author or a paper, or without either, the word that is the label. */
export function PointLink({ author, paper, label }: LinkProps): JSX.Element {
  const other = paper === undefined ? { view: "map", word: label } : { paper };
  const changes = author === undefined ? other : { author, paper: undefined };
  return <a href={linkTo(changes)}>{label}</a>;
}

export function MetricChoice(): JSX.Element {
  return (
    <Choices
      label="Measure of nearness"
      options={[
        ["cosine", "Cosine"],
        ["euclidean", "Euclidean"],
      ]}
      value={metric.value}
      onPick={(picked) => {
        metric.value = picked;
      }}
    />
  );
}

interface TableProps {
  kind: "Author" | "Word";
  measure: MapMetric;
  rows: MapNeighbour[];
}

export function NeighbourTable({ kind, measure, rows }: TableProps): JSX.Element {
  const name = `Nearest ${kind.toLowerCase()}s`;
  if (rows.length === 0) return <p class="muted small">There is no other {kind.toLowerCase()}.</p>;
  return (
    <div class="map-neighbours">
      <DataTable
        name={name}
        rows={rows}
        columns={[
          {
            title: kind,
            value: (row) => row.label,
            show: (row) => <PointLink author={row.author} label={row.label} />,
          },
          {
            title: measure === "cosine" ? "Similarity" : "Distance",
            value: (row) => row.value,
            show: (row) => row.value.toFixed(3),
            numeric: true,
          },
        ]}
      />
    </div>
  );
}
