import { createHash } from "node:crypto";
import { App, expect, test, Widget } from "./fixture.ts";
import { cronJob, fragment, password, pod, secret, start } from "./samples.ts";

test("a link shows its recipient the same results a month later", async ({ app, browser }) => {
  await app.open();
  await app.setText(`# 备份 <b>&amp;\n${cronJob("backup")}---\n${pod("web")}`);
  await app.control("shell:scrub").fill("600");
  const link = await app.shareLink();

  const later = await browser.newPage();
  await later.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  const receiver = await new App(later, link).open();
  expect(await receiver.text()).toBe(await app.text());
  expect(await receiver.results.innerText()).toBe(await app.results.innerText());
  await expect(receiver.control("shell:scrub")).toHaveValue("600");
  await later.close();
});

test("a link leaves the draft alone until the user edits", async ({ app, page }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  for (const link of ["#example=tour", fragment({ text: cronJob("theirs"), start })]) {
    await app.open(link);
    expect(await app.text()).not.toBe(cronJob("mine"));
    await app.open();
    expect(await app.text()).toBe(cronJob("mine"));
  }

  await page.goto(app.site + fragment({ text: cronJob("theirs"), start }));
  await expect(app.results).toContainText("theirs");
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
    [fragment({ text: "#".repeat(20 << 20), start }), "larger than the 4 MiB limit"],
    ["#v2=abc", "newer version"],
  ] as const) {
    await app.open(link);
    await expect(app.status).toContainText(message);
    expect(await app.text()).toBe(cronJob("mine"));
  }
});

test("a link leaves out Secrets, and YAML that is too large for a link is offered as a file", async ({ app, page }) => {
  await app.open();
  await app.setText(`${pod("web")}---\n${secret}`);
  const { text } = await app.sharedContent();
  expect(text).toContain("web");
  expect(text).not.toContain(password);

  const noise = Array.from({ length: 1000 }, (_, i) => `# ${createHash("sha512").update(`${i}`).digest("base64")}\n`);
  await app.setText(pod("web") + noise.join(""));
  await app.control("shell:share").click();
  await expect(app.status).toContainText("too large for a link");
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
  await expect(page.locator("iframe")).toHaveCSS("border-top-width", "0px");
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const framed = await new Widget(page, page.frameLocator("iframe").locator("kube-when")).ready();
  expect(await framed.text()).toBe(text);
  await expect(framed.results).toContainText("embedded");
});

test("a link keeps the chosen schedule, says that it is shared, and its start time can be cleared", async ({ app }) => {
  await app.open();
  await app.setText(`${cronJob("first")}---\n${cronJob("second", "0 9 * * *")}`);
  await app.results.locator("#firings .row", { hasText: "second" }).first().click();
  await app.open((await app.shareLink()).replace(/[^#]*/, ""));
  await expect(app.details).toContainText("second next runs");
  await expect(app.heading).toContainText("Shared with you");
  await expect(app.region("bar")).toContainText(/Starts .* \(from the link\)/);
  await app.control("shell:unpin").click();
  await expect(app.region("bar")).toContainText("Starts now");
});

test("the start time follows the clock overnight, unless a link sets it", async ({ app, page }) => {
  await page.clock.install({ time: "2027-03-13T12:00:00Z" });
  await app.open();
  await app.setText(cronJob("nightly"));
  await expect(app.results).toContainText("next runs on Sunday 14 March at 04:30");
  await page.clock.fastForward("20:00:00");
  await expect(app.results).toContainText("next runs on Monday 15 March at 04:30");
  await expect(app.region("bar")).toContainText("Starts now, Sun 14 Mar 08:00");

  await app.open(fragment({ text: cronJob("nightly"), start }));
  await page.clock.fastForward("48:00:00");
  await app.ready();
  await expect(app.results).toContainText("next runs on Saturday 13 March at 04:30");
});

test("a frame follows the theme of a same-origin page, and other pages can send it a theme", async ({
  page,
  host,
  site,
}) => {
  const frame = (base: string) => `<iframe src="${base}embed.html#example=tour" height="300"></iframe>`;
  await page.goto(host.put("page.html", `<!doctype html>${frame("/tools/kubewhen/")}${frame(site)}`));
  const [own, foreign] = [0, 1].map((i) => page.locator("iframe").nth(i).contentFrame().locator(".frame"));
  for (const widget of [own, foreign]) await expect(widget).toHaveAttribute("data-state", "ready");
  for (const theme of ["dark", "light"]) {
    await page.evaluate((theme) => {
      document.documentElement.dataset.theme = theme;
      window[1].postMessage({ type: "kubewhen-theme", theme }, "*");
    }, theme);
    for (const widget of [own, foreign]) await expect(widget).toHaveAttribute("data-theme", theme);
  }
});
