import { execFileSync } from "node:child_process";
import { read } from "../../tools/common.mjs";
import type { KubeWhenElement } from "../../web/package/element.d.ts";
import { App, expect, test, Widget } from "./fixture.ts";
import { heightInSight, illegibleTexts } from "./legibility.ts";
import { cronJob, pod, start } from "./samples.ts";
import { cli } from "./servers.ts";

const folder = "/tools/kubewhen/";
const both = `${cronJob("backup")}---\n${pod("web")}`;
const [ownPolicy = "", foreignPolicy = ""] = [...read("docs/embedding.md").matchAll(/```csp\n(.*)/g)].map((m) => m[1]);

function html(body: string, site = folder): string {
  return `<!doctype html><html lang="en"><title>Docs</title><link rel="icon" href="data:,"><script defer src="${site}kubewhen.js"></script><body>${body}`;
}

function element(text: string, attributes = ""): string {
  return `<kube-when start="${start}" ${attributes}><pre>${text}</pre></kube-when>`;
}

function drawn(text: string, ...options: string[]): string {
  const args = ["render", "--now", start, "--styles", `${folder}kubewhen.css`, ...options, "-"];
  return execFileSync(cli, args, { input: text, encoding: "utf8" });
}

test("pre-rendered results show without JavaScript", async ({ browser, host }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(host.put("page.html", html(drawn(both))));
  await expect(new Widget(page).results.getByText("backup").first()).toBeVisible();
  await page.close();
});

for (const options of [[], ["--fold", "1-4,7-13"]]) {
  test(`a pre-rendered widget fetches nothing until touched, and then nothing moves ${options}`, async ({
    page,
    host,
  }) => {
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url().replace(host.url, "")));
    await page.goto(host.put("page.html", html(drawn(both, ...options))), { waitUntil: "networkidle" });
    expect(requests.sort()).toEqual(["page.html", "tools/kubewhen/kubewhen.css", "tools/kubewhen/kubewhen.js"]);

    const widget = new Widget(page);
    const layout = async () => [
      await widget.element.boundingBox(),
      await widget.results.boundingBox(),
      await widget.element.locator(".editor").evaluate((editor) => {
        const nodes = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
        while (nodes.nextNode() && !nodes.currentNode.textContent?.includes("30 4"));
        const range = document.createRange();
        range.setStart(nodes.currentNode, nodes.currentNode.textContent?.indexOf("30 4") ?? 0);
        range.collapse(true);
        const { x, y } = range.getBoundingClientRect();
        return [Math.round(x), Math.round(y)];
      }),
    ];
    const before = await layout();
    await widget.element.locator(".listing").click({ position: { x: 200, y: 40 } });
    await widget.ready();
    await expect(widget.editor).toBeFocused();
    expect(await layout()).toEqual(before);
    expect(await widget.text()).toBe(both);
  });
}

test("a click made before the engine is up is carried out once it is", async ({ page, host }) => {
  const widget = new Widget(page);
  const held = await widget.holdEngine();
  await page.goto(host.put("page.html", html(drawn(both))));
  await widget.control("fail").click();
  await expect(widget.status.getByRole("progressbar")).toBeVisible();
  held.release();
  await expect.poll(() => widget.text()).toContain("fail:");

  await widget.control("shell:reset").click();
  await expect.poll(() => widget.text()).toBe(both);
});

test("with no script, the other tabs of a pre-rendered widget are expandable sections", async ({ browser, host }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(host.put("page.html", html(drawn(both))));
  const pods = new Widget(page).results.locator("details", { hasText: "Chosen at random" });
  await pods.locator("summary").click();
  await expect(pods.getByText("Chosen at random").first()).toBeVisible();
  await page.close();
});

test("a widget at 700 px, and the frame at 375 px, show their results without scrolling", async ({
  page,
  host,
  site,
}) => {
  await page.setViewportSize({ width: 716, height: 768 });
  await page.goto(host.put("page.html", html(element(both))));
  const widget = await new Widget(page).ready();
  for (const id of ["firings", "placement", "evictions"]) {
    expect(await heightInSight(widget.results.locator(`#${id}`)), id).toBeGreaterThanOrEqual(120);
  }
  expect((await widget.element.boundingBox()).height).toBeLessThan(1050);
  expect(await illegibleTexts(widget)).toEqual([]);

  await page.setViewportSize({ width: 375, height: 640 });
  await page.goto(`${site}embed.html#example=tour&panels=evictions`);
  await widget.ready();
  expect(await heightInSight(widget.results.locator("#evictions"))).toBeGreaterThanOrEqual(120);
  await expect(widget.details.getByText(/is evicted 5m50s after/)).toBeInViewport();
  expect(await illegibleTexts(widget)).toEqual([]);
});

