import type { ToWorker } from "../engine/protocol.ts";
import { answer } from "../engine/runtime.ts";

addEventListener("message", async (event: MessageEvent<ToWorker>) => postMessage(await answer(event.data)));
addEventListener("messageerror", () => postMessage({ failure: "the worker couldn't read a message" }));
