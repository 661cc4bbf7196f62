// Takes the manual's pictures from the built site: make dist cli && node tools/screenshots.mjs
import { join } from "node:path";
import { root } from "./common.mjs";
import { settle, withSite } from "./site.mjs";

const image = (/** @type {string} */ name) => ({
  path: join(root, "docs/images", name),
  animations: /** @type {const} */ ("disabled"),
});

await withSite(async (open) => {
  const page = await open("#example=tour");
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.locator("#cursor").fill("375");
  await page.locator("#cursor").blur();
  await settle(page);
  await page.screenshot(image("playground.png"));

  const fleet = await open("#example=night-shift");
  await fleet.getByRole("button", { name: "Schedules", exact: true }).click();
  await settle(fleet);
  const box = await fleet.locator("[data-region=details]").boundingBox();
  await fleet.screenshot({ ...image("schedules.png"), ...(box && { clip: { ...box, height: 430 } }) });

  const night = await open("#example=patch-night");
  await night.getByRole("button", { name: "What if", exact: true }).click();
  await night.getByRole("button", { name: "Collapse the overview" }).click();
  await night.getByRole("button", { name: "Fail each node and zone" }).click();
  await night.locator(".sweep").waitFor();
  await settle(night);
  await night.locator("#whatif").screenshot(image("sweep.png"));
});
