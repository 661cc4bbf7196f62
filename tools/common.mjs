import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/** @typedef {Map<string, string | Buffer>} Files Contents by path. */

export const root = fileURLToPath(new URL("..", import.meta.url));
export const cache = join(root, ".cache");

/** @param {string} path From the repository's root. */
export function read(path) {
  return readFileSync(join(root, path), "utf8");
}

/**
 * Runs the Go tool in the repository, and gives its output.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function go(args, env = {}) {
  try {
    return execFileSync("go", args, {
      cwd: root,
      env: { ...process.env, ...env },
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
  } catch (error) {
    const { code, stdout } = /** @type {{code?: string, stdout?: string}} */ (error);
    const missing = code === "ENOENT";
    if (stdout) console.error(stdout);
    console.error(missing ? "Building kubewhen needs Go 1.26 or later on the PATH." : `go ${args[0]} failed.`);
    process.exit(1);
  }
}

/** @param {(string | Buffer)[]} contents */
export function hash(...contents) {
  const digest = createHash("sha256");
  for (const content of contents) digest.update(content);
  return digest.digest("hex").slice(0, 12);
}

/** @param {string | Buffer} content */
export function gzip(content) {
  return gzipSync(content, { level: 9 });
}

const resultsKept = 4;

/**
 * Caches the last few results of a slow step, keyed by its input.
 * @param {string} step
 * @param {string} key
 * @param {() => Buffer} make
 */
export function cached(step, key, make) {
  const folder = join(cache, step);
  const path = join(folder, key);
  if (existsSync(path)) return readFileSync(path);
  const result = make();
  mkdirSync(folder, { recursive: true });
  const age = (/** @type {string} */ name) => -statSync(join(folder, name)).mtimeMs;
  const stale = readdirSync(folder).sort((a, b) => age(a) - age(b));
  for (const name of stale.slice(resultsKept)) rmSync(join(folder, name));
  writeFileSync(`${path}.part`, result);
  renameSync(`${path}.part`, path);
  return result;
}

/**
 * Replaces a folder in one step, so that a running server never sees half a build.
 * @param {string} folder
 * @param {Files} files
 */
export function writeFolder(folder, files) {
  const staging = join(cache, `staging-${process.pid}`);
  for (const [path, content] of files) {
    mkdirSync(dirname(join(staging, path)), { recursive: true });
    writeFileSync(join(staging, path), content);
  }
  rmSync(folder, { recursive: true, force: true });
  renameSync(staging, folder);
}
