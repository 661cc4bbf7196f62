import { expect, seriousViolations, test } from "./fixture.ts";

const lonely = `apiVersion: apps/v1
kind: Deployment
metadata: {name: lonely}
spec:
  selector: {matchLabels: {app: lonely}}
  template:
    metadata: {labels: {app: lonely}}
    spec:
      containers: [{name: c, image: i, resources: {requests: {cpu: 3}}}]
`;

const budget = `---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: lonely}
spec: {minAvailable: 1, selector: {matchLabels: {app: lonely}}}
`;

test("one click rehearses an upgrade, and each provider has its answer to a budget", async ({ app, page }) => {
  await app.open();
  await app.setText(lonely + budget);
  await app.answers.getByRole("button", { name: "Upgrade all nodes" }).click();
  const panel = app.answers.locator("#upgrade");
  await expect(panel).toContainText("held by the budget lonely");
  for (const [provider, answer] of Object.entries({ EKS: /fails|stops/, GKE: /finishes.*forcing/, AKS: /stops/ })) {
    await panel.getByRole("button", { name: provider }).click();
    await expect(panel.getByRole("button", { name: provider })).toHaveAttribute("aria-pressed", "true");
    await expect(panel).toContainText(answer);
  }
  await panel.getByRole("button", { name: "Force at the timeout" }).click();
  await expect(panel).toContainText(/finishes.*forcing/);
  await panel.getByLabel("drainTimeout").fill("5m");
  await panel.getByLabel("drainTimeout").press("Enter");
  await expect(panel).toContainText("is forced after 5 min");
  expect(await seriousViolations(page)).toEqual([]);

  await app.reload();
  await expect(panel).toContainText("is forced after 5 min");
  for (const _ of ["once", "again"]) {
    await panel.getByRole("button", { name: "In place" }).click();
    await app.ready();
  }
  expect(await app.text()).not.toContain("like:");
  await expect(page.getByText("expected shape")).toHaveCount(0);
});

test("a cluster that may grow finds a node for a Pending pod", async ({ app }) => {
  await app.open();
  await app.setText(lonely.replace("spec:\n", "spec:\n  replicas: 4\n"));
  await expect(app.details).toContainText("is Pending: no node fits");
  await app.tab("nodes");
  await app.answers.getByRole("button", { name: "Let the cluster grow" }).click();
  await expect(app.answers.locator(".pools")).toContainText("grows to 6");
  await app.tab("why");
  await expect(app.details).toContainText("is Pending until +3m");
});

test("a node's controls reclaim it, starve it and rank its pods", async ({ app }) => {
  await app.open("#example=pressure");
  await app.answers.locator("#node-0 .nodename").click();
  await expect(app.answers.locator("#fold-pressure tbody .name")).toHaveText([/cache/, /web/, /db/]);
  await app.details.getByRole("button", { name: "Reclaim as spot" }).click();
  await expect(app.answers).toContainText("node-1: Deleted from +2m");
  await app.status.getByRole("button", { name: "Undo" }).click();
  await expect(app.answers).not.toContainText("node-1: Deleted");
  await app.ready();
  await app.details.getByLabel("Short of").selectOption("disk");
  await app.details.getByLabel("by", { exact: true }).fill("3Gi");
  await app.details.getByRole("button", { name: "Run short" }).click();
  await expect(app.answers.locator("#node-0")).toContainText("DiskPressure");
  expect(await app.text()).toContain("resource: disk, short: 3Gi");
});

test("on a phone an upgrade's reasons are whole, and its title is clear of the transport", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("#example=upgrade");
  const panel = app.answers.locator("#upgrade");
  await app.details.evaluate((section) => section.scrollIntoView());
  expect(await panel.locator(".table").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);
  const transport = await app.answers.locator(".transport").evaluate((bar) => bar.getBoundingClientRect().bottom);
  expect(await panel.evaluate((section) => section.getBoundingClientRect().top)).toBeGreaterThanOrEqual(transport);
});
