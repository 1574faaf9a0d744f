import type { JSX } from "preact";
import { apiKey, server } from "../runtime/openAlex";
import { TextField } from "./fields";

export function OpenAlexAccess(): JSX.Element {
  return (
    <details>
      <summary>Key and server</summary>
      <div class="stack">
        <TextField
          label="API key"
          hint="Optional, and forgotten when you close the tab. A free key from openalex.org/settings/api raises the daily allowance."
          type="password"
          value={apiKey.value}
          onChange={(key) => (apiKey.value = key)}
        />
        <TextField
          label="Server"
          hint="Change it only for a mirror or your institution’s proxy."
          type="url"
          value={server.value}
          onChange={(address) => (server.value = address)}
        />
      </div>
    </details>
  );
}
