import "./styles/theme.css";
import "./styles/base.css";
import "./views/parts/parts.css";
import { type JSX, render } from "preact";
import { loadWasm } from "./engine/wasm";
import { attempt, messageOf } from "./state/notices";
import { openAtStart } from "./state/opening";
import { listSamples } from "./state/samples";
import { palette } from "./state/theme";
import { App } from "./views/shell/App";

function show(content: JSX.Element): void {
  const root = document.getElementById("app") as HTMLElement;
  root.querySelector(":scope > p")?.remove();
  render(content, root);
}

palette.subscribe(() => {});

try {
  await Promise.all([loadWasm(), listSamples()]);
  show(<App />);
  await attempt(openAtStart);
} catch (error) {
  show(
    <main class="page">
      <h1>Byline cannot start</h1>
      <p class="note error" role="alert">
        {messageOf(error)}
      </p>
    </main>,
  );
}
