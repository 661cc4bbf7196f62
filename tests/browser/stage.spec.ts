import { expect, seriousViolations, test } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";

for (const [width, height] of [
  [1366, 768],
  [1440, 900],
  [390, 844],
]) {
  test(`the first screen at ${width} × ${height} has the timeline and all three answers`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    for (const fragment of ["", "#example=patch-night"]) {
      await app.open(fragment);
      for (const name of ["Timeline", "Firing times", "Placement", "Evictions"]) {
        const answer = app.answers.getByRole("region", { name, exact: true });
        expect(await heightInSight(answer), `${fragment} ${name}`).toBeGreaterThanOrEqual(120);
      }
      if (width < 900) continue;
      expect(await heightInSight(app.details)).toBeGreaterThanOrEqual(200);
      expect(await app.answers.evaluate((pane) => pane.scrollHeight - pane.clientHeight)).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }
  });
}

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a Job's pod appears, a node grays out and its pods move, with motion ${reducedMotion}`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await page.addInitScript(() => {
      const { animate } = Element.prototype;
      const moves = [];
      Object.assign(window, { moves });
      Element.prototype.animate = function (frames, options) {
        moves.push(`${this.textContent} ${frames[0]?.translate?.startsWith("-") ? "from the left" : "appears"}`);
        return animate.call(this, frames, options);
      };
    });
    await app.open();
    const [cursor, dead] = [app.answers.locator("#cursor"), app.answers.locator("#node-0")];
    await cursor.fill("70");
    await expect(app.answers.locator("#placement .pod", { hasText: "report" })).toBeVisible();
    await expect(app.answers.locator("#firings")).toContainText("running");
    await cursor.fill("200");
    await expect(dead).toHaveClass(/unready/);
    await expect(dead.locator(".count")).toHaveText(["4 min 30 s", "4 min 30 s"]);
    await expect(app.answers.locator("#evictions .due")).toHaveText(["4 min 30 s left", "4 min 30 s left"]);
    await cursor.fill("465");
    await app.answers.getByRole("button", { name: "Play", exact: true }).click();
    await expect(app.answers.locator("#evictions .detail")).toHaveText([
      /worker-1 → worker-[23]/,
      /worker-1 → worker-[23]/,
    ]);
    const moves = reducedMotion === "reduce" ? [] : ["report appears", "web from the left", "web from the left"];
    expect(await page.evaluate(() => Reflect.get(window, "moves"))).toEqual(moves);
  });
}

test("whatever is clicked is explained below, and a link keeps it", async ({ app, page }) => {
  await app.open();
  const why = app.details.locator(".answer").first();
  for (const [selector, sentence] of [
    ["#firings .row", /^report next fires on Monday/],
    ["#node-1 .pod", /^web\S+ lands on worker-2/],
    ["#evictions .row", /^web\S+ is evicted 5 min 50 s after worker-1/],
    [".zonename", /^Zone a has 1 node and 2 pods/],
    ["rect.job", /^report next fires/],
    ["#timeline .lane .evict", /^web\S+ is evicted/],
    ["#node-2 .nodename", /^worker-3 is Ready, in zone c/],
  ] as const) {
    await app.tab("events");
    await app.answers.locator(selector).first().click();
    await expect(why).toHaveText(sentence);
  }
  expect(await seriousViolations(page)).toEqual([]);
  await app.open(new URL(await app.shareLink()).hash);
  await expect(why).toHaveText(/^worker-3 is Ready/);
});

test("an answer that the text does not have gives up its room", async ({ app }) => {
  await app.open();
  await app.setText("*/5 * * * *\n");
  await expect(app.answers.locator(".stage > *")).toHaveCount(1);
  const width = async (selector) => (await app.answers.locator(selector).boundingBox()).width;
  expect(await width("#firings")).toBe(await width("#details"));
});

test("the panes fold and resize by pointer and by key, and keep their sizes", async ({ app, page }) => {
  await app.open();
  const box = (selector) => app.element.locator(selector).boundingBox();
  const [text, stage] = [await box("div.source"), await box(".stage")];
  await page.mouse.move(text.width + 2, 200);
  await page.mouse.down();
  await page.mouse.move(text.width + 62, 200);
  await page.mouse.up();
  await app.element.getByRole("separator", { name: "Height of the stage" }).press("ArrowDown");
  await app.reload();
  expect((await box("div.source")).width).toBeCloseTo(text.width + 60, -0.5);
  expect((await box(".stage")).height).toBeCloseTo(stage.height + 24, -0.5);

  await app.element.getByRole("button", { name: "Fold the text away" }).click();
  await expect(app.editor).toBeHidden();
  await app.answers.getByRole("button", { name: "Fold the stage away" }).click();
  await expect(app.answers.locator(".stage")).toHaveCount(0);
  await app.tab("schedules");
  await app.details.getByRole("button", { name: "report" }).click();
  await app.details.getByRole("button", { name: "Show in the text" }).click();
  await expect(app.editor).toBeFocused();
  await app.answers.getByRole("button", { name: "Show the stage" }).click();
  await expect(app.answers.locator(".stage")).toBeVisible();
});

