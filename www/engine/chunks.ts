/** Files that a worker wrote in pieces. */
import { free } from "./protocol";
import type { Bytes } from "./types";

/** Making a blob copies its bytes, and a large project's would stall the page. */
const CHUNKS_AT_ONCE = 8;

/** The chunks are used up. */
export async function joined(chunks: Bytes[]): Promise<Blob> {
  const parts = [];
  while (chunks.length > 0) {
    const some = chunks.splice(0, CHUNKS_AT_ONCE);
    parts.push(new Blob(some));
    free(some);
    if (chunks.length > 0) await nextTask();
  }
  return new Blob(parts);
}

/** Lets waiting messages and input in, which a bare `await` does not. A timer would crawl in a hidden tab. */
export function nextTask(channel = new MessageChannel()): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