test("ten widgets share one engine, and each has its own results", async ({ page, host }) => {
  const engines: string[] = [];
  page.on(
    "request",
    (request) => request.method() === "GET" && /engine-/.test(request.url()) && engines.push(request.url()),
  );
  const names = Array.from({ length: 10 }, (_, index) => `job-${index}`);
  await page.goto(host.put("page.html", html(names.map((name) => element(cronJob(name))).join(""))));
  for (const [index, name] of names.entries()) {
    const widget = new Widget(page, page.locator("kube-when").nth(index));
    await widget.element.scrollIntoViewIfNeeded();
    await expect(widget.results).toContainText(name);
  }
  expect(engines).toHaveLength(1);
  expect(page.workers()).toHaveLength(1);
});

for (const origin of ["its own", "another"]) {
  test(`the documented policy is enough with the files on ${origin} origin`, async ({ page, host, site }) => {
    const own = origin === "its own";
    const policy = own ? ownPolicy : foreignPolicy.replaceAll("https://example.com", new URL(site).origin);
    expect(policy).toContain("default-src 'none'");
    const requests: string[] = [];
    const body = html(element(both), own ? folder : site).replace(/<link rel="icon".*?>/, "");
    await page.goto(host.put("page.html", body, { "Content-Security-Policy": policy }), { waitUntil: "commit" });
    page.on("request", (request) => requests.push(request.url()));

    const widget = await new Widget(page).ready();
    await widget.append("oops: [");
    await expect(widget.editor.locator(".cm-lintRange-error, .cm-lintPoint-error").first()).toBeAttached();
    await expect(widget.element.locator(".cm-scroller")).toHaveCSS("line-height", "18px");
    await expect(widget.results).toContainText("backup");
    const files = own ? host.url + folder.slice(1) : site;
    expect(requests.filter((url) => !url.startsWith(files) && !url.startsWith("blob:"))).toEqual([]);
  });
}

test("attributes choose the source, the panels, collapsed lines and read-only mode", async ({ page, host }) => {
  host.put("both.yaml", both);
  const attributes = `src="both.yaml" start="${start}" panels="placement" fold="1-14" readonly`;
  await page.goto(host.put("page.html", html(`<kube-when ${attributes}></kube-when>`)));
  const widget = await new Widget(page).ready();
  await expect(widget.results.getByRole("heading", { name: "Placement" })).toBeVisible();
  await expect(widget.results.getByRole("heading", { name: "Evictions" })).toHaveCount(0);
  await expect(widget.editor).not.toContainText("busybox");
  await widget.editor.getByRole("button", { name: "14 lines" }).click();
  await expect(widget.editor).toContainText("busybox");
  await widget.append("x");
  expect(await widget.text()).toBe(both);

  await widget.element.evaluate((target) => target.setAttribute("src", "missing.yaml"));
  await expect(widget.status).toContainText("missing.yaml couldn't be loaded: the server returned HTTP 404");
});

test("a script can set the YAML and listen for results, also after moving the element", async ({ page, host }) => {
  await page.goto(host.put("page.html", html(element(both))));
  const widget = await new Widget(page).ready();
  const detail = await widget.element.evaluate(async (target: KubeWhenElement, text) => {
    target.remove();
    await new Promise((resolve) => setTimeout(resolve));
    document.body.append(target);
    target.text = text;
    return new Promise((resolve) => document.addEventListener("kubewhen-answers", (event) => resolve(event.detail)));
  }, cronJob("scripted"));
  expect(detail).toMatchObject({ text: cronJob("scripted"), errors: 0 });
  await expect(widget.results).toContainText("scripted");
});

