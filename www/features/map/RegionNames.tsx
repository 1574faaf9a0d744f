import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../../runtime/notices";
import { change } from "../../runtime/project";
import { Dialog } from "../../ui/Dialog";

/** A button, and the dialog in which regions are renamed. */
export function RegionNames({ names }: { names: string[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="row">
      <button type="button" class="quiet small" onClick={() => setOpen(true)}>
        Rename regions
      </button>
      {isOpen && (
        <Dialog title="Rename regions" onClose={() => setOpen(false)}>
          <p class="muted">Empty a name to get that of the region’s terms back.</p>
          {names.map((name, region) => name && <RegionName key={region} region={region} name={name} />)}
        </Dialog>
      )}
    </div>
  );
}

function RegionName({ region, name }: { region: number; name: string }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const save = (): void => {
    if (draft !== undefined)
      attempt(() => change("nameRegion", region, draft).then(() => setDraft(undefined)));
  };
  return (
    <input
      type="text"
      aria-label={`Name of region ${region + 1}`}
      maxLength={80}
      value={draft ?? name}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={save}
    />
  );
}
