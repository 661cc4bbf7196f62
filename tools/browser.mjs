// Finds the installed browsers. When run as a program, it prints Chrome's path, or Firefox's if given "firefox".
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const commands = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const applications = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

/**
 * @param {string} browser
 * @param {string} variable The environment variable that overrides the path.
 * @param {string[]} names
 * @param {string[]} elsewhere
 */
function find(browser, variable, names, elsewhere) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const usual = [...names.flatMap((name) => folders.map((folder) => join(folder, name))), ...elsewhere];
  const named = process.env[variable];
  const found = (named ? [named] : usual).find((path) => existsSync(path));
  if (!found) throw new Error(`${browser} wasn't found. Install it, or set ${variable} to its path.`);
  return found;
}

export function firefoxPath() {
  const application = "/Applications/Firefox.app/Contents/MacOS/firefox";
  return find("Firefox", "FIREFOX_PATH", ["firefox-esr", "firefox"], [application]);
}

/** Options for Playwright's `chromium.launch`. */
export function launchOptions() {
  return {
    executablePath: find("Chrome or Chromium", "CHROME_PATH", commands, applications),
    args: [
      "--disable-gpu",
      "--disable-quic",
      // classroom.test simulates a teacher's laptop on plain HTTP, which isn't a secure context. No other name
      // resolves.
      "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--no-proxy-server",
    ],
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(process.argv[2] === "firefox" ? firefoxPath() : launchOptions().executablePath);
}