test("on a phone the text is one tap away, and each side leads to the other", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  await expect(app.editor).toBeHidden();
  await app.element.getByText("Text", { exact: true }).click();
  await app.append("# more");
  await expect(app.answers).toBeHidden();
  expect(await heightInSight(app.element.locator(".editor"))).toBeGreaterThan(500);
  expect(await illegibleTexts(app)).toEqual([]);
  expect(await seriousViolations(page)).toEqual([]);
  await app.editor.locator(".cm-hint").last().click();
  await expect(app.details.locator(".answer")).toBeInViewport();
  await expect(app.editor).toBeHidden();
  await app.details.getByRole("button", { name: "Show in the text" }).first().click();
  await expect(app.editor).toBeFocused();
});

test("a taint is asked for, changed and removed", async ({ app }) => {
  await app.open();
  await app.answers.locator("#node-1 .nodename").click();
  const fresh = app.details.getByRole("form", { name: "A new taint" });
  await fresh.getByLabel("Key").fill("not a key");
  await fresh.getByLabel("Effect").selectOption("NoSchedule");
  await fresh.getByRole("button").click();
  await expect(app.status).toContainText("A key is up to 63 letters");
  await fresh.getByLabel("Key").fill("gpu");
  await fresh.getByLabel("Value").fill("a100");
  await app.control("next").click();
  await app.ready();
  await fresh.getByLabel("Value").press("Enter");
  await expect(app.answers.locator("#node-1 .taint")).toHaveText("gpu=a100:NoSchedule");
  await expect(fresh.getByLabel("Key")).toHaveValue("");

  const own = app.details.getByRole("form", { name: /^The taint gpu/ });
  await own.getByLabel("Effect").selectOption("NoExecute");
  await own.getByRole("button", { name: "Change" }).click();
  await expect(app.answers.locator("#node-1 .taint")).toHaveText("gpu=a100:NoExecute");
  await own.getByRole("button", { name: "Remove" }).click();
  await expect(app.answers.locator("#node-1 .taint")).toHaveCount(0);
  expect((await app.text()).match(/(?<=at: 1m, run: .*worker-2 )[^"]+/g)).toEqual([
    "gpu=a100:NoSchedule --overwrite",
    "gpu:NoSchedule- gpu=a100:NoExecute --overwrite",
    "gpu:NoExecute-",
  ]);
});

test("the run's length is chosen, and left to the run again", async ({ app }) => {
  await app.open();
  await app.answers.getByLabel("Length of the run").selectOption("6h");
  await expect(app.answers.locator("#cursor")).toHaveAttribute("max", "21600");
  await app.answers.getByLabel("Length of the run").selectOption("");
  await expect.poll(() => app.text()).not.toContain("duration");
});

test("presenting plays nothing behind a prediction, and the next lesson opens at its title", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.open("#lesson=five-minutes-forty");
  await app.element.getByRole("button", { name: "Present" }).click();
  await app.element.locator(".choices button").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(app.answers.locator(".readout strong")).toHaveText("+0s");
  await expect(app.control("shell:play")).toHaveAccessibleName("Play");

  await app.control("solution").click();
  await app.control("shell:solution").click();
  await app.element.getByRole("button", { name: "Read why" }).click();
  await expect(app.element.locator(".lesson h2")).not.toBeInViewport();
  await app.element.getByRole("button", { name: /^Next: / }).click();
  await expect(app.element.locator("#lesson-toleration-seconds h2")).toBeInViewport({ ratio: 1 });
});

test("on a phone, stale answers say why without a scroll", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  await app.element.getByText("Text", { exact: true }).click();
  await app.append("\n\tbroken: 'x");
  await app.element.getByText("Answers", { exact: true }).click();
  await expect(app.answers.locator(".banner")).toBeInViewport({ ratio: 1 });
});

test("files that are too large together are all attached, and listed as one", async ({ app }) => {
  await app.open();
  const node = (i) => `${"# filler\n".repeat(9000)}{apiVersion: v1, kind: Node, metadata: {name: n${i}}}`;
  const files = Array.from({ length: 9 }, (_, i) => ({
    name: `${i}.yaml`,
    mimeType: "text/yaml",
    buffer: Buffer.from(node(i)),
  }));
  await app.openFiles(files);
  await expect(app.status).toContainText("0.yaml and 8 more files");
  await expect(app.region("files").locator(".objects li")).toHaveCount(9);
  await expect(app.region("files").locator("summary")).toHaveText("9 files");
});
