// Fails if the built site is over a size budget. The budgets catch accidents, and are not targets.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { root } from "./common.mjs";

const budgets = [
  { name: "engine, gzip", files: /\.wasm\.gz$/, limit: 4_200_000 },
  { name: "engine, brotli", files: /\.wasm\.br$/, limit: 3_000_000 },
  { name: "scripts and styles", files: /\.(js|css)\.gz$/, limit: 250_000 },
  { name: "loader", files: /^kubewhen\.js\.gz$/, limit: 10_000 },
  {
    name: "uncompressed host",
    files: /^(assets\/.*\.(bin|js|css)|(index|embed)\.html|\w+\.(js|css))$/,
    limit: 5_200_000,
  },
];

const dist = join(root, "dist");
const paths = readdirSync(dist, { recursive: true, encoding: "utf8" });
for (const { name, files, limit } of budgets) {
  const bytes = paths
    .filter((path) => files.test(path))
    .reduce((sum, path) => sum + statSync(join(dist, path)).size, 0);
  const fault = bytes === 0 ? "  MISSING" : bytes > limit ? "  OVER BUDGET" : "";
  console.log(`${name.padEnd(20)}${bytes.toLocaleString("en").padStart(10)} of ${limit.toLocaleString("en")}${fault}`);
  if (fault) process.exitCode = 1;
}
