import type { JSX } from "preact";
import type { LossPoint } from "../../engine/types";
import { rankingLive } from "../../runtime/training";
import { Chart } from "../../ui/Chart";

export function LossCurve({ losses, bare }: { losses: LossPoint[]; bare?: boolean }): JSX.Element {
  return (
    <Chart
      title="Training loss (lower fits better)"
      height={150}
      bare={bare}
      chart={{
        kind: "plot",
        x: { label: "Passes over the papers", min: 0 },
        y: { label: "Loss", min: 0 },
        series: [{ name: "Loss", mark: "line", points: losses.map(({ epoch, loss }) => [epoch, loss]) }],
      }}
    />
  );
}

export function LiveLoss(): JSX.Element | null {
  const losses = rankingLive.value?.losses;
  if (!losses?.length) return null;
  return (
    <div class="card live-loss">
      <strong class="small">Learning who uses which words</strong>
      <LossCurve losses={losses} bare />
    </div>
  );
}
