import { expect, test } from "./fixture.ts";
import { cronJob, pod } from "./samples.ts";

test.beforeEach(({ app }) => app.open());

test("results update on each keystroke, and the last valid results stay after a syntax error", async ({ app }) => {
  await app.setText(`${pod("web")}---\napiVersion: v1\nkind: Node\nmetadata:\n  name: rack`);
  await app.append("-seven");
  await expect(app.results).toContainText("rack-seven");

  await app.append(": : x");
  await expect(
    app.editor.locator(".cm-line", { has: app.page.locator(".cm-lintRange-error, .cm-lintPoint-error") }),
  ).toContainText("rack-seven");
  await expect(app.results).toContainText("rack-seven");
});

test("a fix is one click, and can be undone from outside the editor", async ({ app, page }) => {
  const broken = cronJob("backup").replace('"30 4 * * *"', "*/5 * * * *");
  await app.setText(broken);
  await app.editor.locator(".cm-lintRange-error").first().hover();
  await page.locator(".cm-diagnosticAction").click();
  await expect.poll(() => app.text()).toMatch(/schedule: ["']\*\/5 \* \* \* \*["']/);
  await app.ready();
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveCount(0);

  await app.editor.blur();
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => app.text()).toBe(broken);
});

for (const key of ["team", "<img src=x><b>team</b>"]) {
  test(`a diagnostic shows the name ${key} as code, in its tooltip and in the problem list`, async ({ app, page }) => {
    await app.setText(pod("web").replace("spec:", `  labels:\n    ${key}: a\n    ${key}: b\nspec:`));
    await app.editor.locator(".cm-lintRange-error").first().hover();
    for (const message of [page.locator(".cm-tooltip-lint"), app.region("problems").locator("li.error")]) {
      await expect(message).toContainText(`Duplicate key ${key}.`);
      await expect(message.locator("code")).toHaveText(key);
      await expect(message).not.toContainText("`");
      await expect(message.locator("img, b")).toHaveCount(0);
    }
  });
}

test("completion offers fields, and does not intercept Enter after a complete word", async ({ app, page }) => {
  await app.setText(`${pod("web")}  toler`);
  await page.keyboard.type("a");
  await expect(page.getByRole("option", { name: "tolerations", exact: true })).toHaveAttribute("aria-selected", "true");
  // The list ignores keys for its first 75 ms, in case they were typed before it appeared.
  await page.waitForTimeout(150);
  await page.keyboard.press("Enter");
  expect(await app.text()).toContain("  tolerations:");

  await app.setText(pod("web"));
  await app.append("  restartPolicy: Never");
  await expect(page.locator(".cm-tooltip-autocomplete")).toHaveCount(0);
  await page.keyboard.press("Enter");
  expect(await app.text()).toMatch(/restartPolicy: Never\n *$/);
});

test("hovering over a field explains it", async ({ app, page }) => {
  await app.setText(cronJob("backup"));
  await app.editor.getByText("schedule", { exact: true }).hover();
  await expect(page.locator(".cm-help")).toContainText("day of week");
});

test("a pod's line names its node, and a click there selects the pod", async ({ app }) => {
  await app.setText(`${pod("first")}---\n${pod("second")}`);
  const hints = app.editor.locator(".cm-hint");
  await expect(hints.last()).toHaveAttribute("data-hint", /worker/);
  await hints.last().click();
  expect((await app.sharedContent()).pod).toBe("default/second");
});

test("Enter after a key indents to the level of its children", async ({ app, page }) => {
  for (const [before, after] of [
    ["spec:\n    a: 1", "spec:\n    x\n    a: 1"],
    ["items: # a list\n- a: 1", "items: # a list\nx\n- a: 1"],
    ["- labels:\n- a: 1", "- labels:\n    x\n- a: 1"],
    ["a: 1 # b:\nc: 2", "a: 1 # b:\nx\nc: 2"],
  ] as const) {
    await app.setText(before);
    for (const key of ["ControlOrMeta+Home", "End", "Enter", "x"]) await page.keyboard.press(key);
    expect(await app.text()).toBe(after);
  }
});

test("Tab indents, and Escape then Tab leaves the editor", async ({ app, page }) => {
  await app.setText("# note");
  await page.keyboard.press("Tab");
  expect(await app.text()).toBe("  # note");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(app.editor).not.toBeFocused();
});

test("the play button moves the playhead, and so does dragging on the timeline", async ({ app, page }) => {
  const playhead = async () => Number(await app.control("shell:scrub").inputValue());
  const before = await playhead();
  await app.control("shell:play").click();
  await expect.poll(playhead).toBeGreaterThan(before);
  await expect(app.control("shell:play")).toBeFocused();

  const track = app.element.locator("[data-scrub]").first();
  const box = await track.boundingBox();
  if (!box) throw new Error("the timeline is not on screen");
  await page.mouse.move(box.x + box.width * 0.9, box.y + 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.5, box.y + 2, { steps: 4 });
  await page.mouse.up();
  await app.ready();
  const end = Number(await app.control("shell:scrub").getAttribute("max"));
  expect((await playhead()) / end).toBeCloseTo(0.5, 1);
});

test("typing over all of the YAML does not violate the Content Security Policy", async ({ app, page }) => {
  await app.editor.press("ControlOrMeta+a");
  await page.keyboard.type("x");
  expect(await app.text()).toBe("x");
  await app.setText(pod("web"));
  await app.editor.fill(cronJob("filled"));
  expect(await app.text()).toBe(cronJob("filled"));
});

test("a message's Undo button reverts only that edit, and keeps what was typed since", async ({ app }) => {
  await app.setText(`${pod("web")}---\n${pod("api")}`);
  await app.control("fail").click();
  await expect.poll(() => app.text()).toContain("fail:");
  await app.editor.press("ControlOrMeta+Home");
  await app.page.keyboard.type("# since\n");
  await app.status.getByRole("button", { name: "Undo" }).click();
  expect(await app.text()).toBe(`# since\n${pod("web")}---\n${pod("api")}`);

  await app.control("shell:undo").click();
  await expect.poll(() => app.text()).toContain("fail:");
  await app.control("shell:redo").click();
  await expect.poll(() => app.text()).not.toContain("fail:");

  await app.ready();
  await app.control("fail").click();
  await expect(app.status).toContainText("Added");
  await app.control("shell:undo").click();
  await expect(app.status).toBeEmpty({ timeout: 1000 });
});
