import "./ui/theme.css";
import "./ui/base.css";
import "./ui/components.css";
import "./ui/map/surface.css";
import { type JSX, render } from "preact";
import { loadWasm } from "./engine/wasm";
import { openAtStart } from "./runtime/files/openFiles";
import { attempt, messageOf } from "./runtime/notices";
import { readPageTitle } from "./runtime/pageTitle";
import { App } from "./shell/App";
import { keepFocus } from "./shell/focus";
import { listSamples } from "./shell/samples";
import { palette } from "./ui/theme";

function show(content: JSX.Element): void {
  const root = document.getElementById("app") as HTMLElement;
  root.querySelector(":scope > p")?.remove();
  render(content, root);
}

// There is no server to send a form to.
addEventListener("submit", (event) => event.preventDefault(), { capture: true });
// A button may take its row away, and the second half of a double click would then hit the next row's.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest(":is(tr, li) button"))
      event.stopPropagation();
  },
  { capture: true },
);
// The browser can point at a refused field only if that is not folded away.
addEventListener(
  "invalid",
  ({ target }) => (target as Element).closest("details")?.setAttribute("open", ""),
  { capture: true },
);
keepFocus();
palette.subscribe(() => {});

try {
  const engine = loadWasm();
  void readPageTitle();
  // The welcome can be drawn without the engine, though not yet used.
  await Promise.all([listSamples(), location.hash.length > 1 && engine]);
  document.body.inert = true;
  show(<App />);
  await engine.finally(() => {
    document.body.inert = false;
  });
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
