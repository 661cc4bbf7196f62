// What the browser benchmarks share: the built site in Chromium, and a stopwatch inside the page.
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../../tools/browser.mjs";
import { cache, go, root } from "../../../tools/common.mjs";

export const inputs = join(cache, "bench");

/** The moment at which the benchmark's dump was taken. */
const dumpTime = new Date("2027-03-13T09:07:00Z");

export function writeInputs() {
  mkdirSync(inputs, { recursive: true });
  go(["run", "./tests/bench/inputs", inputs]);
}

export function quantile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

/** Runs the benchmark with a function that opens the site afresh. */
export async function withSite(benchmark) {
  const server = spawn(join(root, "bin/kubewhen"), ["serve", "--addr", "127.0.0.1:0", "--dir", join(root, "dist")]);
  const site = await new Promise((resolve) => {
    server.stdout.on("data", (line) => resolve(/http:\S+/.exec(String(line))[0]));
  });
  const browser = await chromium.launch(launchOptions());
  let context;
  try {
    await benchmark(async (fragment = "") => {
      await context?.close();
      context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
      const page = await context.newPage();
      await page.addInitScript(installStopwatch, dumpTime.getTime());
      await page.goto(site + fragment);
      await settle(page);
      return page;
    });
  } finally {
    await browser.close();
    server.kill();
  }
}

export function settle(page) {
  return page.locator(".frame[data-state=ready]").waitFor({ timeout: 120_000 });
}

/** From the browser's time stamp of a key, click or file choice to the end of the frame that shows the answers. */
function installStopwatch(now) {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor(...parts) {
      super(...(parts.length ? parts : [now]));
    }
  };
  let began = 0;
  let report = () => {};
  for (const type of ["keydown", "click", "drop"]) addEventListener(type, (event) => (began = event.timeStamp), true);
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

/** Times one thing that the reader does. */
export async function timed(page, action) {
  await page.evaluate(() => globalThis.arm());
  await action();
  const lap = await page.evaluate(() => globalThis.lap);
  await settle(page);
  return lap;
}
