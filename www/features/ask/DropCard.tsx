import type { ComponentChildren, JSX } from "preact";
import { filesOfDrop } from "../../runtime/files/droppedFiles";
import { attempt } from "../../runtime/notices";

interface Props {
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

/** A question's form. Files dropped on it are asked about, and not added to the corpus. */
export function DropCard({ onFiles, children }: Props): JSX.Element {
  const claim = (event: DragEvent): boolean => {
    const isFree = !event.defaultPrevented && event.dataTransfer?.types.includes("Files") === true;
    if (isFree) event.preventDefault();
    return isFree;
  };
  const take = (event: DragEvent): void => {
    const drop = event.dataTransfer;
    if (drop && claim(event)) attempt(async () => onFiles(await filesOfDrop(drop)));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button inside does the same for the keyboard
    <div class="card stack" onDragOver={claim} onDrop={take}>
      {children}
    </div>
  );
}
