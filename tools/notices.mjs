import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundledPackages, goRoot } from "./bundle.mjs";
import { go } from "./common.mjs";
import { wasmTarget } from "./engine.mjs";

/** Collects the licenses of everything in the engine and in the bundles that have been built so far. */
export function notices() {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = new Set(go(["list", "-deps", "-f", format, "./wasm"], wasmTarget).split("\n").filter(Boolean));
  const sections = [
    goNotice(),
    ...[...modules].sort().map((line) => {
      const [name = "", folder = ""] = line.split("\t");
      return notice(name, folder);
    }),
    ...[...bundledPackages].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return notice(`${name} ${version}`, folder);
    }),
    heading("The IANA time zone database", "It is in the public domain."),
  ];
  return `kubewhen is under the Apache License, Version 2.0. It contains the following.\n\n${sections.join("\n")}`;
}

/** Some distributions move Go's license out of GOROOT, each to a different place. */
function goNotice() {
  const name = `Go ${go(["env", "GOVERSION"]).trim()}`;
  const folder = [goRoot, join(goRoot, "..")].find((candidate) => existsSync(join(candidate, "LICENSE")));
  // The Go project's modules carry the same text.
  return notice(name, folder ?? JSON.parse(go(["mod", "download", "-json", "golang.org/x/sys"])).Dir);
}

/**
 * @param {string} name
 * @param {string} folder
 */
function notice(name, folder) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)(\.|-|$)/i.test(file));
  if (!files.length) throw new Error(`${name} has no license file, so it cannot be shipped`);
  return heading(name, files.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n"));
}

/**
 * @param {string} name
 * @param {string} text
 */
function heading(name, text) {
  return `${name}\n${"=".repeat(name.length)}\n\n${text}\n`;
}
