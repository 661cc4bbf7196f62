import { expect, seriousViolations, test } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";

/** Builds a file of Nodes with the legacy zone label, and a Deployment. Padding makes it large enough to be attached. */
function cluster(name: string, nodes: number) {
  const lines = Array.from({ length: nodes }, (_, i) => {
    const labels = { "failure-domain.beta.kubernetes.io/zone": `west-${"abc"[i % 3]}` };
    return JSON.stringify({ apiVersion: "v1", kind: "Node", metadata: { name: `ip-10-0-${i}.ec2.internal`, labels } });
  });
  const template = { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "c", image: "i" }] } };
  const spec = { replicas: nodes === 3 ? 66 : 3 * nodes, selector: { matchLabels: { app: "web" } }, template };
  lines.push(
    JSON.stringify({ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web", namespace: "shop" }, spec }),
  );
  return {
    name,
    mimeType: "text/yaml",
    buffer: Buffer.from(`${lines.join("\n---\n")}\n${"# padding\n".repeat(30_000)}`),
  };
}

test.use({ viewport: { width: 1366, height: 768 } });

test("the objects of an attached file are found, explained and opened", async ({ app, page }) => {
  await app.open();
  await app.openFiles(cluster("monday.yaml", 3));
  const objects = app.region("files").locator(".objects li");
  await expect(objects).toHaveCount(4);
  expect(await heightInSight(app.element.locator(".editor"))).toBeLessThan(100);
  await app.region("files").getByLabel("Kind").selectOption("Node");
  await app.region("files").getByLabel("Find an object").fill("0-2");
  await objects.filter({ hasNotText: "0-2" }).first().waitFor({ state: "detached" });
  await objects.locator(".row").click();
  await expect(app.details).toContainText("ip-10-0-2.ec2.internal is Ready. It is in zone west-c");
  expect(await seriousViolations(page)).toEqual([]);
  await objects.getByRole("button", { name: /^Edit / }).click();
  await expect.poll(() => app.text()).toContain("ip-10-0-2");

  await app.results
    .locator("#node-0")
    .getByRole("button", { name: /^\+\d+ more$/ })
    .click();
  await expect(app.details.locator(".podlist li")).toHaveCount(22);
});

for (const nodes of [12, 90, 1500]) {
  test(`a map of ${nodes} nodes is legible, and a zone with the legacy label is found and drained`, async ({ app }) => {
    await app.open();
    await app.openFiles(cluster("dump.yaml", nodes));
    const map = app.results.locator("#placement");
    await expect(map).toContainText(`pods on ${nodes.toLocaleString("en")} nodes`, { timeout: 60_000 });
    await expect(map.locator(".zonename")).toHaveText(["Zone west-a", "Zone west-b", "Zone west-c"]);
    expect(await illegibleTexts(app)).toEqual([]);
    await map.getByRole("searchbox").fill("zone west-b");
    await expect(map.locator(".zonename")).toHaveText(["Zone west-b"]);
    await map.locator(".zonename").click();
    await expect(app.details).toContainText(`Zone west-b has ${nodes / 3} nodes`);
    await app.details.getByRole("button", { name: "Drain" }).click();
    await expect(app.details.locator("tbody tr").first()).toContainText("Cordoned");
    expect(await app.text()).toContain("-l failure-domain.beta.kubernetes.io/zone=west-b");
  });
}

test("a second dump offers to replace the first, and the YAML in the editor is kept", async ({ app }) => {
  await app.open();
  await app.openFiles(cluster("monday.yaml", 3));
  const files = app.region("files").locator(".file strong");
  await expect(files).toHaveText(["monday.yaml"]);
  await app.append("# mine");
  await app.openFiles(cluster("tuesday.yaml", 6));
  await app.status.getByRole("button", { name: "Replace monday.yaml instead" }).click();
  await expect(app.status).toContainText("Replaced monday.yaml with tuesday.yaml");
  await expect(files).toHaveText(["tuesday.yaml"]);
  expect(await app.text()).toBe("# mine");

  await app.control("set", "dialog=dump").click();
  await app.choose("shell:add", cluster("friday.yaml", 9));
  await app.status.getByRole("button", { name: "Replace tuesday.yaml" }).click();
  await expect(files).toHaveText(["friday.yaml"]);
  await expect(app.results.locator("#placement")).toContainText("on 9 nodes");
  await app.status.getByRole("button", { name: "Undo" }).click();
  await expect(files).toHaveText(["tuesday.yaml", "friday.yaml"]);
});

test("a dump that fits the editor is replaced too, and Undo brings it back", async ({ app }) => {
  const dump = (name: string, node: string) => {
    const text = `apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Node, metadata: {name: ${node}}}\nkind: List\n`;
    return { name, mimeType: "text/yaml", buffer: Buffer.from(text) };
  };
  await app.open();
  await app.openFiles(dump("monday.yaml", "old"));
  await expect.poll(() => app.text()).toContain("name: old");
  await app.append("---\n0 3 * * *\n");
  const before = await app.text();
  await app.openFiles(dump("tuesday.yaml", "new"));
  await app.status.getByRole("button", { name: "Replace the previous dump instead" }).click();
  await expect.poll(() => app.text()).toBe(`0 3 * * *\n---\n${dump("", "new").buffer}`);
  await app.status.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => app.text()).toBe(before);

  await app.openFiles(dump("friday.yaml", "newer"));
  await expect.poll(() => app.text()).toContain("name: newer");
  await app.append("kubectl cordon newer");
  await app.openFiles(dump("sunday.yaml", "newest"));
  await expect(app.status).toContainText("Opened sunday.yaml");
  await expect(app.status, "replacing the dump would also remove the command").not.toContainText("Replace");
});
