import "./styles/theme.css";
import "./styles/base.css";
import "./views/parts/parts.css";
import { render } from "preact";
import { loadWasm } from "./engine/wasm";
import { attempt, messageOf } from "./state/notices";
import { openAtStart } from "./state/opening";
import { listSamples } from "./state/samples";
import { palette } from "./state/theme";
import { App } from "./views/shell/App";

const root = document.getElementById("app") as HTMLElement;
palette.subscribe(() => {});

try {
  await Promise.all([loadWasm(), listSamples()]);
  render(<App />, root);
  await attempt(openAtStart);
} catch (error) {
  render(
    <main class="page">
      <h1>Byline cannot start</h1>
      <p class="note error" role="alert">
        {messageOf(error)}
      </p>
    </main>,
    root,
  );
}
