// A dump of 200 nodes and 5,000 pods in a fresh page: its first load, the page meanwhile, and what follows.
import { statSync } from "node:fs";
import { join } from "node:path";
import { settle } from "../../tools/site.mjs";
import { inputs, quantile, timed, withStopwatch, writeInputs } from "./browser/harness.mjs";

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
const median = (laps) => quantile(laps, 0.5);

async function attach(page, path) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  const picker = await chooser;
  return () => picker.setFiles(path);
}

async function firstLoadAndEdits(page, path) {
  const first = await timed(page, await attach(page, path));
  const edits = [];
  const whatIfs = [];
  let bytes = first.bytes;
  await timed(page, () => page.locator('[data-act="fail"]').first().click());
  for (let i = 0; i < 9; i++) {
    const lap = await timed(page, () =>
      page
        .locator('[data-act="profile"]')
        .nth(1 + (i % 3))
        .click(),
    );
    whatIfs.push(lap.ms);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    const edit = await timed(page, () => page.keyboard.press("#"));
    edits.push(edit.ms);
    bytes = Math.max(bytes, lap.bytes, edit.bytes);
  }
  const share = (laps) => `${median(laps).toFixed(0)} ms (1/${(first.ms / median(laps)).toFixed(0)})`;
  return `first load ${(first.ms / 1000).toFixed(2)} s, edit ${share(edits)}, what-if ${share(whatIfs)}, engine ${megabytes(bytes)}`;
}

/** Types and scrolls all through a load, and reports the gaps between frames. */
async function smoothness(page, path) {
  const choose = await attach(page, path);
  await page.evaluate(() => {
    globalThis.gaps = [];
    let last = performance.now();
    requestAnimationFrame(function frame(now) {
      globalThis.gaps.push(now - last);
      last = now;
      requestAnimationFrame(frame);
    });
  });
  await choose();
  await page.locator(".file").waitFor();
  await page.mouse.move(1000, 500);
  for (let i = 0; i < 12; i++) {
    await page.locator(".cm-content").press("#");
    await page.mouse.wheel(0, 40);
    await page.waitForTimeout(100);
  }
  await settle(page);
  const gaps = await page.evaluate(() => globalThis.gaps);
  return `frame gaps while typing and scrolling: p95 ${quantile(gaps, 0.95).toFixed(0)} ms, longest ${Math.max(...gaps).toFixed(0)} ms`;
}

writeInputs();
await withStopwatch(async (open) => {
  for (const name of ["dump.yaml", "dump.json"]) {
    const path = join(inputs, name);
    console.log(`${name}, ${megabytes(statSync(path).size)}: ${await firstLoadAndEdits(await open(), path)}`);
    console.log(`${name}: ${await smoothness(await open(), path)}`);
  }
});
