/** Shares of a whole, as one stacked bar with a legend. */
import type { ComponentChildren, JSX } from "preact";
import type { TopicShare } from "../engine/types";
import { linkTo } from "../runtime/address";
import type { Column } from "./DataTable";
import { percent, whole } from "./format";

/** The theme's last series colour is grey, and is kept for the rest. */
export const COLOURS = 7;
const MOST_TOPICS = 5;
const SMALLEST_SHARE = 0.03;

interface Slice {
  label: ComponentChildren;
  share: number;
}

export function topicAddress(topic: number): string {
  return linkTo({ view: "topics", part: undefined, topic: topic + 1 });
}

export function finePercent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function inkOf(place: number): Record<string, string> {
  return { "--ink": `var(--series-${place})` };
}

/** The topics of a mixture that are worth a colour. */
export function mainTopics(mixture: TopicShare[]): TopicShare[] {
  return mixture.slice(0, MOST_TOPICS).filter(({ share }, place) => place === 0 || share >= SMALLEST_SHARE);
}

export function TopicShares({ mixture }: { mixture: TopicShare[] }): JSX.Element {
  const slices = mainTopics(mixture).map(({ topic, name, share }) => ({
    label: <a href={topicAddress(topic)}>{name}</a>,
    share,
  }));
  return <Shares slices={slices} rest="Other topics" />;
}

export function Shares({ slices, rest }: { slices: Slice[]; rest: string }): JSX.Element {
  const left = slices.reduce((left, { share }) => left - share, 1);
  const all = slices.map((slice, place) => ({ ...slice, place }));
  if (left >= 0.005) all.push({ label: rest, share: left, place: COLOURS });
  return (
    <div class="shares">
      <div class="shares-bar">
        {all.map(({ share, place }) => (
          <span key={place} style={{ ...inkOf(place), flexGrow: share }} />
        ))}
      </div>
      <ul class="plain small">
        {all.map(({ label, share, place }) => (
          <li key={place} style={inkOf(place)}>
            <span>{label}</span>
            <span class="number">{percent(share)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Small perplexities keep a decimal, so that close ones can be told apart. */
export function perplexityText(perplexity: number): string {
  return perplexity < 100 ? perplexity.toFixed(1) : whole(perplexity);
}

export const PERPLEXITY_COLUMN: Column<{ perplexity: number }> = {
  title: "Perplexity",
  numeric: true,
  value: (row) => row.perplexity.toFixed(1),
  show: (row) => perplexityText(row.perplexity),
};
