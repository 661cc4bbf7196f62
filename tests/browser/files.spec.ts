import { truncateSync, writeFileSync } from "node:fs";
import { type App, expect, test } from "./fixture.ts";
import { cronJob, dump, file, password, pod, secret } from "./samples.ts";

function stored(app: App): Promise<string> {
  return app.page.evaluate(() => JSON.stringify({ ...localStorage }));
}

test("small files replace an untouched example, open as a new document, or are added on request", async ({ app }) => {
  await app.open();
  await app.openFiles([file("a.yaml", pod("alpha")), file("b.yaml", Buffer.from(`\ufeff${pod("beta")}`, "utf16le"))]);
  await expect.poll(() => app.text()).toBe(`${pod("alpha")}---\n${pod("beta")}`);
  await expect(app.heading).toContainText("a.yaml, b.yaml");

  const dataTransfer = await app.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "c.yaml"));
    return transfer;
  }, pod("gamma"));
  await app.results.dispatchEvent("dragover", { dataTransfer });
  await expect(app.frame).toHaveAttribute("data-dropping");
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await expect.poll(() => app.text()).toBe(pod("gamma"));
  await expect(app.heading).toContainText("c.yaml");
  expect(await app.savedTexts()).toContain(`${pod("alpha")}---\n${pod("beta")}`);
  await app.status.getByRole("button", { name: /^Add to/ }).click();
  await expect.poll(() => app.text()).toBe([pod("alpha"), pod("beta"), pod("gamma")].join("---\n"));
  await expect(app.frame).not.toHaveAttribute("data-dropping");
  expect(await app.savedTexts()).toHaveLength(1);

  await app.control("set", "dialog=dump").click();
  await app.choose("shell:add", [file("d.yaml", pod("delta"))]);
  await expect.poll(() => app.text()).toBe(["alpha", "beta", "gamma", "delta"].map(pod).join("---\n"));
});

test("a large paste is attached, can be undone, and is stored only on request and stripped", async ({ app }) => {
  await app.open();
  const example = await app.text();
  await app.paste(dump(300));
  await expect(app.results).toContainText("on 6 nodes");
  await expect(app.region("files")).toContainText("pasted");
  expect(await app.text()).toBe("");
  await app.ready();
  expect(await stored(app)).not.toContain("metal-0");

  await app.editor.press("ControlOrMeta+z");
  await expect(app.results).not.toContainText("on 6 nodes");
  expect(await app.text()).toBe(example);
  await app.editor.press("ControlOrMeta+Shift+Z");
  await app.control("shell:save-draft").click();
  await expect(app.status).toContainText("Saved");
  expect(await stored(app)).not.toContain(password);
  await app.reload();
  await expect(app.results).toContainText("on 6 nodes");
});

test("removing a huge file replaces the worker to free its memory", async ({ app, page }) => {
  await app.open();
  await app.openFiles([file("cluster.json", dump(3500))]);
  await expect(app.results).toContainText("on 70 nodes", { timeout: 60_000 });
  const [before] = page.workers();
  await app.editor.press("ControlOrMeta+z");
  await expect(app.results).not.toContainText("on 70 nodes");
  await app.ready();
  await expect.poll(() => page.workers().length).toBe(1);
  expect(page.workers()[0]).not.toBe(before);
});

test("a file over 512 MiB is rejected", async ({ app }, info) => {
  await app.open();
  const example = await app.text();
  const path = info.outputPath("huge.yaml");
  writeFileSync(path, "");
  truncateSync(path, (512 << 20) + 1);
  await app.openFiles([path]);
  await expect(app.status).toContainText("the limit is 512 MiB");
  expect(await app.text()).toBe(example);
});

test("the draft survives a reload, but a Secret is never stored", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  await app.setText(`${cronJob("mine")}---\n${secret}`);
  expect(await stored(app)).not.toContain(password);
  await app.append("broken: [");
  expect(await stored(app)).not.toContain(password);
  await app.reload();
  expect(await app.text()).toBe(cronJob("mine"));
});

test("a stored draft of another version or format is ignored", async ({ app, page }) => {
  await app.open();
  const example = await app.text();
  for (const draft of ['{"version":2,"value":{"text":"new"}}', '{"version":1,"value":{"text":7}}', "null", "{"]) {
    await page.evaluate((value) => localStorage.setItem("kubewhen:draft", value), draft);
    await app.reload();
    expect(await app.text()).toBe(example);
  }
});

test("with storage blocked the page works, and says what will be lost", async ({ app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await app.open();
  await app.setText(cronJob("mine"));
  await expect(app.results).toContainText("mine");
  await expect(app.status).toContainText("will be lost if you reload");
});

test("a pasted object replaces an untouched example, and a fragment is inserted at the caret", async ({ app }) => {
  await app.open();
  const tour = await app.text();
  await app.editor.getByText("apiVersion").nth(1).click();
  await app.paste(dump(10));
  await expect.poll(() => app.text()).toBe(`${dump(10)}\n`);
  await app.status.getByRole("button", { name: "Undo" }).click();
  expect(await app.text()).toBe(tour);
  await app.paste(cronJob("whole"));
  await expect.poll(() => app.text()).toBe(cronJob("whole"));
  await app.control("shell:undo").click();
  await app.editor.press("ControlOrMeta+End");
  await app.paste("# note");
  expect(await app.text()).toBe(`${tour}# note`);
  await app.control("shell:undo").click();
  await expect.poll(() => app.text()).toBe(tour);
  await app.paste(`---\n${cronJob("added")}`);
  expect(await app.text()).toBe(`${tour}---\n${cronJob("added")}`);
});

test("a very large dump is read in chunks, and its unused fields are dropped", async ({ app }, info) => {
  await app.open();
  const path = info.outputPath("large.json");
  const padded = JSON.parse(dump(300));
  for (const { metadata } of padded.items) metadata.annotations = { note: "x".repeat(220_000) };
  writeFileSync(path, JSON.stringify(padded, null, 4));
  await app.openFiles([path]);
  await expect(app.results).toContainText("300 pods on 6 nodes", { timeout: 60_000 });
  await expect(app.page.locator(".file")).toContainText(/KB after removing unused fields/);
});
