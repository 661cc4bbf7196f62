// Finds the system's Chrome or Chromium. Run as a program, it prints the path, or fails.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const commands = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const applications = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

/** Options for Playwright's `chromium.launch`. */
export function launchOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = process.env.CHROME_PATH
    ? [process.env.CHROME_PATH]
    : [...commands.flatMap((command) => folders.map((folder) => join(folder, command))), ...applications];
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chrome or Chromium was found. Install one, or set CHROME_PATH to it.");
  return {
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      // classroom.test stands for a teacher's laptop: plain HTTP, and so not a secure context. No other name resolves.
      "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--no-proxy-server",
    ],
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(launchOptions().executablePath);
