import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { destinations, takeDropped, undecided } from "../runtime/files/destinations";
import { filesOfDrop } from "../runtime/files/droppedFiles";
import { attempt } from "../runtime/notices";
import { Dialog } from "../ui/Dialog";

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
      attempt(async () => takeDropped(await filesOfDrop(transfer)));
    };
    const listening = new AbortController();
    addEventListener("dragover", onDragOver, { signal: listening.signal });
    addEventListener("drop", onDrop, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  const [only, another] = destinations.value;
  if (undecided.value) return <WhereTo {...undecided.value} />;
  return isOver ? (
    <div class="drop-hint">
      <strong>Drop to {another ? "choose where they go" : only?.action}</strong>
    </div>
  ) : null;
}

function WhereTo({ files, choices }: NonNullable<typeof undecided.value>): JSX.Element {
  const close = (): void => {
    undecided.value = undefined;
  };
  return (
    <Dialog title="Where should this go?" onClose={close}>
      <p>{files.length === 1 ? files[0]?.name : `${files.length} files`}</p>
      <div class="row">
        {choices.map(({ action, take }) => (
          <button
            key={action}
            type="button"
            onClick={() => {
              close();
              attempt(() => take(files));
            }}
          >
            {action.charAt(0).toUpperCase() + action.slice(1)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
