// This benchmark compares dragging a slider with typing the same values, from the input event to the painted results.
// The two alternate in one page.
import { figures, retype, timed, withStopwatch } from "./browser/harness.mjs";

const rounds = 4;
const digits = Array.from({ length: 20 }, (_, i) => 3 + (i % 5));

/** Each case has an example, its slider, and the text that ends at the digit which the slider changes. */
const cases = [
  { example: "tour", slider: /replicas/, typed: /replicas: \d/, unit: 1 },
  { example: "gt-lt-tolerations", slider: /value, payments/, typed: /value: "\d/, unit: 1 },
  { example: "scoring", slider: /requests.memory/, typed: /memory: \d/, unit: 1024 },
  { example: "volumes", slider: /at, fail/, typed: /at: \d/, unit: 60 },
  { example: "latency-profiles", slider: /nodeMonitorGracePeriod/, typed: /GracePeriod: \d/, unit: 60 },
];

async function drag(page, slider, unit) {
  const { x, y, width, height } = await slider.boundingBox();
  const [least, most, now] = await slider.evaluate((input) => [input.min, input.max, input.value].map(Number));
  const moveTo = (value) =>
    page.mouse.move(x + 8.5 + ((width - 17) * (value - least)) / (most - least), y + height / 2);
  await moveTo(now);
  await page.mouse.down();
  const laps = [];
  for (const digit of digits) {
    await page.waitForTimeout(60);
    laps.push((await timed(page, () => moveTo(digit * unit))).ms);
  }
  await page.mouse.up();
  await timed(page, () => slider.fill(String(unit)));
  return laps;
}

const all = { drag: [], keystroke: [] };
for (const { example, slider, typed, unit } of cases) {
  await withStopwatch(async (open) => {
    const page = await open(`#example=${example}`);
    const own = { drag: [], keystroke: [] };
    for (let round = 0; round < rounds; round++) {
      own.drag.push(...(await drag(page, page.getByRole("slider", { name: slider }), unit)));
      own.keystroke.push(...(await retype(page, typed, digits)));
    }
    console.log(`${example}: drag ${figures(own.drag)}; keystroke ${figures(own.keystroke)}`);
    all.drag.push(...own.drag);
    all.keystroke.push(...own.keystroke);
  });
}
console.log(`all ${all.drag.length}: drag ${figures(all.drag)}; keystroke ${figures(all.keystroke)}`);
