import { readFileSync } from "node:fs";
import { read } from "../../tools/common.mjs";
import { type App, expect, seriousViolations, test } from "./fixture.ts";
import { cronJob, dump, pod, secret } from "./samples.ts";

async function writeDocuments(app: App, ...names: string[]): Promise<void> {
  for (const name of names) {
    await app.documents();
    await app.dialog.getByRole("button", { name: "New document" }).click();
    await app.setText(cronJob(name));
  }
}

/** Reports whether the page would ask for confirmation before it closes. */
function warnsOnClosing(app: App): Promise<boolean> {
  return app.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("documents are listed, opened, renamed, downloaded, deleted and restored", async ({ app, page }) => {
  await writeDocuments(await app.open(), "alpha", "beta");
  const rows = await app.documents();
  await expect(rows.locator("strong")).toHaveText(["CronJob beta", "CronJob alpha"]);
  await expect(rows.first().locator(".preview")).toHaveText(/\d{4}, \d\d:\d\d.*30 4 \* \* \*/);
  expect(await seriousViolations(page)).toEqual([]);

  await rows.last().getByRole("button", { name: "Rename" }).click();
  await page.keyboard.type("<b>Nightly</b>\n");
  const download = page.waitForEvent("download");
  await rows.last().getByRole("button", { name: "Download <b>Nightly</b>" }).click();
  expect((await download).suggestedFilename()).toBe("b-Nightly-b.yaml");
  expect(readFileSync(await (await download).path(), "utf8")).toBe(cronJob("alpha"));

  await rows.first().getByRole("button", { name: "Delete" }).click();
  expect(await app.savedTexts()).toEqual([cronJob("alpha")]);
  expect(await app.text()).toBe(cronJob("alpha"));
  await rows.first().getByRole("button", { name: "Undo" }).click();
  expect(await app.text()).toBe(cronJob("beta"));
  await rows.last().getByRole("button", { name: "Delete" }).click();
  await page.keyboard.press("Escape");
  await app.status.getByRole("button", { name: "Undo" }).click();

  await app.reload();
  await app.openDocument("<b>Nightly</b>");
  await app.open();
  expect(await app.text()).toBe(cronJob("alpha"));
  await expect(app.heading).toHaveText("<b>Nightly</b>Saved");
});

test("each document has its own history", async ({ app }) => {
  await writeDocuments(await app.open(), "alpha", "beta");
  await app.openDocument("alpha");
  await app.control("shell:undo").click();
  await expect.poll(() => app.text()).toBe("");
  await app.control("shell:undo").click();
  await expect(app.status).toContainText("nothing to undo");
  await app.control("shell:redo").click();
  await expect.poll(async () => (await app.savedTexts()).sort()).toEqual([cronJob("alpha"), cronJob("beta")]);
});

test("a document that can't be saved is labeled, stays in the list and causes a warning on closing", async ({
  app,
}) => {
  await writeDocuments(await app.open(), "alpha");
  expect(await warnsOnClosing(app)).toBe(false);
  await app.setText(`${pod("web")}---\n${secret}`);
  await expect(app.heading).toContainText("Not saved, because it contains a Secret (line 10)");
  await app.control("example").selectOption("tour");
  await expect(app.heading).toContainText("Example");
  expect(await warnsOnClosing(app)).toBe(true);
  await app.openDocument("Not saved");
  expect(await app.text()).toContain(secret);
  await app.control("shell:save-draft").click();
  await expect(app.heading).toContainText("a copy is saved");
  expect(await warnsOnClosing(app)).toBe(false);
  await app.append("#");
  expect(await warnsOnClosing(app)).toBe(true);
});

test("YAML that the engine would strip from a link is not stored", async ({ app }) => {
  await app.open();
  for (const text of [
    dump(1),
    secret.replace("kind: Secret", "kind:   'Secret'"),
    "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: Yg==}}",
    '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"}}',
    "kubectl create secret generic a --from-literal=a=b",
    "Name:         web\nNamespace:    shop\n",
    pod("web").replace("  name:", '  creationTimestamp: "2020-01-01T00:00:00Z"\n  name:'),
  ]) {
    await app.setText(text);
    await app.control("shell:share").click();
    await expect(app.dialog).toContainText("Stripped");
    await app.page.keyboard.press("Escape");
    await expect(app.dialog).toHaveCount(0);
    expect(await app.savedTexts(), text).toEqual([]);
  }
});

test("when storage is full the page says so, and saves again once there is room", async ({ app, page }) => {
  await writeDocuments(await app.open(), "alpha");
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`ballast${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.append(`# ${"more".repeat(10)}`);
  await expect(app.heading).toContainText("storage is blocked or full");
  expect(await warnsOnClosing(app)).toBe(true);
  await page.evaluate(() => localStorage.removeItem("ballast0"));
  await app.append("!");
  expect(await app.savedTexts()).toEqual([await app.text()]);
  expect(await warnsOnClosing(app)).toBe(false);
});

test("a document deleted in another tab can be saved again", async ({ app }) => {
  await writeDocuments(await app.open(), "alpha");
  const rows = await (await app.secondTab()).documents();
  await rows.getByRole("button", { name: "Delete" }).click();
  await expect(app.heading).toContainText("deleted in another tab");
  await app.control("shell:save").click();
  expect(await app.savedTexts()).toEqual([cronJob("alpha")]);
});

test("everything that the first release stored is migrated exactly once", async ({ app, page }) => {
  const released = JSON.parse(read("tests/formats/storage-v1.json"));
  const stored = (key: string) => JSON.parse(released[`kubewhen:${key}`]).value;
  await page.goto(`${app.site}LICENSE.txt`);
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, released);
  await app.open();
  expect(await app.text()).toBe(stored("draft").text);
  await expect(app.frame).toHaveAttribute("data-theme", "dark");
  await app.reload();
  expect(await app.savedTexts()).toHaveLength(3);

  for (const id of ["clock-changes", "our-own"]) {
    await app.open(`#lesson=${id}`);
    await expect(app.element.locator(`#lesson-${id}`)).toBeVisible();
    expect(await app.text()).toBe(stored(`lesson:${id}`).text);
  }
  await app.open("#lesson=clock-changes");
  await expect(app.region("lesson").locator("h2 .tick.met")).toBeVisible();
  await expect(app.results).not.toContainText("Predict first");
});

