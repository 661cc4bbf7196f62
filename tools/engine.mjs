import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cache, go } from "./common.mjs";
import { shrink } from "./shrink.mjs";

export const wasmTarget = { GOOS: "js", GOARCH: "wasm" };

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
  "reflect",
  "strings",
  "time",
  "unicode/utf8",
  "./internal/kube",
  "./internal/placement",
  "./internal/schedule",
  "./internal/schema",
  "./internal/taint",
  "./internal/tree",
];
const compilerFlags = ["-gcflags=all=-l", ...inlined.map((pattern) => `-gcflags=${pattern}=`)];

/** Compiles the engine to WebAssembly. */
export function buildEngine() {
  const path = join(cache, `engine-${process.pid}.wasm`);
  go(["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", ...compilerFlags, "-o", path, "./wasm"], wasmTarget);
  const engine = readFileSync(path);
  rmSync(path);
  return shrink(engine);
}
