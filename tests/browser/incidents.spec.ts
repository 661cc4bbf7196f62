import { readFileSync } from "node:fs";
import { expect, seriousViolations, test } from "./fixture.ts";
import { illegibleTexts } from "./legibility.ts";

const dump = (name) => readFileSync(new URL(`../cases/incidents/${name}.dump.yaml`, import.meta.url), "utf8");

test("an old dump opens at its own time, on what is wrong and what happens next", async ({ app, page }) => {
  await app.open();
  await app.paste(dump("forced-detach"));
  const opening = page.getByRole("region", { name: "What is wrong now" });
  await expect(opening.getByRole("listitem")).toHaveText([
    /n1 has been unreachable for 20s/,
    /db-0 is waiting for a volume. It is Ready in 6m10s/,
  ]);
  await expect(page.getByText("(from the dump)")).toBeVisible();
  await opening.getByRole("button", { name: "Show the node" }).dblclick();
  await expect(app.details).toContainText("The dump already shows this state: NotReady (Unknown).");
  await opening.getByRole("button", { name: "Show the pod" }).click();
  await expect(app.details).toContainText("db-0");
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 390, height: 844 });
  expect(await illegibleTexts(app)).toEqual([]);
});

test("a link to a dump opens on the same countdown, which no latency profile changes", async ({ app, page }) => {
  await app.open();
  await app.paste(dump("node-down-counting"));
  const next = "2 pods are evicted in 1m to 1m30s";
  await expect(page.locator("#incidents")).toContainText(next);
  await app.tab("latency");
  await expect(app.details).toContainText("There is nothing to compare");
  const link = await app.shareLink();
  const reader = await app.secondTab(link.slice(link.indexOf("#")));
  await expect(reader.results).toContainText(next);
});
