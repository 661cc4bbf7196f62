import { type App, expect, seriousViolations, test } from "./fixture.ts";

/** Opens a lesson and makes a prediction, which brings up the task. */
async function begin(app: App, id: string): Promise<void> {
  await app.open(`#lesson=${id}`);
  await expect(app.region("lesson").locator(".goals")).toHaveCount(0);
  await app.control("set", "guess=0").click();
  await expect(unmet(app).first()).toBeVisible();
}

function unmet(app: App) {
  return app.region("lesson").locator(".goals li:has(.saw)");
}

/** Puts the caret at the end of the first line that contains the text. */
async function goToLine(app: App, text: string): Promise<void> {
  await app.editor
    .locator(".cm-line", { hasText: text })
    .first()
    .click({ position: { x: 12, y: 8 } });
  await app.page.keyboard.press("End");
}

/** Types over a line, keeping its indentation. */
async function retype(app: App, text: string, keys: string): Promise<void> {
  await goToLine(app, text);
  await app.page.keyboard.press("Shift+Home");
  await app.page.keyboard.type(keys);
  await app.ready();
}

async function expectSolved(app: App): Promise<void> {
  await expect(app.region("lesson").locator(".solved")).toBeVisible();
  await expect(unmet(app)).toHaveCount(0);
}

test("Schedules: an unmet goal says what happened instead, and progress survives a reload", async ({ app }) => {
  await begin(app, "clock-changes");
  await retype(app, "schedule:", 'schedule: "30 1 * * *"');
  await expect(unmet(app).first()).toContainText("01:30 EDT and 01:30 EST");
  await retype(app, "schedule:", 'schedule: "15 3 * * *"');
  await expectSolved(app);

  await app.reload();
  expect(await app.text()).toContain("15 3 * * *");
  await app.element.getByRole("button", { name: "Lessons", exact: true }).click();
  await expect(app.dialog).toContainText("You have completed 1 of 20 lessons");
});

test("Placement: one problem hides another", async ({ app, page }) => {
  await begin(app, "why-pending");
  await retype(app, "nodeSelector:", "nodeSelector: {disk: ssd}");
  await expect(app.results).toContainText("Insufficient cpu");
  await goToLine(app, "limits:");
  await page.keyboard.type("\nrequests: {cpu: 2}");
  await expectSolved(app);
  expect(await seriousViolations(page)).toEqual([]);
});

test("Eviction: locked YAML can't be edited, and a toleration solves the lesson", async ({ app, page }) => {
  await begin(app, "five-minutes-forty");
  await goToLine(app, "replicas: 3");
  await page.keyboard.press("Backspace");
  await expect(app.frame).toContainText(/lesson locks/);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("x");
  expect(await app.text()).toContain("  replicas: 3\n");

  await retype(app, "# Add to the pod", "tolerations:");
  await page.keyboard.type("\n- {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, ");
  await page.keyboard.type("tolerationSeconds: 30}");
  await expectSolved(app);
  await expect(app.results).toContainText("1m10s");
});
