import { read } from "../../tools/common.mjs";
import { expect, test, Widget } from "./fixture.ts";
import { cronJob } from "./samples.ts";

const { chrome, firefox, safari } = JSON.parse(read("web/loader/browsers.json"));
const versions = `Chrome or Edge ${chrome}, Firefox ${firefox}, Safari ${safari}`;

function withoutLightDark() {
  const { supports } = CSS;
  CSS.supports = (...condition) => !condition.join().includes("light-dark") && supports(...condition);
}

test("an old browser is told which versions work, and can still reach its documents", async ({ app, page }) => {
  await app.open();
  await expect(app.element.locator(".unsupported")).toHaveCount(0);
  await app.setText(cronJob("mine"));
  await page.addInitScript(withoutLightDark);
  await app.reload();
  await expect(app.element.getByRole("alert")).toContainText(versions);
  await expect(app.results).toBeHidden();
  await expect(app.editor).toContainText("name: mine");
  await expect(await app.documents()).toContainText(["CronJob mine"]);
  expect(read("README.md")).toContain(versions);
});

test("a widget in an old browser shows its YAML and the message, and fetches no engine", async ({ page, host }) => {
  await page.addInitScript(() => delete Element.prototype.checkVisibility);
  const script = '<script defer src="/tools/kubewhen/kubewhen.js"></script>';
  await page.goto(
    host.put("page.html", `<!doctype html>${script}<kube-when><pre>${cronJob("backup")}</pre></kube-when>`),
  );
  const widget = new Widget(page);
  await expect(widget.element.getByRole("alert")).toContainText("too old");
  await widget.element.locator(".listing").click();
  await page.waitForLoadState("networkidle");
  expect(host.sent.map(([path]) => path).join()).not.toMatch(/shell|engine/);
});
