import { parentPort } from "node:worker_threads";
import type { ToWorker } from "../engine/protocol.ts";
import { answer } from "../engine/runtime.ts";

parentPort?.on("message", async (message: ToWorker) => parentPort?.postMessage(await answer(message)));
