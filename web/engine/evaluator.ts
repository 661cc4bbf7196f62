import type { evaluate } from "../package/index.d.ts";
import { Engine, type Platform } from "./engine.ts";
import { timestamp } from "./protocol.ts";

const defaultSeconds = 300;
const keptMemoryBytes = 128 << 20;

/** Builds the package's `evaluate`. The engine is loaded by the first call. */
export function evaluator(platform: Platform): typeof evaluate {
  const engine = new Engine(platform);
  return async (text, { now = new Date(), firings, explain, timeoutSeconds = defaultSeconds } = {}) => {
    if (typeof text !== "string") throw new TypeError("kubewhen: give the manifests as a string");
    if (firings !== undefined && !(Number.isSafeInteger(firings) && firings > 0)) {
      throw new RangeError("kubewhen: firings must be a whole number, 1 or more");
    }
    if (!(timeoutSeconds > 0)) throw new RangeError("kubewhen: timeoutSeconds must be more than 0");
    const reply = await engine.call(
      { method: "evaluate", text, now: startOf(now), firings, explain },
      { seconds: timeoutSeconds },
    );
    if (engine.memoryBytes > keptMemoryBytes) void engine.recycle();
    if (reply.error || !reply.text) throw new Error(`kubewhen: ${reply.error ?? "the engine gave no report"}`);
    return JSON.parse(reply.text);
  };
}

function startOf(now: Date | string): string {
  if (typeof now === "string") return now;
  if (now instanceof Date && !Number.isNaN(now.getTime())) return timestamp(now);
  throw new RangeError("kubewhen: now must be a valid Date, or a time such as 2027-03-13T00:00:00Z");
}
