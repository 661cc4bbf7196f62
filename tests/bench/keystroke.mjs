// This benchmark measures the time from a keystroke to the painted results, on each bundled example.
// Each key changes the simulation's start time, so all results are redrawn.
// Set BASELINE to another checkout, built with `make dist cli`, to compare with it.
// The two builds alternate on each example.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/common.mjs";
import { quantile, timed, withStopwatch } from "./browser/harness.mjs";

const keystrokes = 60;

async function type(page) {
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
  if (await page.locator(".problems .error").count()) throw new Error(`Typing caused an error in ${page.url()}.`);
  return laps;
}

const builds = Object.entries({ keystroke: root, baseline: process.env.BASELINE })
  .filter(([, checkout]) => checkout)
  .map(([name, checkout]) => ({ name, checkout, all: [] }));
const figures = (laps) => `median ${quantile(laps, 0.5).toFixed(0)} ms, p95 ${quantile(laps, 0.95).toFixed(0)} ms`;

for (const file of readdirSync(join(root, "static/examples"))) {
  for (const { name, checkout, all } of builds) {
    if (!existsSync(join(checkout, "static/examples", file))) continue;
    await withStopwatch(async (open) => {
      const laps = await type(await open(`#example=${file.replace(".yaml", "")}`));
      console.log(`${name} ${file}: ${figures(laps)}`);
      all.push(...laps);
    }, checkout);
  }
}
for (const { name, all } of builds) console.log(`${name}, all ${all.length}: ${figures(all)}`);
