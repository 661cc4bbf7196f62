import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/browser.mjs";

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 800 },
    timezoneId: "UTC",
    locale: "en-GB",
    // Only the tests of offline use want the site stored.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "unit", testDir: "tests/unit" },
    { name: "browser", testDir: "tests/browser" },
    { name: "firefox", testDir: "tests/firefox" },
    { name: "webkit", testDir: "tests/webkit", timeout: 180_000 },
    { name: "packages", testDir: "tests/packages", timeout: 600_000, fullyParallel: false },
    { name: "recipes", testDir: "tests/recipes", timeout: 300_000 },
  ],
});
