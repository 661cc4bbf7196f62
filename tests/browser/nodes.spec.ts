import { expect, seriousViolations, test } from "./fixture.ts";

test("the form in the Nodes tab describes the nodes", async ({ app, page }) => {
  await app.open("#example=tour");
  const before = await app.text();
  await page.getByRole("button", { name: "Nodes", exact: true }).click();
  const form = page.getByRole("form", { name: "Describe the nodes" });
  await form.getByLabel("Instance type").fill("m6i.huge");
  await form.getByLabel("Nodes").fill("6");
  await form.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("The size of the instance type")).toBeVisible();
  expect(await app.text()).toBe(before);
  await expect(form.getByLabel("Nodes")).toHaveValue("6");

  await form.getByLabel("Instance type").fill("m6i.xlarge");
  await form.getByRole("button", { name: "Apply" }).dblclick();
  await expect(page.getByRole("group", { name: "Nodes", exact: true }).getByRole("row")).toHaveCount(7);
  expect((await app.text()).match(/instanceType: m6i.xlarge, count: 6/g)).toHaveLength(1);
  await expect(form.getByLabel("Platform")).toContainText("Detect (EKS)");
  expect(await seriousViolations(page)).toEqual([]);

  await form.getByLabel("Platform").selectOption("none");
  await form.getByLabel("Zones").fill("east");
  await form.getByLabel("Zones").press("Enter");
  await expect.poll(() => app.text()).toMatch(/zones: \[east\].*platform: none/s);
  await expect(form.getByLabel("Instance type")).toHaveValue("m6i.xlarge");
});
