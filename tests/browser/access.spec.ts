import { expect, seriousViolations, test } from "./fixture.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.open();
    await expect(app.frame).toHaveAttribute("data-theme", colorScheme);
    expect(await seriousViolations(page)).toEqual([]);
    await app.control("shell:embed").click();
    await expect(app.dialog).toBeVisible();
    expect(await seriousViolations(page)).toEqual([]);
  });
}

test("at 360 px nothing overflows, and the chosen theme is remembered", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.open();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await app.results.evaluate((results) => results.scrollWidth)).toBeLessThanOrEqual(360);
  await app.control("shell:theme").click();
  await app.reload();
  await expect(app.frame).toHaveAttribute("data-theme", "dark");
});

test("dialogs and controls work by keyboard, and keep the focus", async ({ app, page }) => {
  await app.open();
  await app.control("shell:share").press("Enter");
  await expect(app.dialog.getByRole("button", { name: "Close" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.control("shell:share")).toBeFocused();

  const before = await app.text();
  await app.control("fail").press("Enter");
  await expect.poll(() => app.text()).not.toBe(before);
  await app.ready();
  expect(await app.element.evaluate((element) => !!element.shadowRoot?.activeElement)).toBe(true);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => app.text()).toBe(before);
});

test("with reduced motion, playback moves once a second", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.clock.install();
  await app.open();
  await page.clock.pauseAt(Date.now() + 5000);
  const scrub = app.control("shell:scrub");
  await scrub.fill("0");
  await app.control("shell:play").click();
  await expect(app.control("shell:play")).toHaveAccessibleName("Pause");
  await page.clock.runFor(800);
  await app.ready();
  await expect(scrub).toHaveValue("0");
  await page.clock.runFor(400);
  await expect(scrub).not.toHaveValue("0");
});
