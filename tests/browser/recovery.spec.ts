import { expect, sabotage, test } from "./fixture.ts";
import { cronJob, dump } from "./samples.ts";

test("a failed download shows its cause, and Retry recovers from it", async ({ app, page }) => {
  await page.route("**/shell-*.js", (route) => route.abort());
  await page.route("**/engine-*", (route) => route.fulfill({ status: 503 }));
  await page.goto(app.site);
  await expect(app.status).toContainText("The editor couldn't be loaded");
  await app.status.getByRole("button", { name: "Retry" }).click();
  await expect(app.status).toContainText("the server returned HTTP 503");

  await page.unroute("**/engine-*");
  await app.status.getByRole("button", { name: "Retry" }).click();
  await app.ready();
  await app.setText(cronJob("patient"));
  await expect(app.results).toContainText("patient");
  await expect(app.status).toBeEmpty();
});

test("loading shows progress, and YAML that is typed meanwhile gets results", async ({ app, page }) => {
  const held = await app.holdEngine();
  await page.goto(app.site);
  await expect(app.status.getByRole("progressbar")).toBeVisible();
  await app.editor.press("ControlOrMeta+a");
  await app.paste(cronJob("early"));
  held.release();
  await app.ready();
  await expect(app.results).toContainText("early");
});

test("an input that crashes the engine is tried twice, and the YAML and files are safe", async ({ app, page }) => {
  await sabotage(page, 'request.includes("poison")', "kubewhenCall = () => undefined");
  await app.open();
  await app.paste(dump(300));
  await expect(app.results).toContainText("metal-0");
  let started = 0;
  page.on("worker", () => started++);

  await app.paste(cronJob("poison"));
  await expect(app.frame).toHaveAttribute("data-state", "crashed");
  await expect(app.status).toContainText("your YAML is safe");
  expect(await app.text()).toBe(cronJob("poison"));
  expect(started).toBe(1);

  await app.setText(cronJob("antidote"));
  await expect(app.results).toContainText("antidote");
  await expect(app.results).toContainText("metal-0");
  await expect(app.status).not.toContainText("crashed");
});

test("a hung engine is replaced", async ({ app, page }) => {
  await sabotage(page, 'request.includes("treacle")', 'console.log("hanging"); for (;;);');
  await page.clock.install();
  await app.open();
  await app.editor.press("ControlOrMeta+a");
  await app.paste(cronJob("treacle"));
  await expect(async () => {
    await page.clock.runFor(4000);
    await expect(app.status).toContainText("no response after", { timeout: 200 });
  }).toPass({ intervals: [100] });
  await app.setText(cronJob("water"));
  await expect(app.results).toContainText("water");
});

test("long work shows progress, can be canceled, and resumes", async ({ app, page }) => {
  // Each step is made to take 100 ms, so that the work is long on any machine.
  const slowly = "if (!self.quick) for (const end = Date.now() + 100; Date.now() < end; );";
  await sabotage(page, `request.includes('"method":"step"')`, slowly);
  await app.open();
  await app.paste(dump(3000));
  await app.status.getByRole("button", { name: "Cancel" }).click();
  await expect(app.frame).toHaveAttribute("data-state", "canceled");
  await page.workers()[0]?.evaluate("self.quick = true");
  await app.status.getByRole("button", { name: "Resume" }).click();
  await app.ready();
  await expect(app.results).toContainText("metal-0");
});
