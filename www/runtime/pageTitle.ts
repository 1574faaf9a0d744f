import { signal } from "@preact/signals";
import { embedded } from "../engine/embedded";

/** The title that a shared page's maker gave it. */
export const pageTitle = signal<string | undefined>(undefined);

export async function readPageTitle(): Promise<void> {
  pageTitle.value = await (await embedded("title"))?.text();
}
