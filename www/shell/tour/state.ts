/** Where the tour stands. It is offered with a bundled sample, and remembered only until the page closes. */

import { computed, signal } from "@preact/signals";
import { projectVersion } from "../../runtime/project";
import { resettingSignal } from "../../runtime/resettingSignal";
import { openedSample } from "../samples";

/** `undefined` while no tour runs. */
export const tourStop = resettingSignal<number>(projectVersion);
const isDeclined = signal(false);

export const isTourOffered = computed(() => openedSample.value && !isDeclined.value);

export function endTour(): void {
  tourStop.value = undefined;
  isDeclined.value = true;
}
