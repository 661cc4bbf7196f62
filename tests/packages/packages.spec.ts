// Installs each package in an empty folder outside the checkout, and uses it to simulate a CronJob and a pod.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../tools/common.mjs";
import type { KubeWhenElement } from "../../web/package/element.d.ts";
import type { evaluate, Report } from "../../web/package/index.d.ts";
import { App, expect, test, Widget } from "../browser/fixture.ts";
import { cronJob, pod, start } from "../browser/samples.ts";
import { serveSite } from "../browser/servers.ts";

const manifests = `${cronJob("backup", "30 4 * * *")}---\n${pod("web")}`;
const consumer = join(import.meta.dirname, "consumer");

let folder: string;
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "kubewhen-"));
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

function run(command: string, args: string[], cwd = folder, env: Record<string, string> = {}): string {
  return execFileSync(command, args, { cwd, env: { ...process.env, ...env }, input: manifests, encoding: "utf8" });
}

function expectReport(report: Report): void {
  expect(report.schedules[0]?.firings[0]?.at).toBe("2027-03-13T04:30:00Z");
  expect(report.placements.find((placement) => placement.pod === "default/web")?.node).toMatch(/\S/);
  // By default, Kubernetes has a 50s node-monitor-grace-period and a 300s toleration.
  expect(report.ifNodeFails.find((countdown) => countdown.pod === "default/web")?.seconds).toBe(350);
}

function installAndRun(source: string): void {
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  run("npm", ["install", source]);
  cpSync(consumer, folder, { recursive: true });
  const types = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  run(join(root, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", ...types, "main.mts"]);
  expectReport(JSON.parse(run("node", ["main.mjs"])));
}

test("the npm tarball works in Node, and in a browser after Vite", async ({ page, host }) => {
  const tarball = run("npm", ["pack", "--silent", "--pack-destination", folder], root).trim();
  installAndRun(join(folder, tarball));

  const notices = readFileSync(join(folder, "node_modules/kubewhen/lib/widget/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["The Go Authors", "robfig/cron", "yaml", "@codemirror/view", "idiomorph"]) {
    expect(notices).toContain(name);
  }
  const misuse = `import { evaluate, review } from "kubewhen";
    for (const options of [{ now: "soon" }, { firings: -1 }]) await evaluate("", options).catch((e) => console.log(e.message));
    console.log((await evaluate("a: [")).diagnostics[0].severity);
    console.log((await review(${JSON.stringify(pod("web"))})).findings[0].id);`;
  expect(run("node", ["--input-type=module", "-e", misuse])).toMatch(
    /^kubewhen: .*\nkubewhen: firings.*\nerror\ndown-on-node-loss:Pod\/default\/web\n$/,
  );

  run(join(root, "tests/recipes/vitepress/node_modules/.bin/vite"), ["build", "--base", "./"]);
  await page.goto(host.mount("bundled/", join(folder, "dist")));
  const widget = new Widget(page);
  await widget.element.evaluate((element: KubeWhenElement, text) => {
    element.text = text;
  }, manifests);
  await expect(widget.results).toContainText("backup");
  expectReport(
    await page.evaluate(
      ({ text, now }) => (window as unknown as { evaluate: typeof evaluate }).evaluate(text, { now }),
      { text: manifests, now: start },
    ),
  );
});

test("the npm package builds itself when installed from a git URL", () => {
  // The working tree is copied to a new repository, so that changes are tested before they are committed.
  const repository = join(folder, "repository");
  const tracked = run("git", ["ls-files", "--cached", "--others", "--exclude-standard", "-z"], root).split("\0");
  for (const path of tracked.filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, path), join(repository, path));
  }
  run("git", ["init", "--quiet"], repository);
  run("git", ["add", "--all"], repository);
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  run("git", [...author, "commit", "--quiet", "--message", "Snapshot"], repository);
  installAndRun(`git+file://${repository}`);
});

test("the installed command runs, also as a kubectl plugin, and serves the site from any folder", async ({ page }) => {
  run("make", ["install"], root, { GOBIN: folder });
  const command = join(folder, "kubewhen");
  expectReport(JSON.parse(run(command, ["run", "--json", "--now", start, "-"])));
  expect(run(join(folder, "kubectl-when"), ["--help"])).toContain("kubectl when review --cluster");
  expect(run(join(folder, "kubectl_complete-when"), ["rev"])).toMatch(/^review\t/);

  const server = await serveSite(command, [], folder);
  try {
    const app = await new App(page, server.url).open();
    await app.setText(manifests);
    await expect(app.results).toContainText("backup");
  } finally {
    server.stop();
  }
});

test("a Go program outside the checkout imports the engine", () => {
  const program = join(folder, "program");
  mkdirSync(program);
  cpSync(join(consumer, "main.go.txt"), join(program, "main.go"));
  cpSync(join(root, "go.sum"), join(program, "go.sum"));
  run("go", ["mod", "init", "example.com/program"], program);
  const module = "github.com/kubewhen/kubewhen";
  run("go", ["mod", "edit", `-require=${module}@v0.0.0`, `-replace=${module}=${root}`], program);
  expectReport(JSON.parse(run("go", ["run", "-mod=mod", "."], program)));
});
