// The browser benchmarks share this harness. It opens the built site in Chromium and puts a stopwatch in the page.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cache, go } from "../../../tools/common.mjs";
import { settle, withSite } from "../../../tools/site.mjs";

export const inputs = join(cache, "bench");

/** This is when the benchmark's dump was taken. */
const dumpTime = new Date("2027-03-13T09:07:00Z");

export function writeInputs() {
  mkdirSync(inputs, { recursive: true });
  go(["run", "./tests/bench/inputs", inputs]);
}

export function quantile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export function withStopwatch(benchmark, checkout) {
  return withSite(benchmark, (page) => page.addInitScript(installStopwatch, dumpTime.getTime()), checkout);
}

/** Measures from the timestamp of a key, click or file choice to the end of the frame that shows the results. */
function installStopwatch(now) {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor(...parts) {
      super(...(parts.length ? parts : [now]));
    }
  };
  let began = 0;
  let report = () => {};
  const begin = (event) => (began = event.timeStamp);
  for (const type of ["keydown", "click", "drop"]) addEventListener(type, begin, true);
  // A control's change event does not leave the shadow tree, but its input event does.
  // Typing also fires an input event, which is ignored because keydown has already started the stopwatch.
  addEventListener("input", (event) => event instanceof InputEvent || begin(event), true);
  globalThis.arm = () => {
    globalThis.lap = new Promise((resolve) => (report = resolve));
  };
  addEventListener("kubewhen-answers", ({ detail }) => {
    const [start, done] = [began, report];
    requestAnimationFrame(() => {
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => done({ ms: performance.now() - start, bytes: detail.memoryBytes });
      afterPaint.port2.postMessage(0);
    });
  });
}

/** Times one user action until its results are shown. A review may still be running afterward. */
export async function timedToAnswers(page, action) {
  await page.evaluate(() => globalThis.arm());
  await action();
  return page.evaluate(() => globalThis.lap);
}

/** Times one user action like timedToAnswers, and then waits until the engine is idle. */
export async function timed(page, action) {
  const lap = await timedToAnswers(page, action);
  await settle(page);
  return lap;
}

/** Types each digit over the character at the end of the pattern's match, and returns the time that each one took. */
export async function retype(page, pattern, digits) {
  const match = pattern.exec(await page.locator("kube-when").evaluate((element) => element.text));
  await page.locator(".cm-content").press("ControlOrMeta+Home");
  for (let i = 0; i < match.index + match[0].length; i++) await page.keyboard.press("ArrowRight");
  const laps = [];
  for (const digit of digits) {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(60);
    laps.push((await timed(page, () => page.keyboard.press(String(digit)))).ms);
  }
  if (await page.locator(".problems .error").count()) throw new Error(`Typing caused an error in ${page.url()}.`);
  return laps;
}

export function figures(laps) {
  return `median ${quantile(laps, 0.5).toFixed(0)} ms, p95 ${quantile(laps, 0.95).toFixed(0)} ms`;
}
