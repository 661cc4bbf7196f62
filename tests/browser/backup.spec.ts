import { readFileSync } from "node:fs";
import { read } from "../../tools/common.mjs";
import { expect, test } from "./fixture.ts";
import { cronJob, file, secret } from "./samples.ts";

async function downloadAll(app) {
  const download = app.page.waitForEvent("download");
  await app.dialog.getByRole("button", { name: "Download all documents" }).click();
  return readFileSync(await (await download).path(), "utf8");
}

async function load(app, content) {
  const chooser = app.page.waitForEvent("filechooser");
  await app.dialog.getByRole("button", { name: "Load documents" }).click();
  await (await chooser).setFiles(file("all.json", content));
}

test("a backup has every document in full, and restores them after storage is cleared", async ({ app, page }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  await app.documents();
  await app.dialog.getByRole("button", { name: "New document" }).click();
  await app.setText(secret);
  await app.documents();
  const backup = await downloadAll(app);
  await expect(app.dialog).toContainText("Downloaded 2 documents. The file contains private data");

  const later = await app.secondTab();
  await page.close();
  await later.page.evaluate(() => localStorage.clear());
  await later.open();
  const rows = await later.documents();
  await load(later, backup);
  await expect(later.dialog).toContainText("Loaded 2 documents. 1 document couldn't be saved in this browser");
  await expect(rows).toContainText(["Current", "Secret loginNot saved", "CronJob mine"]);
  expect(await later.savedTexts()).toEqual([cronJob("mine")]);
  await load(later, backup);
  await expect(later.dialog).toContainText("Skipped 2 documents that you already have");
  await expect(rows).toHaveCount(3);
  await rows.nth(1).locator(".entry").click();
  await expect.poll(() => later.text()).toBe(secret);
});

test("a version 1 backup also loads through Open, and the current document stays open", async ({ app }) => {
  const sample = read("tests/formats/all-documents-v1.json");
  await app.open();
  await app.setText(cronJob("mine"));
  await app.openFiles(file("renamed.txt", sample));
  await expect(app.dialog.locator(".documents li")).toContainText(["CronJob mine", "Clock changes", "Mondays"]);
  expect(JSON.parse(await downloadAll(app)).documents).toEqual(expect.arrayContaining(JSON.parse(sample).documents));
  await app.open();
  expect(await app.text()).toBe(cronJob("mine"));
});

test("a backup that is opened with another file is not treated as YAML", async ({ app }) => {
  await app.open();
  await app.openFiles([
    file("all.json", read("tests/formats/all-documents-v1.json")),
    file("mine.yaml", cronJob("mine")),
  ]);
  await expect
    .poll(async () => (await app.savedTexts()).sort())
    .toEqual(["0 9 * * 1\n", "15 3 * * *\n", cronJob("mine")]);
});

test("nothing is loaded from a backup that is damaged, too new or in another format", async ({ app }) => {
  const sample = read("tests/formats/all-documents-v1.json");
  await (await app.open()).documents();
  for (const [content, message] of [
    [sample.slice(0, -30), "is damaged"],
    [sample.replace('"version": 1', '"version": 2'), "newer version"],
    [sample.replace('"text"', '"txet"'), "is damaged"],
  ]) {
    await load(app, content);
    await expect(app.dialog).toContainText(message);
  }
  expect(await app.savedTexts()).toEqual([]);
});

test("persistent storage is requested only after the user has saved something", async ({ app, page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    if (navigator.storage) navigator.storage.persist = async () => ++window.asked > 0;
  });
  await app.open();
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await app.append("# mine");
  expect(await page.evaluate(() => window.asked)).toBe(1);
});
