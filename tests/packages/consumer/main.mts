import { readFileSync } from "node:fs";
import { evaluate, type Report } from "kubewhen";
import "kubewhen/element";

const report: Report = await evaluate(readFileSync(0, "utf8"), { now: new Date("2027-03-13T00:00:00Z") });
console.log(JSON.stringify(report));

export function typesAreNotAny(): string | undefined {
  // @ts-expect-error A countdown is a number, or null.
  report.ifNodeFails[0]?.seconds satisfies string;
  return document.querySelector("kube-when")?.text;
}
