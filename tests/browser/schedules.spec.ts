import { expect, seriousViolations, test } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";

const cronJob = (name, schedule, fields = "", runtime = "40m") => `apiVersion: batch/v1
kind: CronJob
metadata: {name: ${name}}
spec:
  schedule: "${schedule}"
  ${fields}
  jobTemplate: {spec: {template: {metadata: {annotations: {kubewhen/runtime: ${runtime}}}, spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
`;
const scenario = (duration) =>
  `{apiVersion: kubewhen/v1, kind: Scenario, spec: {start: "2027-03-13T09:35:00Z", duration: ${duration}}}\n`;

test("a hundred schedules fit on one screen, and can be searched, sorted and opened", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await app.open();
  const jobs = Array.from({ length: 100 }, (_, i) => cronJob(`job-${i}`, `0 ${i < 30 ? 0 : (i % 20) + 2} * * *`));
  await app.setText(jobs.join("") + scenario("1h"));
  await app.tab("schedules");
  const strips = app.details.locator(".strip");
  await expect(strips).toHaveCount(100);
  await expect(app.details.locator(".peak")).toContainText("Up to 30 runs overlap, first on Sun 14 Mar 00:00");
  expect(await heightInSight(strips.last())).toBeGreaterThan(0);
  expect(await seriousViolations(page)).toEqual([]);
  await app.details.getByPlaceholder("Find a schedule").fill("job-9");
  await expect(strips).toHaveCount(11);
  await app.details.getByLabel("Sort order").selectOption("name");
  await expect(app.details.locator(".lanename").first()).toHaveText("job-9");
  await app.details.getByRole("button", { name: "job-95" }).click();
  await expect(app.details).toContainText("job-95 next runs");
});

test("the chart shows overlaps with a maintenance window, and runs that a DST change skips", async ({ app }) => {
  await app.open("#example=night-shift");
  await app.tab("schedules");
  await expect(app.details).toContainText("Maintenance window patching overlaps 2 schedules");
  await expect(app.details).toContainText("1 schedule skips a run");
  await app.details.getByRole("button", { name: "Month" }).click();
  await expect(app.details).toContainText("Maintenance window patching overlaps 2 schedules");
  expect(await illegibleTexts(app)).toEqual([]);
});

test("the table of runs follows the playhead and the YAML, and can go back", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("job", "*/30 * * * *", "", "1m") + scenario("6h"));
  await app.details.getByText("What happens to each run").click();
  const first = app.details.locator("tbody tr").first();
  await expect(first).toContainText("10:00");
  await app.details.getByRole("button", { name: "Later runs" }).click();
  await expect(first).toContainText("12:30");
  await app.results.locator("#cursor").fill("21600");
  await expect(first).toContainText("16:00");
  await app.details.getByRole("button", { name: "Earlier runs" }).click();
  await expect(first).toContainText(/13:30.*Ran/);
  await app.setText(cronJob("job", "15 * * * *", "", "1m") + scenario("6h"));
  await expect(first).toContainText(":15");
  await expect(app.details.getByRole("button", { name: "Back to the current time" })).toHaveCount(0);
});

test("a late Job keeps its bar when its scheduled time is off screen", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("job", "0 * * * *", "concurrencyPolicy: Forbid", "110m") + scenario("6h"));
  await app.results.locator("#cursor").fill(String(175 * 60));
  for (let i = 0; i < 4; i++) await app.results.getByRole("button", { name: "Zoom in" }).click();
  await expect(app.results.getByRole("region", { name: "Timeline" }).locator("rect.job").first()).toBeVisible();
});

test("on a phone the chart moves to the next day, and says which day it shows", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("#example=night-shift");
  await app.tab("schedules");
  const day = async () => /starts on \w+ (\d+)/.exec(await app.details.locator(".legend").innerText())?.[1];
  await expect.poll(day).toBeTruthy();
  const first = Number(await day());
  await app.details.getByRole("button", { name: "Later", exact: true }).click();
  await expect.poll(day).toBe(String(first + 1));
});

test("a Job's bar is not hidden by the bar of the run that it delays", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("a", "*/30 * * * *", "concurrencyPolicy: Forbid") + scenario("2h"));
  const [job, wait] = await Promise.all(
    ["job", "delayed"].map((kind) => app.element.locator(`.lane rect.${kind}`).first().boundingBox()),
  );
  expect(wait.x).toBeLessThan(job.x + job.width);
  expect(wait.y - job.y).toBeGreaterThan(job.height / 2);
});
