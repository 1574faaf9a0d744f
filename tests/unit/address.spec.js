import { expect, test } from "@playwright/test";

const visits = [];
Object.assign(globalThis, {
  location: { hash: "" },
  history: { pushState: (_, __, hash) => visits.push(hash), replaceState() {} },
  addEventListener() {},
});
const address = await import("../../www/runtime/address.ts");

test("a link changes only what it names, and any word survives it", () => {
  address.goTo("#view=map&author=3&paper=4");
  expect(address.linkTo({ author: 0, paper: undefined })).toBe("#view=map&author=0");
  address.navigate({ word: "a&b=#é +" });
  expect(address.parameter("word")).toBe("a&b=#é +");
});

test("only a short whole number is an id", () => {
  for (const [text, id] of [["0", 0], ["42", 42], [""], ["-1"], ["1.5"], ["1e3"], ["1234567890"]]) {
    address.goTo(`#author=${text}`);
    expect(address.selectedAuthor.value, text).toBe(id);
  }
});

test("going nowhere, or clearing the selection, adds no step for Back", () => {
  address.goTo("#view=ask&part=read&author=1&paper=2&compare=3&word=ice&topic=4&at=0_0_2");
  visits.length = 0;
  address.navigate({ paper: 2 });
  address.clearSelection();
  expect([address.linkTo({}), visits]).toEqual(["#view=ask&part=read", []]);
});
