import { expect, seriousViolations, test } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";

for (const [width, height] of [
  [1366, 768],
  [1440, 900],
  [390, 844],
]) {
  test(`the first screen at ${width} × ${height} has the timeline and all three results`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    for (const fragment of ["", "#example=patch-night"]) {
      await app.open(fragment);
      for (const name of ["Timeline", "Firing times", "Placement", "Evictions"]) {
        const region = app.results.getByRole("region", { name, exact: true });
        expect(await heightInSight(region), `${fragment} ${name}`).toBeGreaterThanOrEqual(120);
      }
      if (width < 900) continue;
      expect(await heightInSight(app.details)).toBeGreaterThanOrEqual(200);
      expect(await app.results.evaluate((pane) => pane.scrollHeight - pane.clientHeight)).toBe(0);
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
    const [playhead, dead] = [app.results.locator("#cursor"), app.results.locator("#node-0")];
    await playhead.fill("70");
    await expect(app.results.locator("#placement .pod", { hasText: "report" })).toBeVisible();
    await expect(app.results.locator("#firings")).toContainText("Running");
    await playhead.fill("200");
    await expect(dead).toHaveClass(/unready/);
    await expect(dead.locator(".count")).toHaveText(["4m30s", "4m30s"]);
    await expect(app.results.locator("#evictions .due")).toHaveText(["4m30s left", "4m30s left"]);
    await playhead.fill("465");
    await app.results.getByRole("button", { name: "Play", exact: true }).click();
    await expect(app.results.locator("#evictions .detail")).toHaveText([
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
    ["#firings .row", /^report next runs on Monday/],
    ["#node-1 .pod", /^The web pod is scheduled on worker-2/],
    ["#evictions .row", /^The web pod is evicted 5m50s after worker-1/],
    [".zonename", /^Zone a has 1 node and 2 pods/],
    ["rect.job", /^report next runs/],
    ["#timeline .lane .evict", /^The web pod is evicted/],
    ["#node-2 .nodename", /^worker-3 is Ready.*It is in zone c/],
  ] as const) {
    await app.tab("events");
    await app.results.locator(selector).first().click();
    await expect(why).toHaveText(sentence);
  }
  expect(await seriousViolations(page)).toEqual([]);
  await app.open(new URL(await app.shareLink()).hash);
  await expect(why).toHaveText(/^worker-3 is Ready/);
});

test("the overview leaves out results that don't apply to the YAML", async ({ app }) => {
  await app.open();
  await app.setText("*/5 * * * *\n");
  await expect(app.results.locator(".stage > *")).toHaveCount(1);
  const width = async (selector) => (await app.results.locator(selector).boundingBox()).width;
  expect(await width("#firings")).toBe(await width("#details"));
});

test("the panes collapse and resize by pointer and by key, and keep their sizes", async ({ app, page }) => {
  await app.open();
  const box = (selector) => app.element.locator(selector).boundingBox();
  const [source, overview] = [await box("div.source"), await box(".stage")];
  await page.mouse.move(source.width + 2, 200);
  await page.mouse.down();
  await page.mouse.move(source.width + 62, 200);
  await page.mouse.up();
  await app.element.getByRole("separator", { name: "Height of the overview" }).press("ArrowDown");
  await app.reload();
  expect((await box("div.source")).width).toBeCloseTo(source.width + 60, -0.5);
  expect((await box(".stage")).height).toBeCloseTo(overview.height + 24, -0.5);

  await app.element.getByRole("button", { name: "Collapse the YAML" }).click();
  await expect(app.editor).toBeHidden();
  await app.results.getByRole("button", { name: "Collapse the overview" }).click();
  await expect(app.results.locator(".stage")).toHaveCount(0);
  await app.tab("schedules");
  await app.details.getByRole("button", { name: "report" }).click();
  await app.details.getByRole("button", { name: "Show in the YAML" }).click();
  await expect(app.editor).toBeFocused();
  await app.results.getByRole("button", { name: "Show the overview" }).click();
  await expect(app.results.locator(".stage")).toBeVisible();
});

test("on a phone the YAML is one tap away, and the YAML and the results link to each other", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  await expect(app.editor).toBeHidden();
  await app.element.getByText("YAML", { exact: true }).click();
  await app.append("# more");
  await expect(app.results).toBeHidden();
  expect(await heightInSight(app.element.locator(".editor"))).toBeGreaterThan(500);
  expect(await illegibleTexts(app)).toEqual([]);
  expect(await seriousViolations(page)).toEqual([]);
  await app.editor.locator(".cm-hint").last().click();
  await expect(app.details.locator(".answer")).toBeInViewport();
  await expect(app.editor).toBeHidden();
  await app.details.getByRole("button", { name: "Show in the YAML" }).first().click();
  await expect(app.editor).toBeFocused();
});

