import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { App, expect, test, Widget } from "./fixture.ts";
import { cronJob, password, pod, secret, start } from "./samples.ts";

function fragment(content: unknown): string {
  return `#v1=${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

test("a link gives its receiver the same answers, a month later", async ({ app, browser }) => {
  await app.open();
  await app.setText(`# 备份 <b>&amp;\n${cronJob("backup")}---\n${pod("web")}`);
  await app.control("shell:scrub").fill("600");
  const link = await app.shareLink();

  const later = await browser.newPage();
  await later.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  const receiver = await new App(later, link).open();
  expect(await receiver.text()).toBe(await app.text());
  expect(await receiver.answers.innerText()).toBe(await app.answers.innerText());
  await expect(receiver.control("shell:scrub")).toHaveValue("600");
  await later.close();
});

test("a link leaves the draft alone until the reader edits", async ({ app, page }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  for (const link of ["#example=tour", fragment({ text: cronJob("theirs"), start })]) {
    await app.open(link);
    expect(await app.text()).not.toBe(cronJob("mine"));
    await app.open();
    expect(await app.text()).toBe(cronJob("mine"));
  }

  await page.goto(app.site + fragment({ text: cronJob("theirs"), start }));
  await expect(app.answers).toContainText("theirs");
  await app.append("# edited");
  await app.reload();
  expect(await app.text()).toBe(`${cronJob("theirs")}# edited`);
});

test("a bad link says what is wrong, and the draft stays", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  for (const [link, message] of [
    [fragment({ text: cronJob("theirs"), start }).slice(0, -9), "damaged"],
    ["#v1=%%%", "damaged"],
    [fragment({ text: 7, start }), "damaged"],
    [fragment({ text: "#".repeat(20 << 20), start }), "over the limit of 4 MiB"],
    ["#v2=abc", "newer version"],
  ] as const) {
    await app.open(link);
    await expect(app.status).toContainText(message);
    expect(await app.text()).toBe(cronJob("mine"));
  }
});

test("a link leaves out Secrets, and a text too big for one is offered as a file", async ({ app, page }) => {
  await app.open();
  await app.setText(`${pod("web")}---\n${secret}`);
  const { text } = await app.sharedContent();
  expect(text).toContain("web");
  expect(text).not.toContain(password);

  const noise = Array.from({ length: 1000 }, (_, i) => `# ${createHash("sha512").update(`${i}`).digest("base64")}\n`);
  await app.setText(pod("web") + noise.join(""));
  await app.control("shell:share").click();
  await expect(app.status).toContainText("too big for a link");
  const download = page.waitForEvent("download");
  await app.status.getByRole("button", { name: "Save as a file" }).click();
  expect((await download).suggestedFilename()).toBe("kubewhen.yaml");
});

test("both of the Embed dialog's snippets work on another site", async ({ app, page, host }) => {
  const text = `# </pre><script>&lt;\n${cronJob("embedded")}`;
  await app.open();
  await app.setText(text);
  await app.control("shell:embed").click();
  const copies = app.dialog.locator('[data-act="shell:copy"]');
  await expect(copies).toHaveCount(2);
  const snippets = await copies.evaluateAll((buttons) => buttons.map((button) => button.dataset.arg));

  await page.goto(host.put("post.html", `<!doctype html>${snippets.join("")}`));
  const inline = await new Widget(page).ready();
  expect(await inline.text()).toBe(text);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const framed = await new Widget(page, page.frameLocator("iframe").locator("kube-when")).ready();
  expect(await framed.text()).toBe(text);
  await expect(framed.answers).toContainText("embedded");
});
