import { App, expect, seriousViolations, test, Widget } from "./fixture.ts";
import { cronJob, file, teachersLesson } from "./samples.ts";

const id = "five-minutes-forty";
const cors = { "Access-Control-Allow-Origin": "*" };

async function loadFile(app: App, text: string, name = "course.md"): Promise<void> {
  await app.control("set", "dialog=lessons").click();
  await app.choose("shell:lesson-file", file(name, text));
  await expect(app.status).toContainText(name);
}

test("a lesson keeps its own YAML, and leaving it brings the draft back", async ({ app }) => {
  await app.open();
  await app.setText(cronJob("mine"));
  await app.open(`#lesson=${id}`);
  await app.append("# my attempt");
  await app.control("lesson", "").click();
  await expect.poll(() => app.text()).toBe(cronJob("mine"));
  await app.reload();
  expect(await app.text()).toBe(cronJob("mine"));
  await app.open(`#lesson=${id}`);
  expect(await app.text()).toContain("# my attempt");
});

test("a presenter steps with the arrows, plays with Space and leaves with Escape", async ({ app, page }) => {
  await app.open(`#lesson=${id}`);
  await app.control("set", "guess=0").click();
  await app.control("set", "present=1").click();
  await expect(app.frame).toHaveAttribute("data-present");
  const scrub = app.control("shell:scrub");
  const before = await scrub.inputValue();
  await page.keyboard.press("ArrowRight");
  await expect(scrub).not.toHaveValue(before);
  await page.keyboard.press("ArrowLeft");
  await expect(scrub).toHaveValue(before);
  await page.keyboard.press("Space");
  await expect(app.control("shell:play")).toHaveAccessibleName("Pause");
  await page.keyboard.press("Escape");
  await expect(app.frame).not.toHaveAttribute("data-present");
});

test("a teacher's file loads from a link and is kept, and a broken file's error has a line number", async ({
  app,
  host,
}) => {
  const address = host.put("course.md", teachersLesson, cors);
  await app.open(`#lessons=${encodeURIComponent(address)}`);
  await app.control("lesson", "our-own").click();
  await expect(app.region("lesson")).not.toBeEmpty();
  expect(app.page.url()).toContain(`lessons=${encodeURIComponent(address)}&lesson=our-own`);

  await app.open();
  await app.control("set", "dialog=lessons").click();
  await expect(app.control("lesson", "our-own")).toBeVisible();
  await app.choose("shell:lesson-file", { name: "broken.md", mimeType: "text/plain", buffer: Buffer.from("# Oops\n") });
  await expect(app.status).toContainText(/broken\.md.*\d/);
  await app.dialog.locator("input[name=lesson-url]").fill(host.put("private.md", teachersLesson));
  await app.page.keyboard.press("Enter");
  await expect(app.status).toContainText("CORS");
});

test("a widget opens a teacher's lesson", async ({ page, host }) => {
  host.put("course.md", teachersLesson);
  const script = '<!doctype html><script defer src="/tools/kubewhen/kubewhen.js"></script>';
  await page.goto(host.put("page.html", `${script}<kube-when lessons="course.md" lesson="our-own"></kube-when>`));
  const widget = await new Widget(page).ready();
  await expect(widget.control("set", "guess=0")).toBeVisible();
  expect(await widget.text()).toContain("replicas: 3");
});

for (const origin of ["a file", "an earlier visit"]) {
  test(`the link to a teacher's lesson from ${origin} works for a student`, async ({ app, page, host, browser }) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    if (origin === "a file") await loadFile(await app.open(), teachersLesson);
    else await app.open(`#lessons=${encodeURIComponent(host.put("course.md", teachersLesson, cors))}`);
    await expect(app.control("lesson", "our-own")).toBeVisible();
    host.stop();
    await app.open("#lesson=our-own");
    await app.control("shell:lesson-link").click();
    await expect(app.status).toContainText("Copied");

    const link = await page.evaluate(() => navigator.clipboard.readText());
    const student = await new App(await browser.newPage(), link).open();
    await expect(student.element.locator("#lesson-our-own")).toBeVisible();
    await student.append("# mine");
    await student.reload();
    await expect(student.element.locator("#lesson-our-own")).toBeVisible();
    expect(await student.text()).toContain("# mine");
    await student.page.close();
  });
}

