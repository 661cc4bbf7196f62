// Keystroke to painted answer, on each bundled example. Each key changes the start, so every answer is drawn anew.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/common.mjs";
import { quantile, timed, withStopwatch } from "./browser/harness.mjs";

const keystrokes = 60;

await withStopwatch(async (open) => {
  const all = [];
  for (const file of readdirSync(join(root, "static/examples"))) {
    const page = await open(`#example=${file.replace(".yaml", "")}`);
    const text = await page.locator("kube-when").evaluate((element) => element.text);
    const minute = /^ {2}start: [\d-]+T\d\d:\d\d/m.exec(text);
    await page.locator(".cm-content").press("ControlOrMeta+Home");
    for (let i = 0; i < minute.index + minute[0].length; i++) await page.keyboard.press("ArrowRight");
    const laps = [];
    for (let i = 0; i < keystrokes; i++) {
      await page.keyboard.press("Shift+ArrowLeft");
      await page.waitForTimeout(60);
      laps.push((await timed(page, () => page.keyboard.press(String(1 + (i % 7))))).ms);
    }
    if (await page.locator(".problems .error").count()) throw new Error(`The keys broke ${file}.`);
    console.log(
      `keystroke ${file}: median ${quantile(laps, 0.5).toFixed(0)} ms, p95 ${quantile(laps, 0.95).toFixed(0)} ms`,
    );
    all.push(...laps);
  }
  console.log(
    `keystroke, all ${all.length}: median ${quantile(all, 0.5).toFixed(0)} ms, p95 ${quantile(all, 0.95).toFixed(0)} ms`,
  );
});