test("a widget follows the page's theme, not the system's, and no styles leak in or out", async ({ page, host }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const style =
    "<style>body { font: italic 30px serif; letter-spacing: 5px; text-align: right } button { display: none }</style>";
  await page.goto(host.put("page.html", html(`${style}<p class="button frame">Outside</p>${element(both)}`)));
  const widget = await new Widget(page).ready();
  await expect(widget.frame).toHaveAttribute("data-theme", "light");
  await page.evaluate(() => document.body.setAttribute("data-md-color-scheme", "slate"));
  await expect(widget.frame).toHaveAttribute("data-theme", "dark");

  await expect(widget.results.getByRole("button", { name: "Details" })).toBeVisible();
  await expect(widget.results).toHaveCSS("letter-spacing", "normal");
  await expect(widget.results).toHaveCSS("font-style", "normal");
  await expect(page.getByText("Outside")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
});

test("Open in playground carries the edited YAML", async ({ page, host, context }) => {
  await page.goto(host.put("page.html", html(element(both))));
  const widget = await new Widget(page).ready();
  await widget.setText(cronJob("carried"));
  const opened = context.waitForEvent("page");
  await widget.control("shell:playground").click();
  const playground = await new App(await opened, "").ready();
  expect(playground.page.url()).toContain(`${folder}#v1=`);
  expect(await playground.text()).toBe(cronJob("carried"));
});

test("the first click on a pre-rendered widget places the caret, and no key is lost", async ({ page, host }) => {
  const held = [];
  await page.route("**/shell-*.js", (route) => void held.push(route));
  await page.goto(host.put("page.html", html(drawn(both))));
  const widget = new Widget(page);
  await widget.element.locator('.line[data-line="18"]').click({ position: { x: 300, y: 10 } });
  await page.keyboard.type("-ear");
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await expect(widget.editor).toBeFocused();
  await page.keyboard.type("ly");
  expect((await widget.text()).split("\n")[17]).toBe("  name: web-early");
});

test("a widget for one CronJob shows its whole manifest and its result in 480 px", async ({ page, host }) => {
  const manifest = `apiVersion: batch/v1
kind: CronJob
metadata:
  name: greeting
spec:
  schedule: "*/10 * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - name: greeting
            image: alpine:3.20
            imagePullPolicy: IfNotPresent
            command:
            - /bin/sh
            - -c
            - date; echo Good morning from a scheduled container
          restartPolicy: OnFailure
`;
  await page.setViewportSize({ width: 776, height: 900 });
  await page.goto(host.put("page.html", html(element(manifest))));
  const widget = await new Widget(page).ready();
  await expect(widget.results).toContainText("greeting runs every 10 minutes (UTC).");
  expect((await widget.element.boundingBox())?.height).toBeLessThanOrEqual(480);
  expect(await widget.element.locator(".cm-scroller").evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await expect(widget.results.getByText("Sat 00:10 UTC")).toHaveCount(1);
  expect(await illegibleTexts(widget)).toEqual([]);
  await widget.results.getByRole("button", { name: "Details" }).click();
  await expect(widget.details).toContainText("greeting next runs on");
  await widget.results.getByRole("button", { name: "Hide details" }).click();
  await expect(widget.details).toHaveCount(0);

  await widget.setText(manifest.replace("*/10 * * * *", "30 2 13 * 5"));
  await expect(widget.region("problems")).toContainText("1 warning");
  expect((await widget.element.boundingBox())?.height).toBeLessThanOrEqual(480);
});

for (const width of [390, 776, 1280]) {
  test(`the short form stacks its three results at a width of ${width}`, async ({ page, host }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.goto(host.put("page.html", html(element(both))));
    const widget = await new Widget(page).ready();
    let bottom = 0;
    for (const name of ["firings", "placement", "evictions"]) {
      const { y = -1, height = 0 } = (await widget.region(name).boundingBox()) ?? {};
      expect(y, name).toBeGreaterThanOrEqual(bottom);
      bottom = y + height;
    }
    expect(await illegibleTexts(widget)).toEqual([]);
  });
}

test("the Embed dialog previews the widget with the chosen panels", async ({ app }) => {
  await app.open("#example=tour");
  await app.control("shell:embed").click();
  const preview = new Widget(app.page, app.dialog.locator("kube-when"));
  await expect(preview.results).toContainText("is evicted 5m50s after");
  await app.dialog.getByRole("checkbox", { name: "Placement" }).click();
  await expect(app.dialog.getByRole("textbox", { name: "Element" })).toHaveValue(/panels="placement"/);
  await expect(app.dialog.getByRole("textbox", { name: "iframe" })).toHaveValue(/&amp;panels=placement"/);
  await expect(preview.region("placement")).toBeVisible();
  await expect(preview.region("firings")).toHaveCount(0);
  await preview.control("fail").click();
  await expect.poll(() => preview.text()).toContain("at: 0s");
  expect(await app.text()).not.toContain("at: 0s");
});
