import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, seriousViolations, test } from "./fixture.ts";
import { illegibleTexts } from "./legibility.ts";

const printed = (name) => readFileSync(new URL(`../cases/printed/on-call/${name}`, import.meta.url), "utf8");

test("a pasted scheduler message is explained, is escaped and is legible on a phone", async ({ app, page }) => {
  await app.open();
  await app.paste("0/3 nodes are available: 1 node(s) had untolerated taint {<b>a</b>: }, 2 Insufficient cpu.");
  await expect(app.results.locator(".parts li")).toHaveCount(2);
  await expect(app.results).toContainText("{<b>a</b>: }");
  await expect(app.results.locator("code")).toHaveText("kubectl describe nodes");
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 390, height: 844 });
  expect(await illegibleTexts(app)).toEqual([]);
});

test("kubectl describe output is simulated, is not saved and can be converted to YAML", async ({ app }) => {
  await app.open();
  const description = printed("describe-nodes.txt") + printed("describe-pods.txt");
  await app.paste(description);
  await expect(app.results).toContainText("4 Pending, 9 running");
  await expect(app.details).toContainText("can run this pod");
  await app.tab("messages");
  await expect(app.details).toContainText("migrate-n7kjr and search-0");
  expect((await app.savedTexts()).join()).not.toContain("agent-9bfmr");
  await app.region("problems").locator("#fold-notes > summary").click();
  await app.region("problems").getByRole("button", { name: "Convert to YAML" }).click();
  await expect.poll(() => app.text()).toContain("kind: Node");
  await app.ready();
  await expect(app.results).toContainText("4 Pending, 9 running");
  await app.status.getByRole("button", { name: "Undo" }).or(app.control("shell:undo")).first().click();
  await expect.poll(() => app.text()).toBe(description);
});

test("a gzip file is opened, and a damaged one is reported", async ({ app }) => {
  await app.open();
  const file = (buffer) => [{ name: "dump.yaml.gz", mimeType: "application/gzip", buffer }];
  await app.openFiles(file(gzipSync(printed("dump.yaml"))));
  await expect(app.results).toContainText("4 Pending");
  await app.openFiles(file(Buffer.from("plain")));
  await expect(app.status).toContainText("It is damaged, or isn't a gzip file");
});

test("a Pending row and a table of PDBs appear in the results", async ({ app }) => {
  await app.open();
  await app.paste(printed("../pastes/three-tables.txt"));
  await expect(app.results).toContainText("1 Pending");
  await app.tab("pods");
  await expect(app.details.getByRole("row", { name: /api-6d4cf56db6-tz5vw/ })).toContainText("The cause is unknown");
  await app.tab("review");
  await expect(app.details).toContainText("has 1 Pending pod");
  await expect(app.details).toContainText("blocks a node drain");
  await expect(app.details).not.toContainText("no PodDisruptionBudget");
});

test("a pod that fits after an edit to converted YAML now fits", async ({ app }) => {
  await app.open();
  await app.paste(printed("describe-nodes.txt") + printed("describe-pods.txt"));
  await app.region("problems").locator("#fold-notes > summary").click();
  await app.region("problems").getByRole("button", { name: "Convert to YAML" }).click();
  await expect.poll(() => app.text()).toMatch(/^apiVersion: v1\nkind: Node/);
  const converted = await app.text();
  await app.setText(converted.replace("pool: gpu\n  tolerations:\n", "$&  - {key: dedicated, operator: Exists}\n"));
  await expect(app.details).toContainText("now fits on n4");
  await expect(app.region("problems")).not.toContainText("Pending in the dump");
});
