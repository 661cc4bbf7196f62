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
