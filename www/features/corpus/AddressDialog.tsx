import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { openAddresses } from "../../runtime/files/openFiles";
import { Dialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";

export function AddressDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [address, setAddress] = useState("");
  const load = (): void => {
    onClose();
    void openAddresses([address.trim()]);
  };
  return (
    <Dialog title="Load from a web address" onClose={onClose}>
      <form class="stack" onSubmit={load}>
        <TextField
          label="Address of the file"
          hint="Any file that could be dropped here. Its host must let other pages read it (CORS)."
          type="url"
          required
          value={address}
          onChange={setAddress}
        />
        <div class="row">
          <button type="submit" class="primary">
            Load
          </button>
        </div>
      </form>
    </Dialog>
  );
}
