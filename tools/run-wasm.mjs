// Runs a Go test binary as WebAssembly. The binary is shrunk like the real engine, so that the shrinking is tested too.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { go } from "./common.mjs";
import { shrink } from "./shrink.mjs";

const [binary = "", ...args] = process.argv.slice(2);
const shrunk = `${binary}.wasm`;
writeFileSync(shrunk, shrink(readFileSync(binary)));
const runner = join(go(["env", "GOROOT"]).trim(), "lib/wasm/wasm_exec_node.js");
// The environment is minimal, because Go allows only 8 KB for it here. The collector runs often and verifies its
// marking.
const { status } = spawnSync(process.execPath, ["--stack-size=8192", runner, shrunk, ...args], {
  stdio: "inherit",
  env: { GOGC: "10", GODEBUG: "gcstoptheworld=1,gccheckmark=1" },
});
process.exit(status ?? 1);
