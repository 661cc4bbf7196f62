import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { read, root } from "../../tools/common.mjs";
import { expect, test } from "./fixture.ts";
import { file, password, pod, secret, teachersLesson } from "./samples.ts";

const folder = "tests/cases/secrets";
const marker = /CANARY|424242424/i;

function unpacked(text) {
  const links = [...text.matchAll(/#v1=([\w-]+)/g)];
  return text + links.map(([, packed]) => inflateSync(Buffer.from(packed, "base64url")).toString()).join("");
}

async function downloaded(page, control) {
  const download = page.waitForEvent("download");
  await control.click();
  return readFileSync(await (await download).path(), "utf8");
}

function kept(page) {
  return page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state, location.href]));
}

for (const name of readdirSync(join(root, folder))) {
  test(`no marker of ${name} is stored, linked, embedded or exported`, async ({ app, page }) => {
    const text = read(`${folder}/${name}`);
    await (await app.open()).documents();
    await app.dialog.getByRole("button", { name: "New document" }).click();
    await app.setText(text);
    await expect(app.heading).toContainText("Not saved, because it contains");
    for (const action of ["shell:share", "shell:embed"]) {
      await app.control(action).click();
      await expect(app.dialog).toContainText("Stripped");
      const offered = await app.dialog.locator("textarea").evaluateAll((all) => all.map(({ value }) => value).join());
      expect(offered).toContain("#v1=");
      expect(unpacked(offered)).not.toMatch(marker);
      await page.keyboard.press("Escape");
      await expect(app.dialog).toHaveCount(0);
    }
    await app.control("set", "dialog=export").click();
    await expect(app.dialog).toContainText("Stripped");
    expect(await downloaded(page, app.control("export", "json"))).not.toMatch(marker);
    await expect(app.status).toContainText("only the fields that kubewhen reads");

    await app.control("shell:save-draft").click();
    await expect(app.status).toContainText(/Saved a copy in Documents|nothing is left after stripping/);
    expect(await kept(page)).not.toMatch(marker);
    await (await app.documents()).first().getByRole("button", { name: "Download" }).focus();
    expect(await downloaded(page, app.dialog.locator(":focus"))).toBe(text);
  });
}

test("unstripped YAML is shared only on request, and the choice is not remembered", async ({ app, page }) => {
  await app.open();
  await app.setText(`${pod("web")}---\n${secret}`);
  const link = async () => unpacked(await app.dialog.getByLabel("Link", { exact: true }).inputValue());
  await app.control("shell:share").click();
  await app.dialog.getByRole("button", { name: "Include everything" }).click();
  await expect(app.dialog).toContainText("which contains a Secret (line 10)");
  expect(await link()).toContain(password);
  await app.dialog.getByRole("button", { name: "Strip private data" }).click();
  await expect(app.dialog).toContainText(/Stripped: .* because the input contains a Secret/);
  expect(await link()).not.toContain(password);
  await app.dialog.getByRole("button", { name: "Include everything" }).click();
  await expect(app.dialog).toContainText("Not stripped");
  await app.dialog.getByRole("button", { name: "Close" }).click();
  await expect(app.dialog).toHaveCount(0);
  expect((await app.sharedContent()).text).not.toContain(password);
  expect(await kept(page)).not.toContain(password);
});

test("neither retyping a private line's schedule nor renaming its document stores it", async ({ app, page }) => {
  await app.open();
  await app.setText("30 3 * * * /bin/backup");
  await app.setText("30 3 * * * /bin/backup --key CANARY");
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "Delete", "4"]) await app.editor.press(key);
  expect(await app.text()).toBe("30 4 * * * /bin/backup --key CANARY");
  await (await app.documents()).first().getByRole("button", { name: "Rename" }).click();
  await page.keyboard.press("Home");
  await page.keyboard.type("Ours: \n");
  expect(await kept(page)).toContain("Ours: ");
  expect(await kept(page)).not.toMatch(marker);
});

test("YAML that only looks private is saved, and is shared in full", async ({ app }) => {
  const cases = JSON.parse(read("internal/input/privacy/testdata/cases.json"));
  await app.open();
  for (const name of ["a node selector named data", "OpenShift's latency profile"]) {
    const { text } = cases.find((row) => row.name === name);
    await app.setText(text);
    await app.reload();
    expect(await app.text()).toBe(text);
    expect((await app.sharedContent()).text).toBe(text);
  }
});

test("a teacher's lesson that contains a password is not stored, and is linked only after confirmation", async ({
  app,
  page,
}) => {
  await app.open();
  await app.control("set", "dialog=lessons").click();
  await app.choose("shell:lesson-file", file("ours.md", `${teachersLesson}\nLog in with --token=CANARY.\n`));
  await expect(app.status).toContainText("The file wasn't saved, because it contains a password or token");
  expect(await kept(page)).not.toMatch(marker);
  await app.control("lesson", "our-own").click();
  await app.control("shell:lesson-link").click();
  await expect(app.status).toContainText("The link wasn't copied");
  await app.status.getByRole("button", { name: "Copy anyway" }).click();
  await expect(app.status).toContainText("The link contains the lesson");
});
