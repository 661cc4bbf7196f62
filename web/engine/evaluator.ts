import type { evaluate, Options, review } from "../package/index.d.ts";
import { Engine, type Platform } from "./engine.ts";
import { type Request, timestamp } from "./protocol.ts";

const defaultSeconds = 300;
const keptMemoryBytes = 128 << 20;

/** Builds the package's functions. The engine is loaded by the first call. */
export function evaluator(platform: Platform): { evaluate: typeof evaluate; review: typeof review } {
  const engine = new Engine(platform);
  async function ask<Answer>(request: Request, options: Pick<Options, "now" | "timeoutSeconds">): Promise<Answer> {
    const { now = new Date(), timeoutSeconds = defaultSeconds } = options;
    if (typeof request.text !== "string") throw new TypeError("kubewhen: the manifests must be a string");
    if (!(timeoutSeconds > 0)) throw new RangeError("kubewhen: timeoutSeconds must be greater than 0");
    const start = { now: startOf(now), atOldDump: options.now === undefined };
    const reply = await engine.call({ ...request, ...start }, { seconds: timeoutSeconds });
    if (engine.memoryBytes > keptMemoryBytes) void engine.recycle();
    if (reply.error || !reply.text) throw new Error(`kubewhen: ${reply.error ?? "the engine returned no report"}`);
    return JSON.parse(reply.text);
  }
  return {
    evaluate: async (text, { firings, explain, ...options } = {}) =>
      ask({ method: "evaluate", text, firings: count("firings", firings, 1), explain }, options),
    review: async (text, { fixes, ...options } = {}) =>
      ask({ method: "review", text, fixes: count("fixes", fixes, 0) }, options),
  };
}

function count(name: string, value: number | undefined, least: number): number | undefined {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return value;
  throw new RangeError(`kubewhen: ${name} must be a whole number, ${least} or more`);
}

function startOf(now: Date | string): string {
  if (typeof now === "string") return now;
  if (now instanceof Date && !Number.isNaN(now.getTime())) return timestamp(now);
  throw new RangeError("kubewhen: now must be a valid Date, or a time such as 2027-03-13T00:00:00Z");
}
