import { join } from "node:path";
import { build } from "esbuild";
import { go, read, root } from "./common.mjs";

export const goRoot = go(["env", "GOROOT"]).trim();

/** @type {Record<string, string>} */
const oldest = JSON.parse(read("web/loader/browsers.json"));

/** The folders of the npm packages that have gone into bundles, for their license notices. */
export const bundledPackages = new Set(/** @type {string[]} */ ([]));

/**
 * Bundles one script or style sheet.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions & {constants?: Record<string, unknown>}} [options]
 */
export async function bundle(entry, { constants = {}, ...options } = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: Object.entries(oldest).map(([browser, version]) => browser + version),
    legalComments: "none",
    // This glue must come from the Go version that compiled the engine.
    alias: { "go:wasm_exec": join(goRoot, "lib", "wasm", "wasm_exec.js") },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    ...options,
    write: false,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) bundledPackages.add(join(root, folder));
  }
  return outputFiles.map((file) => file.text).join("");
}
