import type { JSX } from "preact";

export function OutlierExperiment(): JSX.Element | null {
  return null;
}
