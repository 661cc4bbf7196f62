import { readdirSync } from "node:fs";
import { join } from "node:path";
import { read, root } from "../../tools/common.mjs";
import { expect, test, Widget } from "./fixture.ts";
import { cronJob } from "./samples.ts";

const id = "five-minutes-forty";
const name = readdirSync(join(root, "static/lessons")).find((file) => file.includes(id));
const teachersLesson = read(`static/lessons/${name}`).replaceAll(id, "our-own");

test("a lesson keeps its own text, and leaving it brings the draft back", async ({ app }) => {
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

test("a teacher's file loads by link or by hand and is kept; a broken one names its line", async ({ app, host }) => {
  const address = host.put("course.md", teachersLesson, { "Access-Control-Allow-Origin": "*" });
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
