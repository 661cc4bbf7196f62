// "kubewhen" in a browser.
import { browserPlatform } from "../engine/browser.ts";
import { evaluator } from "../engine/evaluator.ts";
import { packaged } from "./packaged.ts";

export const { evaluate, review } = evaluator(browserPlatform(packaged()));
