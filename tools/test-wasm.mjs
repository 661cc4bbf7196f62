// Runs the golden tests as WebAssembly, compiled with the same flags as the engine.
import { join } from "node:path";
import { go, root } from "./common.mjs";
import { engineFlags, wasmTarget } from "./engine.mjs";

const runner = `node '${join(root, "tools/run-wasm.mjs")}'`;
console.log(go(["test", ...engineFlags, "-exec", runner, "./tests/scenarios/"], wasmTarget));
