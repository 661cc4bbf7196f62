import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { App, expect, test } from "./fixture.ts";
import { cronJob } from "./samples.ts";
import { dist } from "./servers.ts";

test.use({ serviceWorkers: "allow" });

test("after one visit the site works without its server, and says so", async ({ page, host }) => {
  const app = await new App(page, `${host.url}tools/kubewhen/`).open();
  await expect(app.region("bar")).toContainText(/offline/i);
  host.stop();
  await app.open();
  await app.setText(cronJob("unplugged"));
  await expect(app.results).toContainText("unplugged");
});

test("a new version is installed only on request, even with every tab closed", async ({ page, host }) => {
  const app = await new App(page, `${host.url}tools/kubewhen/`).open();
  await expect(app.region("bar")).toContainText(/offline/i);
  await app.setText(cronJob("kept"));

  const built = (name: string) => readFileSync(join(dist, name), "utf8");
  host.put("tools/kubewhen/index.html", built("index.html").replace("<title>kubewhen", "<title>newer"));
  host.put("tools/kubewhen/sw.js", built("sw.js").replace(/"[0-9a-f]{12}"/, '"newer"'));
  await app.open();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(app.control("shell:update")).toBeVisible();
  await app.open();
  await expect(page).toHaveTitle("kubewhen");

  await app.control("shell:update").click();
  await expect(page).toHaveTitle("newer");
  await app.ready();
  await expect(app.region("bar")).toContainText(/offline/i);
  expect(await app.text()).toBe(cronJob("kept"));
});

test("the single file works from file://, and makes no requests", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  const file = pathToFileURL(join(dist, "kubewhen.html")).href;
  const app = await new App(page, file).open();
  await app.setText(cronJob("pocket"));
  await expect(app.results).toContainText("pocket");
  await expect(app.frame).toHaveCSS("display", /flex|grid/);
  expect(await app.shareLink()).toContain(`${file}#v1=`);
  await app.reload();
  expect(await app.text()).toBe(cronJob("pocket"));
  expect(new Set(requests)).toEqual(new Set([file]));
});

test("over plain HTTP the engine comes compressed, and copying still works", async ({ page, site }) => {
  const engine = page.waitForResponse((r) => r.url().endsWith(".wasm") && r.request().method() === "GET");
  const app = await new App(page, site.replace("127.0.0.1", "classroom.test")).open();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect((await engine).headers()["content-encoding"]).toMatch(/gzip|br/);

  await app.control("shell:share").click();
  await app.control("shell:copy").click();
  await expect(app.status).toContainText("Copied");
  await page.keyboard.press("Escape");
  await expect(app.control("shell:share")).toBeFocused();
  await app.editor.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await expect.poll(() => app.text()).toMatch(/^http:\/\/classroom\.test:\d+\/#v1=/);
});

test("a first visit to a host that compresses nothing is within the size budget, including the offline copy", async ({
  page,
  host,
  context,
}) => {
  const app = await new App(page, `${host.url}tools/kubewhen/`).open();
  await expect(app.region("bar")).toContainText(/offline/i);
  expect(host.sent.filter(([path]) => path.endsWith(".wasm"))).toEqual([]);
  expect(host.sent.reduce((sum, [, bytes]) => sum + bytes, 0)).toBeLessThanOrEqual(5_200_000);
  host.stop();
  await context.setOffline(true);
  await app.reload();
  await expect(app.results).toContainText("6 pods on 3 nodes");
});

test("a host that compresses the engine is asked for the .wasm file, so that the browser can cache its compiled code", async ({
  app,
  page,
}) => {
  const asked = [];
  page.on(
    "request",
    (request) => /engine-/.test(request.url()) && asked.push(request.url().replace(/.*\./, request.method())),
  );
  await app.open();
  expect(asked).toEqual(["HEADwasm", "GETwasm"]);
});
