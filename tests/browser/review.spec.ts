import { expect, seriousViolations, test } from "./fixture.ts";
import { deployment } from "./samples.ts";

test("a finding opens on the timeline, has a way back, and disappears when it is fixed", async ({ app, page }) => {
  const text = deployment("lonely", 1);
  await app.open();
  await app.setText(text);
  await app.tab("review");
  const review = app.results.locator("#review");
  const loss = review.locator(".findings > li", { hasText: "lonely is down for 5m50s if a node fails" });
  await expect(review).toContainText("1 low-severity problem");

  await loss.getByRole("button", { name: /^Show me/ }).click();
  await expect(app.details).toContainText(/The lonely pod is evicted 5m50s after/);
  await app.reload();
  await app.results.getByRole("button", { name: "Remove it and go back" }).click();
  await expect.poll(() => app.text()).toBe(text);
  await app.ready();

  await loss.getByRole("button", { name: "Find a fix" }).click();
  await expect(loss.locator(".fix")).toContainText("Run 2 replicas of lonely");
  expect(await seriousViolations(page)).toEqual([]);
  await loss.getByRole("button", { name: "Apply" }).click();
  await expect(app.results.locator("#applied")).toContainText("this finding no longer appears");
  await app.ready();
  await expect(loss).toHaveCount(0);
  await app.append("#");
  await expect(app.results.locator("#applied")).toHaveCount(0);
});

test("a large cluster opens on its review, and workloads with the same cause are one problem", async ({ app }) => {
  await app.open();
  await app.setText(Array.from({ length: 24 }, (_, i) => deployment(`shop-${i}`, 1)).join("---\n"));
  const review = app.results.locator("#review");
  await expect(review).toContainText("24 workloads have one replica");
  await expect(review.locator(".findings > li")).toHaveCount(1);
  await review.getByPlaceholder("Find a workload").fill("shop-23");
  await expect(review.locator("#assessment tbody tr")).toHaveCount(1);
});

test("a result that can happen opens in the placement that causes it", async ({ app, page }) => {
  const text = `${deployment("pair", 2)}---\n${deployment("other", 1)}`;
  await app.open();
  await app.setText(text);
  await app.tab("review");
  const cell = app.results.getByRole("button", { name: "pair, node failure: at worst, down for 5m50s (low)" });
  await expect(cell).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
  await cell.dblclick();
  await expect(app.details).toContainText(/pair pod is evicted 5m50s after/);
  await expect(app.results.getByRole("region", { name: "Placement" })).toContainText("2 pods");
  expect((await app.text()).match(/kind: Scenario/g)).toHaveLength(1);

  await app.results.getByRole("button", { name: "Remove it and go back" }).click();
  await expect.poll(() => app.text()).toBe(text);
  await app.results.getByRole("button", { name: "other, restart: 1 of 1 Ready" }).click();
  await expect.poll(() => app.text()).toContain("kubectl rollout restart deployment/other");
});

test("What changed lists a drain that an edit blocks", async ({ app }) => {
  await app.open();
  await app.setText(deployment("lonely", 1));
  await app.tab("whatif");
  await app.results.getByRole("button", { name: "Set baseline" }).click();
  await app.append(
    "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: p}, spec: {minAvailable: 1, selector: {matchLabels: {app: lonely}}}}",
  );
  await expect(app.details.getByRole("row", { name: /lonely drain/ })).toContainText("blocks the drain (high) Worse");
});

test("the first screen's fix is a shorter toleration, and Apply shows the eviction", async ({ app }) => {
  await app.open();
  await app.results.getByRole("button", { name: "What would fix it?" }).click();
  const fix = app.results.locator(".fix");
  await expect(fix).toHaveCount(1);
  await expect(fix).toContainText("Leave a failed node sooner");
  await expect(fix).not.toContainText("Worse");
  await fix.getByRole("button", { name: "Apply" }).click();
  await expect(app.details).toContainText(/web pod is evicted 1m20s after/);
});

test("YAML with its own events is reviewed on request, and keeps its events", async ({ app }) => {
  await app.open("#example=patch-night");
  const own = await app.text();
  await app.tab("review");
  await app.results.getByRole("button", { name: "What will go wrong?" }).click();
  await app.ready();
  await app.results.getByRole("button", { name: "Show me: db blocks a node drain." }).click();
  await expect(app.results.locator("#what-if")).toContainText("overrides your own Scenario");
  expect((await app.text()).startsWith(own)).toBe(true);
});
