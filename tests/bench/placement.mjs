// This benchmark measures how many pods per second the shipped WebAssembly schedules in the page's worker.
// It compares that with the native rate of the real scheduler.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inputs, quantile, withStopwatch, writeInputs } from "./browser/harness.mjs";

/** `make bench` writes the native results to this file. */
const nativeResults = join(inputs, "native.txt");

function realRate(load, nodes) {
  const results = existsSync(nativeResults) ? readFileSync(nativeResults, "utf8") : "";
  return Number(new RegExp(`${load}/${nodes}-nodes/real.*?([\\d.]+) pods/s`).exec(results)?.[1]);
}

/** Runs in the worker. The first load parses the input. Later loads find it cached, and only simulate. */
function simulate(text) {
  const call = (request) => JSON.parse(globalThis.kubewhenCall(JSON.stringify({ session: 99, ...request }), undefined));
  globalThis.kubewhenCall(
    JSON.stringify({ session: 99, method: "attach", name: "cluster" }),
    new TextEncoder().encode(text),
  );
  const laps = Array.from({ length: 8 }, () => {
    const start = performance.now();
    let reply = call({ method: "load", text: "", now: "2027-03-13T00:00:00Z" });
    while (reply.progress) reply = call({ method: "step" });
    return performance.now() - start;
  });
  return { laps: laps.slice(1), placement: call({ method: "render", view: { app: "1" } }).page.regions.placement };
}

writeInputs();
await withStopwatch(async (open) => {
  for (const [nodes, pods] of [
    [500, 2000],
    [5000, 500],
  ]) {
    for (const load of ["plain", "spread"]) {
      const page = await open();
      const text = readFileSync(join(inputs, `${load}-${nodes}.json`), "utf8");
      const { laps, placement } = await page.workers()[0].evaluate(simulate, text);
      if (!placement.includes(`${pods.toLocaleString("en")} pods on`))
        throw new Error(`Not every pod was scheduled: ${placement.slice(0, 300)}`);
      const rate = (pods * 1000) / quantile(laps, 0.5);
      const real = realRate(load, nodes);
      const comparison = real ? `, ${(rate / real).toFixed(1)} times the real scheduler's native ${real}` : "";
      console.log(`placement in Chromium, ${load}, ${nodes} nodes: ${rate.toFixed(0)} pods/s${comparison}`);
    }
  }
});
