// This is the entry point of the "kubewhen" package in a browser.
import { browserPlatform } from "../engine/browser.ts";
import { evaluator } from "../engine/evaluator.ts";
import { packaged } from "./packaged.ts";

export const { evaluate, review } = evaluator(browserPlatform(packaged()));
