import { expect, test } from "@playwright/test";
import { read } from "../../tools/common.mjs";
import { findPrivate } from "../../web/shell/documents/privacy.ts";

// The engine's test reads the same table.
test("the shell finds the same private data as the engine in each test case", () => {
  const cases = JSON.parse(read("internal/input/privacy/testdata/cases.json"));
  expect(cases.length).toBeGreaterThan(0);
  for (const { name, text, holds, line } of cases)
    expect.soft(findPrivate(text), name).toEqual(holds && { holds, line });
});
