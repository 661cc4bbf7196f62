// Opens the built site in Chromium, for scripts that aren't tests.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.mjs";
import { root } from "./common.mjs";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Runs the work, and gives it a function that opens the site in a fresh browser context.
 * @param {(open: (fragment?: string) => Promise<Page>) => Promise<void>} work
 * @param {(page: Page) => Promise<unknown>} [prepare] Called before each page loads.
 * @param {string} [checkout] The checkout whose build is served.
 */
export async function withSite(work, prepare, checkout = root) {
  const command = join(checkout, "bin/kubewhen");
  const server = spawn(command, ["serve", "--addr", "127.0.0.1:0", "--dir", join(checkout, "dist")]);
  const site = await new Promise((resolve) => {
    server.stdout.on("data", (line) => resolve(/http:\S+/.exec(String(line))?.[0]));
  });
  const browser = await chromium.launch(launchOptions());
  try {
    await work(async (fragment = "") => {
      for (const context of browser.contexts()) await context.close();
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
      await prepare?.(page);
      await page.goto(site + fragment);
      await settle(page);
      return page;
    });
  } finally {
    await browser.close();
    server.kill();
  }
}

/** @param {Page} page */
export function settle(page) {
  return page.locator(".frame[data-state=ready]").waitFor({ timeout: 120_000 });
}
