import { defineConfig } from "@playwright/test";
import { findTestChromium, launchOptions } from "./tools/browser.js";

export default defineConfig({
  projects: [
    { name: "unit", testDir: "tests/unit" },
    { name: "browser", testDir: "tests/e2e" },
  ],
  // Generous, since nothing here measures speed.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    launchOptions: launchOptions(findTestChromium()),
    viewport: { width: 1360, height: 860 },
    actionTimeout: 60_000,
  },
});
