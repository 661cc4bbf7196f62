// These tests drive Debian's Firefox over WebDriver BiDi. They use an older Playwright, because 1.65 and later send
// a command that this Firefox doesn't support.
import { firefox } from "playwright-for-firefox";
import { firefoxPath } from "../../tools/browser.mjs";
import { App, test as base, expect, Widget } from "../browser/fixture.ts";
import { heightInSight, illegibleTexts } from "../browser/legibility.ts";
import { cronJob, pod, start } from "../browser/samples.ts";

const test = base.extend({
  app: async ({ site, faults }, use) => {
    const browser = await firefox.launch({ channel: "moz-firefox", executablePath: firefoxPath(), args: [] });
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    page.on("pageerror", (error) => faults.push(error.message));
    await use(new App(page, site));
    await browser.close();
  },
});

test("the first screen has all three results, and Play moves the pods", async ({ app }) => {
  await app.open();
  expect(await app.page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  for (const id of ["timeline", "firings", "placement", "evictions", "details"]) {
    expect(await heightInSight(app.results.locator(`#${id}`)), id).toBeGreaterThanOrEqual(120);
  }
  expect(await illegibleTexts(app)).toEqual([]);
  await app.results.getByLabel("Playback speed").selectOption("300");
  await app.control("shell:play").click();
  await expect(app.results.locator("#node-0 .pod")).toHaveText([/Terminating/, /Terminating/]);
  await expect(app.results.locator(".pod.running")).toHaveCount(6);
});

test("typing changes the results, and the YAML survives a reload and a link", async ({ app }) => {
  await app.open();
  await app.editor.press("Control+a");
  await app.page.keyboard.type("30 4 * * 1");
  await expect(app.details).toContainText("Monday");
  await app.reload();
  expect(await app.text()).toBe("30 4 * * 1");
  const link = await app.shareLink();
  await app.page.evaluate(() => localStorage.clear());
  await app.open(new URL(link).hash);
  expect(await app.text()).toBe("30 4 * * 1");
});

test("a node is tainted, a finding is fixed, and both are undone", async ({ app }) => {
  await app.open("#example=why-pending");
  const before = await app.text();
  await app.details.getByRole("button", { name: "What would fix it?" }).click();
  await app.details.locator(".fix", { hasText: "Tolerate" }).getByRole("button").click();
  await expect(app.details).toContainText("search is scheduled on gpu");
  await app.results.locator("#node-0 .nodename").click();
  const form = app.details.getByRole("form", { name: "New taint" });
  await form.getByLabel("Key").fill("repair");
  await form.getByRole("button").click();
  await expect(app.results.locator("#node-0")).toContainText("repair:NoExecute");
  for (const _ of ["the taint", "the fix"]) await app.control("shell:undo").click();
  await expect.poll(() => app.text()).toBe(before);
});

test("an event is dragged along the timeline, and undone in one step", async ({ app }) => {
  await app.open("#example=tour");
  const before = await app.text();
  const { x = 0, y = 0, width = 0 } = (await app.results.locator(".handle").boundingBox()) ?? {};
  const moveTo = (share) => app.page.mouse.move(x + 9 + (width - 18) * share, y + 12, { steps: 3 });
  await moveTo(0.2);
  await app.page.mouse.down();
  await moveTo(0.35);
  await app.page.mouse.up();
  await expect.poll(() => app.text()).toContain("at: 3m");
  await app.ready();
  await app.control("shell:undo").click();
  await expect.poll(() => app.text()).toBe(before);
});

test("a dropped file is listed and reviewed", async ({ app }) => {
  await app.open();
  const text = `${Array.from({ length: 20 }, (_, i) => pod(`web-${i}`)).join("---\n")}${"# padding\n".repeat(30_000)}`;
  await app.frame.evaluate((frame, content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "pods.yaml"));
    frame.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
  await expect(app.region("files").locator(".objects li")).toHaveCount(20);
  await expect(app.details.locator("#review")).toContainText(
    "20 workloads have pods that are not replaced if they are lost",
  );
});

test("a lesson is predicted and solved, on a phone too", async ({ app }) => {
  await app.open("#lesson=five-minutes-forty");
  await app.element.locator(".choices button").last().click();
  await app.control("solution").click();
  await app.control("shell:solution").click();
  await expect(app.element.locator(".goals .tick:not(.met)")).toHaveCount(0);
  await expect(app.element.getByRole("button", { name: /^Next: / })).toBeVisible();
  expect(await illegibleTexts(app)).toEqual([]);
  await app.page.setViewportSize({ width: 390, height: 844 });
  await expect(app.editor).toBeHidden();
  await app.element.getByText("YAML", { exact: true }).click();
  await expect(app.editor).toBeVisible();
});

test("a widget shows results on another site's page", async ({ app: { page }, host }) => {
  const element = `<kube-when start="${start}" panels="firings"><pre>${cronJob("backup")}</pre></kube-when>`;
  await page.goto(
    host.put("page.html", `<!doctype html><script defer src="/tools/kubewhen/kubewhen.js"></script>${element}`),
  );
  await expect(new Widget(page).details).toContainText("backup next runs on");
});
