import { expect, seriousViolations, test } from "./fixture.ts";

const deployment = (name: string, replicas: number) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: c, image: i}]}
`;

test("a finding opens on the timeline, has a way back, and disappears when it is fixed", async ({ app, page }) => {
  const text = `${deployment("lonely", 1)}---\n${deployment("spread", 3)}`;
  await app.open();
  await app.setText(text);
  await app.tab("review");
  const review = app.results.locator("#review");
  const loss = review.locator("li", { hasText: "lonely is down for 5m50s if a node fails" });
  await expect(review).toContainText("3 medium-severity findings");
  await expect(review).not.toContainText("spread");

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

test("a large cluster opens on its review, with similar findings grouped", async ({ app }) => {
  await app.open();
  await app.setText(Array.from({ length: 16 }, (_, i) => deployment(`shop-${i}`, 1)).join("---\n"));
  const first = app.results.locator("#review");
  await expect(first).toContainText("16 workloads are down for up to 5m50s if a node fails");
  await first.locator("summary").first().click();
  await expect(first.locator("li").first().locator(".finding")).toHaveCount(6);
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
