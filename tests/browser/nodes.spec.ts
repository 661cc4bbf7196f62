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

const pdb = `---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: lonely}
spec: {minAvailable: 1, selector: {matchLabels: {app: lonely}}}
`;

test("one click simulates an upgrade, and each provider handles a blocking PDB in its own way", async ({
  app,
  page,
}) => {
  await app.open();
  await app.setText(lonely + pdb);
  await app.results.getByRole("button", { name: "Upgrade all nodes" }).click();
  const panel = app.results.locator("#upgrade");
  await expect(panel).toContainText("PDB lonely allows 0 disruptions");
  for (const [provider, outcome] of Object.entries({
    EKS: /upgrade fails at/,
    GKE: /finishes.*forcing/,
    AKS: /upgrade fails at/,
  })) {
    await panel.getByRole("button", { name: provider }).click();
    await expect(panel.getByRole("button", { name: provider })).toHaveAttribute("aria-pressed", "true");
    await expect(panel).toContainText(outcome);
  }
  await panel.getByRole("button", { name: "Bypass PDBs on timeout" }).click();
  await expect(panel).toContainText(/finishes.*forcing/);
  await panel.getByLabel("drainTimeout").fill("5m");
  await panel.getByLabel("drainTimeout").press("Enter");
  await expect(panel).toContainText("times out after 5m, and the remaining pods are deleted, bypassing any PDBs");
  expect(await seriousViolations(page)).toEqual([]);

  await app.reload();
  await expect(panel).toContainText("times out after 5m, and the remaining pods are deleted, bypassing any PDBs");
  for (const _ of ["once", "again"]) {
    await panel.getByRole("button", { name: "In place" }).click();
    await app.ready();
  }
  expect(await app.text()).not.toContain("like:");
  await expect(page.getByText("expected structure")).toHaveCount(0);
});

test("autoscaling adds a node for a Pending pod", async ({ app }) => {
  await app.open();
  await app.setText(lonely.replace("spec:\n", "spec:\n  replicas: 4\n"));
  await expect(app.details).toContainText(/is Pending\.\s*None of the 3 nodes can run this pod/);
  await app.tab("nodes");
  await app.results.getByRole("button", { name: "Enable autoscaling" }).click();
  await expect(app.results.locator(".pools")).toContainText("autoscaling up to 6");
  await app.tab("why");
  await expect(app.details).toContainText("is Pending until +3m");
});

test("a node's controls show the eviction order, and simulate a spot interruption and disk pressure", async ({
  app,
}) => {
  await app.open("#example=pressure");
  await app.results.locator("#node-0 .nodename").click();
  await expect(app.results.locator("#fold-pressure tbody .name")).toHaveText([/cache/, /web/, /db/]);
  await app.details.getByRole("button", { name: "Spot interruption" }).click();
  await expect(app.results).toContainText("node-1 is deleted at +2m");
  await app.status.getByRole("button", { name: "Undo" }).click();
  await expect(app.results).not.toContainText("node-1 is deleted");
  await app.ready();
  await app.details.getByRole("form", { name: "Node pressure" }).getByLabel("Resource").selectOption("disk");
  await app.details.getByLabel("Shortfall").fill("3Gi");
  await app.details.getByRole("button", { name: "Simulate pressure" }).click();
  await expect(app.results.locator("#node-0")).toContainText("DiskPressure");
  expect(await app.text()).toContain("resource: disk, short: 3Gi");
});

test("on a phone an upgrade's reasons fit, and the playback bar doesn't cover its title", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("#example=upgrade");
  const panel = app.results.locator("#upgrade");
  await app.details.evaluate((section) => section.scrollIntoView());
  expect(await panel.locator(".table").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);
  const transport = await app.results.locator(".transport").evaluate((bar) => bar.getBoundingClientRect().bottom);
  expect(await panel.evaluate((section) => section.getBoundingClientRect().top)).toBeGreaterThanOrEqual(transport);
});
