import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/common.mjs";
import { expect, test } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";

const names = (folder: string) =>
  readdirSync(join(root, "static", folder)).map((file) => file.replace(/^\d+-|\.\w+$/g, ""));

// Animation is turned off, because a moving pod overlaps other pods.
test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [390, 844],
]) {
  test(`no text of any example is cut off or overlapping at ${width} × ${height}`, async ({ app, page }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await app.open();
    for (const name of names("examples")) {
      await app.control("example").selectOption(name);
      await expect(page).toHaveURL(new RegExp(`#example=${name}$`));
      await app.ready();
      expect.soft(await illegibleTexts(app), name).toEqual([]);
      const playhead = app.results.locator("#cursor");
      await playhead.fill(String(Math.floor(Number(await playhead.getAttribute("max")) * 0.45)));
      await app.ready();
      for (const tab of await app.details.locator(".tab").evaluateAll((tabs) => tabs.map((tab) => tab.dataset.arg))) {
        await app.tab(tab);
        await app.ready();
        await page.evaluate(() => scrollTo(0, 0));
        expect.soft(await illegibleTexts(app), `${name}, ${tab}`).toEqual([]);
      }
    }
  });
}

for (const [width, height, presenting] of [
  [1366, 768, false],
  [1024, 768, false],
  [1280, 720, true],
  [390, 844, false],
] as const) {
  test(`every lesson is legible at ${width} × ${height}, and its task is visible`, async ({ app, page }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await app.open();
    for (const id of names("lessons")) {
      await page.evaluate((fragment) => location.assign(fragment), `#lesson=${id}`);
      const lesson = app.element.locator(`#lesson-${id}`);
      await expect(lesson).toBeVisible();
      if (presenting && (await app.frame.getAttribute("data-present")) === null)
        await lesson.getByRole("button", { name: "Present" }).click();
      await app.ready();
      expect.soft(await illegibleTexts(app), `${id}, predicting`).toEqual([]);
      await lesson.locator(".choices button").first().click();
      await expect(lesson.locator(".goals")).toBeVisible();
      await app.ready();
      await page.evaluate(() => scrollTo(0, 0));
      expect.soft(await illegibleTexts(app), id).toEqual([]);
      for (const part of width > 900 ? [".task", ".goals"] : []) {
        const whole = await lesson.locator(part).evaluate((element) => element.getBoundingClientRect().height);
        expect.soft(await heightInSight(lesson.locator(part)), `${id} ${part}`).toBeGreaterThan(whole - 2);
      }
    }
  });
}

test("the check finds text that is cut off or overlapping", async ({ app }) => {
  await app.open();
  await app.results.locator("#firings .figure").evaluate((figure) => {
    figure.style.cssText = "width: 20px; overflow: hidden; white-space: nowrap; margin-top: -16px";
  });
  expect(await illegibleTexts(app)).toEqual([
    '"Next in 1m" is cut off by .figure calm',
    '"Next in 1m" overlaps "Firing times"',
  ]);
});
