import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { filesOfDrop } from "../runtime/files/droppedFiles";
import { openFiles } from "../runtime/files/openFiles";
import { attempt } from "../runtime/notices";

/** `dragover` repeats while a drag lasts, and no single event tells that it has left the window. */
const DRAG_GONE_MS = 400;

/** Makes the whole window take dropped files, except where a control has taken them already. */
export function DropTarget(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    let timer: number | undefined;
    const onDragOver = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
      clearTimeout(timer);
      timer = window.setTimeout(() => setOver(false), DRAG_GONE_MS);
    };
    const onDrop = (event: DragEvent): void => {
      const transfer = event.dataTransfer;
      setOver(false);
      if (event.defaultPrevented || !transfer?.types.includes("Files")) return;
      event.preventDefault();
      attempt(async () => openFiles(await filesOfDrop(transfer)));
    };
    const listening = new AbortController();
    addEventListener("dragover", onDragOver, { signal: listening.signal });
    addEventListener("drop", onDrop, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver ? (
    <div class="drop-hint">
      <strong>Drop to add to the corpus</strong>
    </div>
  ) : null;
}