test("while a lesson's download hangs the page works, and the wait can be canceled", async ({ app, page, host }) => {
  const address = host.put("slow.md", teachersLesson, cors);
  const held = [];
  await page.route(address, (route) => void held.push(route));
  const link = `#lessons=${encodeURIComponent(address)}&lesson=our-own`;
  await app.open(link);
  await app.status.getByRole("button", { name: "Cancel" }).click();
  await expect(app.status).toBeEmpty();

  await app.open(link);
  await expect(app.status.getByRole("progressbar")).toBeVisible();
  await app.setText(cronJob("meanwhile"));
  await expect(app.results).toContainText("meanwhile");
  await held.at(-1).continue();
  await expect(app.status).toContainText(`Loaded ${address}`);
  expect(await app.text()).toBe(cronJob("meanwhile"));
  await app.status.getByRole("button", { name: "Open" }).click();
  await expect(app.element.locator("#lesson-our-own")).toBeVisible();
});

test("a teacher's file gets the same errors as in `kubewhen check`", async ({ app, page }) => {
  await app.open();
  await loadFile(app, teachersLesson.replace(/## Goals\n\n/, "$&1. nobody is running\n"));
  await expect(app.status).toContainText(/course\.md:1: miss: .*There is no workload named nobody/);
  await page.keyboard.press("Escape");
  await loadFile(app, teachersLesson.replace("  replicas: 3", "  replicas: three"), "broken.md");
  await expect(app.status).toContainText(/broken\.md.*\d+: .*The starting YAML has an error/);
});

test("a teacher's file is listed with the built-in lessons that it replaces, and can be removed", async ({
  app,
  page,
}) => {
  await app.open();
  await loadFile(app, teachersLesson.replaceAll("our-own", id).replace(/title: .*/, "title: Usurper"));
  await expect(app.dialog.locator(".lesson-files")).toContainText("replacing the built-in");
  await expect(app.control("lesson", id)).toHaveText("Usurper");
  expect(await seriousViolations(page)).toEqual([]);
  await app.control("shell:lesson-remove").click();
  await expect(app.control("lesson", id)).not.toHaveText("Usurper");
  await app.status.getByRole("button", { name: "Undo" }).click();
  await expect(app.control("lesson", id)).toHaveText("Usurper");
  await app.control("shell:lesson-remove").click();
  await expect(app.control("shell:lesson-remove")).toHaveCount(0);
  await app.reload();
  await app.control("set", "dialog=lessons").click();
  await expect(app.control("lesson", id)).not.toHaveText("Usurper");
});

test("controls that would edit a lesson's locked YAML are disabled, and say why", async ({ app }) => {
  await app.open(`#lesson=${id}`);
  await app.control("set", "guess=0").click();
  await expect(app.control("fail")).toBeDisabled();
  await app.results.locator(".nodename").first().click();
  await expect(app.control("event")).toBeDisabled();
  await expect(app.results).toContainText("disabled because this lesson locks the Scenario");
});

test("in a widget, Reset brings a closed lesson back, and a lock's message appears near the caret", async ({
  page,
  host,
}) => {
  const script = '<!doctype html><script defer src="/tools/kubewhen/kubewhen.js"></script>';
  await page.setViewportSize({ width: 700, height: 800 });
  await page.goto(host.put("page.html", `${script}<kube-when lesson="${id}"></kube-when>`));
  const widget = await new Widget(page).ready();
  await widget.control("set", "guess=0").click();
  await widget.control("lesson", "").click();
  await expect.poll(() => widget.text()).toBe("");
  await widget.control("shell:reset").click();
  await expect(widget.region("lesson")).toContainText("Task");

  const locked = widget.editor.locator(".cm-locked", { hasText: "replicas" }).first();
  await locked.click();
  await page.keyboard.type("x");
  const message = widget.element.getByRole("alert");
  await expect(message).toContainText("lesson locks");
  await expect(message).toBeInViewport();
  expect(Math.abs((await message.boundingBox()).y - (await locked.boundingBox()).y)).toBeLessThan(80);
});
