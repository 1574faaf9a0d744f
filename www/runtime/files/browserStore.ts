/** The project that this browser keeps for this address. Several tabs may reach for it at once. */
import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";

const DATABASE = "byline";
/** In Chromium all local files share one database, so each address has keys of its own. */
const fileKey = location.pathname + location.search;
const stampKey = `${fileKey}#stamp`;
const store = createStore(DATABASE, "projects");

export interface Stamp {
  /** New with each write, so that a tab can tell whether the copy is still the one that it knows. */
  id: string;
  /** The checksum of the project in the shared page that made the copy, if it was one. */
  page?: string;
}

/** Tells the other tabs that the copy has been written or erased. */
export const otherTabs = new BroadcastChannel(`${DATABASE} ${fileKey}`);

export async function load(): Promise<{ file: Blob; stamp?: Stamp } | undefined> {
  // Opening the database would create it, and a browser may forbid even asking.
  const databases = await indexedDB.databases().catch(() => []);
  if (!databases.some(({ name }) => name === DATABASE)) return undefined;
  const [file, stamp] = await getMany([fileKey, stampKey], store);
  return file && { file, stamp };
}

/** Writes only over the copy with the `expected` id, in one transaction. Says whether it did. */
export function replace(expected: string | undefined, file: Blob, stamp: Stamp): Promise<boolean> {
  return store("readwrite", (objects) => {
    let isWritten = false;
    const [stamps, files] = [objects.get(stampKey), objects.count(fileKey)];
    files.onsuccess = () => {
      isWritten = (files.result > 0 ? idOf(stamps.result) : undefined) === expected;
      if (!isWritten) return;
      objects.put(file, fileKey);
      objects.put(stamp, stampKey);
    };
    return promisifyRequest(objects.transaction).then(() => {
      if (isWritten) otherTabs.postMessage(null);
      return isWritten;
    });
  });
}

/** A copy of format 1 has no stamp. */
export function idOf(stamp: Stamp | undefined): string {
  return stamp?.id ?? "";
}

export async function erase(): Promise<void> {
  await delMany([fileKey, stampKey], store);
  otherTabs.postMessage(null);
}
