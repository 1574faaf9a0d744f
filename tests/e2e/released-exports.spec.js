import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { root } from "../../tools/shell.js";
import * as wasm from "../../www/generated/byline.js";

test("every released wasm export is still there", () => {
  const released = JSON.parse(readFileSync(join(root, "tests/fixtures/wasm-exports.json"), "utf8"));
  const present = { ...wasm };
  for (const [name, members] of Object.entries(released)) {
    expect(present, name).toHaveProperty(name);
    expect(
      members.filter((member) => !(member in present[name].prototype)),
      name,
    ).toEqual([]);
  }
});
