// This benchmark measures the time from a keystroke to the painted results, on each bundled example.
// Each key changes the simulation's start time, so all results are redrawn.
// Set BASELINE to another checkout, built with `make dist cli`, to compare with it.
// The two builds alternate on each example.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/common.mjs";
import { figures, retype, withStopwatch } from "./browser/harness.mjs";

const startMinute = /^ {2}start: [\d-]+T\d\d:\d\d/m;
const digits = Array.from({ length: 60 }, (_, i) => 1 + (i % 7));

const builds = Object.entries({ keystroke: root, baseline: process.env.BASELINE })
  .filter(([, checkout]) => checkout)
  .map(([name, checkout]) => ({ name, checkout, all: [] }));

for (const file of readdirSync(join(root, "static/examples"))) {
  for (const { name, checkout, all } of builds) {
    if (!existsSync(join(checkout, "static/examples", file))) continue;
    await withStopwatch(async (open) => {
      const laps = await retype(await open(`#example=${file.replace(".yaml", "")}`), startMinute, digits);
      console.log(`${name} ${file}: ${figures(laps)}`);
      all.push(...laps);
    }, checkout);
  }
}
for (const { name, all } of builds) console.log(`${name}, all ${all.length}: ${figures(all)}`);
