import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Download } from "@playwright/test";
import { read } from "../../tools/common.mjs";
import { App, expect, seriousViolations, test } from "./fixture.ts";
import { deployment, dump, password, pod, secret } from "./samples.ts";
import { openInPage } from "./servers.ts";

const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const lonely = windows(`# The shop\n${deployment("lonely", 1)}`);

function folderWith(files: Record<string, string>, name = "shop"): string {
  const folder = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Only the browser itself can put a folder in a drop event. */
async function drop(app: App, folder: string): Promise<void> {
  const browser = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

async function fix(app: App, name: string): Promise<void> {
  await app.ready();
  await app.tab("review");
  const finding = app.results.locator("#review .findings > li", { hasText: `${name} is down for` });
  await finding.getByRole("button", { name: "Find a fix" }).click();
  await finding.getByRole("button", { name: "Apply" }).first().click();
  await expect(app.results.locator("#applied")).toBeVisible();
  await app.ready();
}

/** Clicks a control, and returns the contents of what it downloads by name. */
async function downloads(app: App, action: string, count = 1): Promise<Record<string, string>> {
  const started: Download[] = [];
  const collect = (download: Download) => started.push(download);
  app.page.on("download", collect);
  await app.control(action).click();
  await expect.poll(() => started.length).toBe(count);
  const saved = await Promise.all(
    started.map(async (d) => [d.suggestedFilename(), readFileSync(await d.path(), "utf8")]),
  );
  app.page.off("download", collect);
  expect(started).toHaveLength(count);
  return Object.fromEntries(saved);
}

function gitApply(folder: string, diff = ""): void {
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: folder, input: diff });
}

test("a fix in a dropped folder comes back as its own file, and as a diff that git applies", async ({ app, page }) => {
  const folder = folderWith({
    "deploy/lonely.yaml": lonely,
    "deploy/other.yaml": deployment("other", 3),
    "package.json": "{}",
    "compose.yaml": "services: {}\n",
    "node_modules/a/pod.yaml": pod("stray"),
  });
  await app.open();
  await drop(app, folder);
  await expect(app.status).toContainText("Opened shop. Skipped 2 other files.");
  expect(await app.text()).not.toMatch(/stray|services/);
  await fix(app, "lonely");
  expect(await seriousViolations(page)).toEqual([]);

  const files = await downloads(app, "shell:download");
  expect(Object.keys(files)).toEqual(["lonely.yaml"]);
  expect(files["lonely.yaml"]).toMatch(/^\ufeff# The shop\r\n(.*\r\n)* {2}replicas: 2\r\n(.*\r\n)+$/);
  expect(files["lonely.yaml"]).not.toContain("other");

  await app.reload();
  await app.control("set", "dialog=export").click();
  gitApply(folder, (await downloads(app, "shell:diff"))["kubewhen.patch"]);
  expect(readFileSync(join(folder, "deploy/lonely.yaml"), "utf8")).toBe(files["lonely.yaml"]);
});

test("YAML that belongs to none of the opened files is downloaded separately", async ({ app }) => {
  await app.open();
  await app.control("set", "dialog=dump").click();
  await app.choose("shell:folder", folderWith({ "a.yaml": pod("alpha"), "b.yaml": pod("beta") }));
  await expect.poll(() => app.text()).toContain("beta");
  await app.control("set", "dialog=export").click();
  await app.control("shell:diff").click();
  await expect(app.status).toContainText("none of your files has changed");
  await app.append("# Mine\n---\n@daily");
  await app.control("set", "dialog=export").click();
  expect(await downloads(app, "shell:download", 2)).toEqual({
    "b.yaml": `${pod("beta")}# Mine\n`,
    "kubewhen.yaml": "@daily",
  });
});

test("files that share a name are downloaded with their folders, and an emptied file is mentioned", async ({ app }) => {
  await app.open();
  await drop(app, folderWith({ "api/pod.yaml": pod("api"), "web/pod.yaml": pod("web") }));
  await expect.poll(() => app.text()).toContain("web");
  await app.setText(`${pod("api")}# Mine\n`);
  await app.control("set", "dialog=export").click();
  expect(await downloads(app, "shell:download")).toEqual({ "api_pod.yaml": `${pod("api")}# Mine\n` });
  await app.control("set", "dialog=export").click();
  await downloads(app, "shell:diff");
  await expect(app.status).toContainText("Nothing is left of web/pod.yaml in the editor.");
});

test("a fix changes an attached file, and Undo restores it", async ({ app }) => {
  const large = `${deployment("lonely", 1)}${"# This comment makes the file too large for the editor.\n".repeat(6000)}`;
  const folder = folderWith({ "large.yaml": large });
  await app.open();
  await app.openFiles([join(folder, "large.yaml")]);
  await expect(app.region("files")).toContainText("large.yaml");
  await fix(app, "lonely");
  expect(await app.text()).toBe("");
  const fixed = (await downloads(app, "shell:download"))["large.yaml"];
  expect(fixed).toContain("replicas: 2");
  gitApply(folder, (await downloads(app, "shell:diff"))["kubewhen.patch"]);
  expect(readFileSync(join(folder, "large.yaml"), "utf8")).toBe(fixed);

  await app.editor.press("ControlOrMeta+z");
  await expect(app.results).toContainText("1 pod on 3 nodes");
  await app.control("set", "dialog=export").click();
  expect(await downloads(app, "shell:download")).toEqual({ "large.yaml": large });
});

test("an opened file that had a Secret is never stored, even after the Secret is deleted", async ({ app, page }) => {
  await app.open();
  await drop(app, folderWith({ "a.yaml": `${pod("alpha")}---\n${secret}`, "b.yaml": pod("beta") }));
  await expect.poll(() => app.text()).toContain(password);
  await app.setText(`${pod("alpha")}---\n${pod("beta")}`);
  await expect.poll(() => app.savedTexts()).toContain(`${pod("alpha")}---\n${pod("beta")}`);
  const stored = await page.evaluate(() => JSON.stringify({ ...localStorage }));
  expect(stored).toContain("b.yaml");
  expect(stored).not.toContain("a.yaml");
});

test("stored files in the current format are downloaded under their names", async ({ app, page }) => {
  await page.goto(`${app.site}LICENSE.txt`);
  const released = JSON.parse(read("tests/formats/opened-files-v1.json"));
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, released);
  await app.open();
  await app.control("set", "dialog=export").click();
  expect(await downloads(app, "shell:download")).toEqual({ "b.txt": "30 3 * * *\r\n" });
});