test("a taint is added, updated and removed", async ({ app }) => {
  await app.open();
  await app.results.locator("#node-1 .nodename").click();
  const fresh = app.details.getByRole("form", { name: "New taint" });
  await fresh.getByLabel("Key").fill("not a key");
  await fresh.getByLabel("Effect").selectOption("NoSchedule");
  await fresh.getByRole("button").click();
  await expect(app.status).toContainText("key isn't valid. Use up to 63 letters");
  await fresh.getByLabel("Key").fill("gpu");
  await fresh.getByLabel("Value").fill("a100");
  await app.control("next").click();
  await app.ready();
  await fresh.getByLabel("Value").press("Enter");
  await expect(app.results.locator("#node-1 .taint")).toHaveText("gpu=a100:NoSchedule");
  await expect(fresh.getByLabel("Key")).toHaveValue("");

  const own = app.details.getByRole("form", { name: /^Taint gpu/ });
  await own.getByLabel("Effect").selectOption("NoExecute");
  await own.getByRole("button", { name: "Update" }).click();
  await expect(app.results.locator("#node-1 .taint")).toHaveText("gpu=a100:NoExecute");
  await own.getByRole("button", { name: "Remove" }).click();
  await expect(app.results.locator("#node-1 .taint")).toHaveCount(0);
  expect((await app.text()).match(/(?<=at: 1m, run: .*worker-2 )[^"]+/g)).toEqual([
    "gpu=a100:NoSchedule --overwrite",
    "gpu:NoSchedule- gpu=a100:NoExecute --overwrite",
    "gpu:NoExecute-",
  ]);
});

test("the simulation length can be set, and reset to Auto", async ({ app }) => {
  await app.open();
  await app.results.getByLabel("Simulation length").selectOption("6h");
  await expect(app.results.locator("#cursor")).toHaveAttribute("max", "21600");
  await app.results.getByLabel("Simulation length").selectOption("");
  await expect.poll(() => app.text()).not.toContain("duration");
});

test("a presentation doesn't play before the prediction, and the next lesson opens at its title", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.open("#lesson=five-minutes-forty");
  await app.element.getByRole("button", { name: "Present" }).click();
  await app.element.locator(".choices button").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(app.results.locator(".readout strong")).toHaveText("+0s");
  await expect(app.control("shell:play")).toHaveAccessibleName("Play");

  await app.control("solution").click();
  await app.control("shell:solution").click();
  await app.element.getByRole("button", { name: "See why this works" }).click();
  await expect(app.element.locator(".lesson h2")).not.toBeInViewport();
  await app.element.getByRole("button", { name: /^Next: / }).click();
  await expect(app.element.locator("#lesson-toleration-seconds h2")).toBeInViewport({ ratio: 1 });
});

test("on a phone, the banner about stale results is visible without scrolling", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  await app.element.getByText("YAML", { exact: true }).click();
  await app.append("\n\tbroken: 'x");
  await app.element.getByText("Results", { exact: true }).click();
  await expect(app.results.locator(".banner")).toBeInViewport({ ratio: 1 });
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
