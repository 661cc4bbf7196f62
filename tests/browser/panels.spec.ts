import { type App, expect, seriousViolations, test } from "./fixture.ts";

const shop = Array.from(
  { length: 12 },
  (_, i) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: shop-${i}}  # keep me
spec:
  selector: {matchLabels: {app: shop-${i}}}
  template:
    metadata: {labels: {app: shop-${i}}}
    spec:
      containers: [{name: c, image: i, resources: {requests: {cpu: 100m}}}]
`,
).join("---\n");

const panel = (app: App, id: string) => app.results.locator(`#${id}`);
const unfold = (app: App, id: string) => app.results.locator(`#fold-${id} > summary`).click();

test("pods are placed with reasons, and their countdowns follow the profile", async ({ app }) => {
  await app.open();
  await app.setText(shop);
  await app.tab("pods");
  await expect(app.details.locator("tbody tr", { hasText: /that score \d+|scores higher than/ })).toHaveCount(12);
  await app.tab("countdowns");
  const countdowns = (length: string) => panel(app, "fold-outlook").getByText(length, { exact: true });
  await expect(countdowns("5m50s")).toHaveCount(12);
  for (const [label, length] of Object.entries({ Default: "5m40s", Medium: "3m", Low: "6m" })) {
    await app.results.getByLabel("OpenShift latency profile").selectOption({ label });
    await expect(countdowns(length)).toHaveCount(12);
  }
  expect(await app.text()).toContain("workerLatencyProfile: LowUpdateSlowReaction");
});

test("failing a node and pressing play evicts and replaces its pods", async ({ app }) => {
  await app.open();
  await app.setText(shop);
  await app.results.getByRole("button", { name: "Fail this node: worker-1" }).click();
  await expect(app.details).toContainText("is evicted 5m50s after worker-1 stops sending heartbeats");
  await expect(panel(app, "node-0").locator(".count").first()).toHaveText("5m50s");
  await app.results.getByLabel("Playback speed").selectOption("300");
  await app.results.getByRole("button", { name: "Play", exact: true }).click();
  await expect(panel(app, "node-0").locator(".pod").first()).toContainText("Terminating");
  await expect(app.results.locator(".pod.running")).toHaveCount(12);
  await expect(app.details).toContainText(/The replacement pod is Ready on worker-[23]/);
});

test("a bare expression is explained, with its DST warning and its calendar", async ({ app, page }) => {
  await app.open();
  await app.setText("0 0 13 * 5\n");
  await expect(app.details).toContainText("every Friday");
  await expect(panel(app, "fold-fields").locator("dt")).toHaveCount(5);
  await app.open("#example=clock-change");
  await expect(app.details.locator(".callout.warning").first()).toContainText("2027");
  const download = page.waitForEvent("download");
  await app.control("export", "ics").click();
  expect((await download).suggestedFilename()).toBe("kubewhen.ics");
});

test("each node that is filtered out shows its numbers, and links to the YAML", async ({ app, page }) => {
  await app.open("#example=why-pending");
  const refusal = app.details.locator(".refusals p", {
    hasText: "requests 4 CPU, but the node has only 2 free (2 allocatable)",
  });
  await refusal.getByRole("button", { name: "Show in the YAML" }).click();
  await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toContain("requests");
  await unfold(app, "taints");
  await expect(panel(app, "fold-taints")).toContainText("Not tolerated");
});

test("a verified fix is applied with one click, and undone with another", async ({ app }) => {
  await app.open("#example=why-pending");
  const before = await app.text();
  await app.results.getByRole("button", { name: "What would fix it?" }).click();
  await expect(app.results.locator(".fix")).toHaveCount(3);
  await app.results.locator(".fix", { hasText: "Tolerate" }).getByRole("button").click();
  await expect(app.details).toContainText("search is scheduled on gpu");
  await app.editor.press("ControlOrMeta+z");
  await expect(app.details).toContainText("search is Pending");
  expect(await app.text()).toBe(before);
});

test("a volume is on the map, and the wait for it is a phase of the countdown", async ({ app }) => {
  await app.open("#example=volumes");
  await expect(app.results.locator(".node", { hasText: "a-1" }).locator(".disk")).toHaveText("data");
  await expect(app.details).toContainText("Waiting for volume: 7m10s");
  await app.setText((await app.text()).replace(/^.*at: 15m.*\n/m, ""));
  await expect(app.details).toContainText("Replacement stuck waiting for volume");
});

test("the failure test shows each failure and drain, and a cell opens on the timeline", async ({ app }) => {
  await app.open("#example=patch-night");
  await app.tab("whatif");
  await app.control("set", "sweep=drain").click();
  await expect(panel(app, "whatif")).toContainText("1 of 3 drains is blocked");
  await expect(panel(app, "whatif")).toContainText("PDB db allows 0 disruptions");
  await app.control("set", "sweep=fail").click();
  await panel(app, "whatif").locator("p", { hasText: "down, never recovers" }).getByRole("button").first().click();
  await expect(app.details).toContainText("db-0 is evicted 5m50s after storage-1 stops sending heartbeats");
});

test("a baseline shows what an edit changes", async ({ app }) => {
  await app.open();
  await app.tab("whatif");
  await app.control("pin").click();
  await expect(panel(app, "changes")).toContainText("The results match the baseline");
  await app.results.getByLabel("OpenShift latency profile").selectOption({ label: "Medium" });
  await expect(panel(app, "changes")).toContainText("2m50s earlier");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`with every section expanded at 360 px, nothing overflows or fails axe in ${colorScheme}`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 800 });
    await app.open("#example=patch-night");
    await panel(app, "cursor").fill("4700");
    await app.control("find-fix").click();
    await expect(panel(app, "fixes")).toBeVisible();
    for (const [tab, ...folds] of [
      ["why", "taints"],
      ["review"],
      ["whatif"],
      ["nodes"],
      ["latency"],
      ["countdowns", "outlook", "replicas"],
      ["events"],
    ]) {
      if (tab !== "why") await app.tab(tab);
      if (tab === "whatif") await app.control("set", "sweep=fail").click();
      for (const id of folds) await unfold(app, id);
      await app.ready();
      expect(await seriousViolations(page), tab).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    }
  });
}
