import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cache, go, gzip, read, root } from "./common.mjs";
import { shrink } from "./shrink.mjs";

export const wasmTarget = { GOOS: "js", GOARCH: "wasm" };

// Inlining accounts for a seventh of the download, so it is enabled only for packages whose inner loops need it.
const inlined = [
  "runtime",
  "internal/...",
  "math",
  "math/bits",
  "reflect",
  "strings",
  "unicode/utf8",
  "./internal/analysis/result",
  "./internal/input/paste",
  "./internal/kube/taint",
  "./internal/present/view/scene",
  "./internal/present/view/timeline",
  "./internal/present/view/ui",
  "./internal/text/lines",
  "./internal/text/schema",
  "./internal/text/tree",
];

/** These flags compile both the engine and the WebAssembly golden tests. None disables a Go safety check. */
export const engineFlags = ["-ldflags=-s -w", "-gcflags=all=-l", ...inlined.map((pattern) => `-gcflags=${pattern}=`)];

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
 * Packs the data that the engine needs at startup. That is the examples, help and lessons as JSON, then a zero byte,
 * then the time zones. The data is gzipped here, because few hosts would compress it.
 */
export function packData() {
  const paths = ["examples", "help", "lessons"].flatMap((folder) =>
    readdirSync(join(root, "static", folder)).map((name) => `${folder}/${name}`),
  );
  const texts = JSON.stringify(Object.fromEntries(paths.sort().map((path) => [path, read(`static/${path}`)])));
  return gzip(Buffer.concat([Buffer.from(`${texts}\0`), readFileSync(join(root, "internal/schedule/zoneinfo.zip"))]));
}
