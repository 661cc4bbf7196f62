import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cache, go, gzip, read, root } from "./common.mjs";
import { shrink } from "./shrink.mjs";

// The newer collector is larger, and is made for many cores and vector instructions.
export const wasmTarget = { GOOS: "js", GOARCH: "wasm", GOEXPERIMENT: "nogreenteagc" };

// Inlining costs a seventh of the download, so it is kept for the packages whose inner loops need it.
const inlined = [
  "runtime",
  "internal/runtime/...",
  "internal/abi",
  "internal/bytealg",
  "internal/byteorder",
  "internal/chacha8rand",
  "internal/strconv",
  "internal/stringslite",
  "math",
  "math/bits",
  "strings",
  "unicode/utf8",
  "./internal/schema",
  "./internal/taint",
];

// With one thread, a collection may as well stop the program until it is done. Then no pointer is written while it marks,
// so code outside the runtime needs no write barriers. The two settings are only safe together.
const stopsToCollect = "-X runtime.godebugDefault=gcstoptheworld=1";

// The standard library's own indexes need no checking here: every test and fuzzer runs it natively, with the checks.
const flagsOf = (/** @type {string} */ pattern) =>
  [pattern.includes("runtime") ? "" : "-wb=false", pattern.startsWith("./") ? "" : "-B"].join(" ").trim();

/** How the engine is compiled, and the goldens with it. */
export const engineFlags = [
  `-ldflags=-s -w ${stopsToCollect}`,
  "-gcflags=all=-l -wb=false",
  "-gcflags=std=-l -wb=false -B",
  ...inlined.map((pattern) => `-gcflags=${pattern}=${flagsOf(pattern)}`),
];

/** Compiles the engine to WebAssembly. */
export function buildEngine() {
  const path = join(cache, `engine-${process.pid}.wasm`);
  const flags = ["-trimpath", "-buildvcs=false", "-tags=nodata", ...engineFlags];
  go(["build", ...flags, "-o", path, "./wasm"], wasmTarget);
  const engine = readFileSync(path);
  rmSync(path);
  return shrink(engine);
}

/**
 * What the engine is given as it starts: the examples, help texts and lessons as JSON, a zero, and the time zones.
 * They are packed here, since few hosts would compress them.
 */
export function packData() {
  const paths = ["examples", "help", "lessons"].flatMap((folder) =>
    readdirSync(join(root, "static", folder)).map((name) => `${folder}/${name}`),
  );
  const texts = JSON.stringify(Object.fromEntries(paths.sort().map((path) => [path, read(`static/${path}`)])));
  return gzip(Buffer.concat([Buffer.from(`${texts}\0`), readFileSync(join(root, "internal/schedule/zoneinfo.zip"))]));
}