test("documents in the current format open", async ({ app, page }) => {
  const released = JSON.parse(read("tests/formats/documents-v1.json"));
  await page.goto(`${app.site}LICENSE.txt`);
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, released);
  await app.open();
  expect(await app.text()).toBe("0 9 * * 1\n");
  await expect(app.heading).toHaveText("MondaysShared with youSaved");
  await expect(app.results).toContainText("Monday 15 March");
  await app.open("#lesson=clock-changes");
  expect(await app.text()).toBe("15 3 * * *\n");
  await expect(app.region("lesson").getByText("Hint:", { exact: true })).toHaveCount(1);
});

test("a Secret is not stored while its kind is missing, and ordinary words are not mistaken for one", async ({
  app,
}) => {
  await app.open();
  for (const kind of ["kind: Secre", "kind: ", ""]) await app.setText(secret.replace("kind: Secret", kind));
  expect(await app.savedTexts()).toEqual([]);
  const ordinary = `# runs as uid: 1000\n${pod("web")}---\n${secret.replace("Secret", "ConfigMap").replace("password", "color")}`;
  await app.setText(ordinary);
  expect(await app.savedTexts()).toEqual([ordinary]);
});

test("renaming and deleting use the latest version of a document that another tab has edited", async ({
  app,
  page,
}) => {
  await writeDocuments(await app.open(), "alpha", "beta");
  const row = (await app.documents()).last();
  const other = await app.secondTab();
  await other.openDocument("alpha");
  await other.append("# later");
  await row.getByRole("button", { name: "Rename" }).click();
  await page.keyboard.type("Named\n");
  expect((await app.savedTexts()).sort()).toEqual([`${cronJob("alpha")}# later`, cronJob("beta")]);
  await row.getByRole("button", { name: "Delete" }).click();
  await expect(other.heading).toContainText("deleted in another tab");
  await row.getByRole("button", { name: "Undo" }).click();
  await expect(other.heading).not.toContainText("Not saved");
});
