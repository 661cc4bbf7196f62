import type { Locator, Page } from "@playwright/test";
import { expect, seriousViolations, test } from "./fixture.ts";

/** Returns the point at a share of a slider's length. */
async function along(slider: Locator, share: number): Promise<{ x: number; y: number }> {
  await slider.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await slider.boundingBox()) ?? {};
  return { x: x + 9 + (width - 18) * share, y: y + height / 2 };
}

/** Drags slowly, so that the results are redrawn several times on the way. */
async function drag(page: Page, slider: Locator, shares: number[]): Promise<void> {
  const points = await Promise.all(shares.map((share) => along(slider, share)));
  for (const [index, { x, y }] of points.entries()) {
    await page.mouse.move(x, y);
    if (!index) await page.mouse.down();
    await page.waitForTimeout(index === 1 ? 700 : 120);
  }
  await page.mouse.up();
}

test("a drag edits the YAML, moves the result and makes one undo step", async ({ app, page }) => {
  await app.open("#example=tour");
  const before = await app.text();
  const replicas = page.getByRole("slider", { name: /replicas/ });
  await drag(page, replicas, [0.3, 0.5, 0, 0.75]);
  await expect(app.region("placement")).toContainText("15 pods on 3 nodes");
  await drag(page, replicas, [0.75, 0.6, 0.5]);
  await expect(app.region("placement")).toContainText("10 pods on 3 nodes");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => app.text()).toContain("replicas: 15");
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => app.text()).toBe(before);
  await expect(replicas).toHaveValue("6");
});

test("a drag goes on while the panels around it come and go", async ({ app, page }) => {
  await app.open("#example=why-pending");
  await drag(page, page.getByRole("slider", { name: /requests.cpu/ }), [0.8, 0.3, 0.9, 0.2]);
  await expect(app.details).toContainText("search is scheduled on small");
  expect(await app.text()).toContain('cpu: "1"');
});

test("an event is dragged along the timeline, and moved by keyboard", async ({ app, page }) => {
  await app.open("#example=tour");
  const handle = page.getByRole("slider", { name: "at, fail worker-1" });
  await drag(page, handle, [0.2, 0.25, 0.3]);
  await expect.poll(() => app.text()).toContain("at: 3m,");
  await expect(app.region("evictions")).toContainText("Next in 8m50s");
  await expect(page.locator("#cursor")).toHaveValue("0");
  await handle.press("ArrowRight");
  await handle.press("ArrowRight");
  await expect.poll(() => app.text()).toContain("at: 3m10s,");
  await expect(handle).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => app.text()).toContain("at: 3m5s,");
});

test("the profiles are side by side, and follow the sliders", async ({ app, page }) => {
  await app.open("#example=latency-profiles");
  const table = app.details.getByRole("group", { name: "Latency profiles" });
  await expect(table.locator(".total")).toHaveText(["5m40s", "3m", "6m"]);
  await page.getByRole("slider", { name: /delay/ }).fill("200");
  await expect(table.locator(".badge")).toHaveText([/Unknown/, /evicted/, /Ready/]);
  await page.getByRole("slider", { name: /nodeMonitorGracePeriod/ }).fill("30");
  await expect(table.locator(".total")).toHaveText(["5m40s", "3m", "6m", "1m30s"]);
  await table.getByRole("button", { name: "Low" }).click();
  await expect(table.locator(".total")).toHaveCount(3);
  expect(await seriousViolations(page)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a finger drags a toleration's threshold past a node", async ({ app, page, context }) => {
    await app.open("#example=gt-lt-tolerations");
    await expect(app.region("bar")).toContainText("A Kubernetes simulator");
    const before = await app.text();
    const handle = page.getByRole("slider", { name: /value, payments/ });
    const screen = await context.newCDPSession(page);
    for (const [index, share] of [0.25, 0.5, 0.7, 0.9].entries()) {
      const touchPoints = [await along(handle, share)];
      await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
      await page.waitForTimeout(120);
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(app.details).toContainText("a value less than 18");
    await expect(app.details.locator(".accepts").first().locator("circle.inside")).toHaveCount(2);
    expect(await seriousViolations(page)).toEqual([]);
    await app.control("shell:undo").click();
    await expect.poll(() => app.text()).toBe(before);
  });
});

test("the field under the caret is highlighted and explained", async ({ app, page }) => {
  await app.open();
  await app.setText("*/15 9-17 * * MON");
  await expect(app.element.locator(".cm-field")).toHaveText("MON");
  await expect(app.element.locator(".cm-field-help")).toContainText("In the day of week field, MON means Monday.");
  await page.keyboard.press("Home");
  await expect(app.element.locator(".cm-field-help")).toContainText("minutes 0, 15, 30 and 45");
  await app.control("shell:play").focus();
  await expect(app.element.locator(".cm-field-help")).toBeHidden();
});

test("a scenario is built with Add alone, and a double click adds once", async ({ app, page }) => {
  await app.open();
  await app.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await app.results.getByRole("button", { name: /^Workload/ }).dblclick();
  await expect(app.region("placement")).toContainText("3 pods on 3 nodes");
  for (const name of [/^Node A/, /^CronJob/, /^PDB/, /^Toleration/, /^Node failure/]) {
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await app.dialog.getByRole("button", { name }).dblclick();
    await expect(app.dialog).toHaveCount(0);
    await app.ready();
  }
  const kinds = [...(await app.text()).matchAll(/^kind: (.*)/gm)].map(([, kind]) => kind);
  expect(kinds.join()).toBe("Deployment,Node,Node,Node,Node,CronJob,PodDisruptionBudget,Scenario");
  await expect(app.region("evictions")).toContainText("Next in 2m50s");
  await page.getByRole("button", { name: "Fail this node: worker-4" }).dblclick();
  await app.ready();
  expect((await app.text()).match(/fail:|recover:/g)).toEqual(["fail:", "fail:"]);
});
