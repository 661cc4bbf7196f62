import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cache, go } from "./common.mjs";

export const wasmTarget = { GOOS: "js", GOARCH: "wasm" };

/** Compiles the engine to WebAssembly. */
export function buildEngine() {
  const path = join(cache, `engine-${process.pid}.wasm`);
  go(["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./wasm"], wasmTarget);
  const engine = readFileSync(path);
  rmSync(path);
  return engine;
}
