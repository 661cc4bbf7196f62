// This benchmark opens a dump of 200 nodes and 5,000 pods in a fresh page.
// It measures the first load, how responsive the page is during that load, and later what-ifs and edits.
// Finally, it measures the first load of a dump of 1,000 nodes and 30,000 pods.
import { statSync } from "node:fs";
import { join } from "node:path";
import { settle } from "../../tools/site.mjs";
import { inputs, quantile, timed, timedToAnswers, withStopwatch, writeInputs } from "./browser/harness.mjs";

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
const rounds = 15;

async function attach(page, path) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  const picker = await chooser;
  return () => picker.setFiles(path);
}

/** Fails a node, and then switches the latency profile. */
async function whatIfs(page) {
  await page.locator(".cells i").first().click();
  await page.locator('[value="fail"]').waitFor();
  const laps = [await timed(page, () => page.locator('[value="fail"]').click())];
  for (let i = 1; i < rounds; i++) {
    laps.push(await timed(page, () => page.locator("#profile").selectOption({ index: 1 + (i % 3) })));
  }
  return laps;
}

/** Opens a Deployment of the dump and types over its replicas, so that the whole cluster is built again. */
async function edits(page) {
  await page.getByPlaceholder("Find an object").fill("Deployment/team-0/app-0");
  await timed(page, () => page.getByRole("button", { name: "Edit Deployment/team-0/app-0", exact: true }).click());
  const text = () => page.locator("kube-when").evaluate((element) => element.text);
  await page
    .locator(".cm-line", { hasText: /replicas: 12$/ })
    .first()
    .click();
  await page.keyboard.press("End");
  const laps = [];
  for (let i = 0; i < rounds; i++) {
    await page.keyboard.press("Shift+ArrowLeft");
    await page.waitForTimeout(200);
    laps.push(await timed(page, () => page.keyboard.press(String(3 + (i % 5)))));
    if (!(await text()).includes(`replicas: 1${3 + (i % 5)}\n`)) throw new Error("Replicas did not change.");
  }
  return laps;
}

async function firstLoadAndEdits(page, path) {
  const load = await timed(page, await attach(page, path));
  const share = (ms) => `${ms.toFixed(0)} ms (1/${(load.ms / ms).toFixed(0)})`;
  const lines = [`first load ${(load.ms / 1000).toFixed(2)} s`];
  let bytes = load.bytes;
  for (const [name, measure] of Object.entries({ "what-if": whatIfs, edit: edits })) {
    const laps = await measure(page);
    const times = laps.map((lap) => lap.ms);
    lines.push(
      `${name}: median ${share(quantile(times, 0.5))}, first ${share(times[0])}, slowest ${share(Math.max(...times))}`,
    );
    bytes = Math.max(bytes, ...laps.map((lap) => lap.bytes));
  }
  return [...lines, `engine ${megabytes(bytes)}`].join("\n  ");
}

/** Types and scrolls throughout a load, and reports the gaps between frames. */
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
  const [page, path] = [await open(), join(inputs, "large.json")];
  const load = await timedToAnswers(page, await attach(page, path));
  await page.waitForTimeout(10_000);
  await page.locator(".cells i").first().click();
  await page.locator('[value="fail"]').waitFor();
  const whatIf = await timedToAnswers(page, () => page.locator('[value="fail"]').click());
  console.log(
    `large.json, ${megabytes(statSync(path).size)}: first load ${(load.ms / 1000).toFixed(1)} s;`,
    `a what-if during the review ${whatIf.ms.toFixed(0)} ms; engine ${megabytes(whatIf.bytes)}`,
  );
});