test("a folder that needs building gets the command to run", async ({ app }) => {
  await app.open();
  const example = await app.text();
  await drop(app, folderWith({ "kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": pod("alpha") }, "my shop"));
  await expect(app.status).toContainText(/built with Kustomize.*run kubewhen open 'my shop'/);
  await drop(app, folderWith({ "web/Chart.yaml": "name: web\n", "web/templates/a.yaml": "{{ .Values.a }}" }, "charts"));
  await expect(app.status).toContainText(/built with Helm.*run kubewhen open charts\/web/);
  expect(await app.text()).toBe(example);
});

test("kubewhen open shows a built overlay with its flags, and its link works once", async ({ page, browser }) => {
  const folder = folderWith({ "kustomization.yaml": "namePrefix: prod-\nresources: [a.yaml]\n", "a.yaml": lonely });
  const server = await openInPage([".", "-n", "store", "--nodes", "5xm6i.large"], folder);
  try {
    const app = await new App(page, server.url).open();
    await expect.poll(() => app.text()).toMatch(/name: prod-lonely\n {2}namespace: store\n/);
    await expect(app.results).toContainText("main-5");
    expect(page.url()).not.toContain("open=");
    await app.append("# Mine");
    await app.control("set", "dialog=export").click();
    await app.control("shell:diff").click();
    await expect(app.status).toContainText("run kubewhen review --diff with the same arguments");
    await app.reload();
    expect(await app.text()).toMatch(/# Mine$/);
    expect(await app.savedTexts()).toHaveLength(1);

    const stranger = await new App(await browser.newPage(), server.url).open();
    await expect(stranger.status).toContainText("its link has already been used");
    expect(await stranger.text()).not.toContain("lonely");
    await stranger.page.close();
  } finally {
    server.stop();
  }
});

test("a dump from kubewhen open is never stored, and comes back after a reload", async ({ page }) => {
  const server = await openInPage(["cluster.json"], folderWith({ "cluster.json": dump(300) }));
  try {
    const app = await new App(page, server.url).open();
    await expect(app.results).toContainText("on 6 nodes");
    page.on("dialog", (dialog) => dialog.accept());
    await app.reload();
    await expect(app.results).toContainText("on 6 nodes");
    expect(await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]))).not.toContain(
      "metal",
    );
  } finally {
    server.stop();
  }
});
