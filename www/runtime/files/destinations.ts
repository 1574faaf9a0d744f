/** Where files go that are dropped on the page: where the view suggests, or where the user then says. */
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { openFiles } from "./openFiles";
import { isProjectFile } from "./projectFile";

export interface Destination {
  /** Completes "Drop to …", and is a button's text once its first letter is a capital. */
  action: string;
  take: (files: File[]) => unknown;
}

export const CORPUS: Destination = { action: "add to the corpus", take: openFiles };

/** The view's own. With several, the user is asked. */
export const destinations = signal<Destination[]>([CORPUS]);
/** Where the header's “Add files” may lead. */
const headerDestinations = signal<Destination[]>([CORPUS]);
export const undecided = signal<{ files: File[]; choices: Destination[] } | undefined>(undefined);

/** While the component is shown, drops go to these. Both lists must be constants. */
export function useDestinations(own: Destination[], fromHeader?: Destination[]): void {
  useLayoutEffect(() => {
    [destinations.value, headerDestinations.value] = [own, fromHeader ?? [CORPUS]];
    return () => {
      if (destinations.value === own) [destinations.value, headerDestinations.value] = [[CORPUS], [CORPUS]];
    };
  }, [own, fromHeader]);
}

export async function takeDropped(files: File[], choices = destinations.value): Promise<void> {
  const [only, another] = choices;
  if (files.length === 0) return;
  if ((await Promise.all(files.map(isProjectFile))).includes(true)) await openFiles(files);
  else if (another) undecided.value = { files, choices };
  else await only?.take(files);
}

export function takeAdded(files: File[]): Promise<void> {
  return headerDestinations.value.length > 1
    ? takeDropped(files, headerDestinations.value)
    : openFiles(files);
}
