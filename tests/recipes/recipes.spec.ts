// Builds the recipes of docs/embedding.md with the real generators, and reads the result in the browser.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, Widget } from "../browser/fixture.ts";
import { cronJob, start } from "../browser/samples.ts";
import { cli, dist } from "../browser/servers.ts";

/** Copies a recipe, and takes the steps that the docs give before its build. */
function prepare(recipe: string, staticFolder: string): string {
  const folder = test.info().outputPath(recipe);
  cpSync(join(import.meta.dirname, recipe), folder, {
    recursive: true,
    filter: (path) => !path.endsWith("node_modules"),
  });
  cpSync(dist, join(folder, staticFolder, "kubewhen"), { recursive: true });
  const args = ["render", "--now", start, "--styles", "/docs/kubewhen/kubewhen.css", "-"];
  mkdirSync(join(folder, "drawn"));
  writeFileSync(join(folder, "drawn/backup.html"), execFileSync(cli, args, { input: cronJob("drawn-backup") }));
  return folder;
}

test("Hugo: a fenced block becomes a widget, and a shortcode is pre-rendered", async ({ page, host }) => {
  const folder = prepare("hugo", "static");
  execFileSync("hugo", ["--quiet", "--baseURL", `${host.url}docs/`], { cwd: folder });
  const docs = host.mount("docs/", join(folder, "public"));
  const widget = new Widget(page);

  await page.goto(`${docs}fenced/`);
  await widget.ready();
  await expect(widget.results).toContainText("fenced-pod");
  await expect(widget.element).toHaveAttribute("start", start);
  await expect(page.locator("kube-when")).toHaveCount(1);
  await expect(page.getByText("Untouched")).toBeVisible();

  await page.goto(`${docs}drawn/`);
  await expect(widget.results).toContainText("drawn-backup");
  expect(page.workers()).toHaveLength(0);
  await widget.element.locator(".listing").click();
  await widget.ready();
  await widget.setText(cronJob("edited-backup"));
  await expect(widget.results).toContainText("edited-backup");
});

test("VitePress: widgets survive hydration and navigation, and follow the theme switch", async ({ page, host }) => {
  const folder = prepare("vitepress", "public");
  const modules = join(import.meta.dirname, "vitepress/node_modules");
  symlinkSync(modules, join(folder, "node_modules"));
  execFileSync(join(modules, ".bin/vitepress"), ["build"], { cwd: folder });
  const mismatches: string[] = [];
  page.on("console", (message) => /hydration/i.test(message.text()) && mismatches.push(message.text()));
  const widget = new Widget(page);

  await page.goto(host.mount("docs/", join(folder, ".vitepress/dist")));
  await widget.ready();
  await expect(widget.results).toContainText("fenced-pod");
  await expect(widget.frame).toHaveAttribute("data-theme", "light");
  await page.getByRole("switch").first().click();
  await expect(widget.frame).toHaveAttribute("data-theme", "dark");

  let loads = 0;
  page.on("load", () => loads++);
  await page.getByRole("link", { name: "Next", exact: true }).click();
  await expect(widget.results).toContainText("drawn-backup");
  await expect(widget.frame).toHaveAttribute("data-theme", "dark");
  await widget.element.locator(".listing").click();
  await widget.ready();
  await widget.setText(cronJob("edited-backup"));
  await expect(widget.results).toContainText("edited-backup");

  await page.getByRole("link", { name: "Back", exact: true }).click();
  await expect(widget.results).toContainText("fenced-pod");
  await expect(page.locator("kube-when")).toHaveCount(1);
  expect(loads).toBe(0);
  expect(page.workers()).toHaveLength(1);

  await page.goto(`${host.url}docs/drawn.html`);
  await expect(widget.results).toContainText("drawn-backup");
  await page.getByRole("switch").first().click();
  await expect(widget.frame).toHaveAttribute("data-theme", "light");
  expect(mismatches).toEqual([]);
});
