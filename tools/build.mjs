// Builds the site into dist/, or with the argument "lib" the npm package into lib/.
import { join } from "node:path";
import { brotliCompressSync, constants as zlib } from "node:zlib";
import { bundle } from "./bundle.mjs";
import { cached, gzip, hash, read, root, writeFolder } from "./common.mjs";
import { buildEngine, packData } from "./engine.mjs";
import { notices } from "./notices.mjs";
import { drawFirstScreen, singlePage, sitePage } from "./pages.mjs";

/** @typedef {import("./common.mjs").Files} Files */

const engine = buildEngine();
const data = packData();
const firstScreen = drawFirstScreen();
const [styles, pageStyles, worker, shell] = await Promise.all([
  bundle("static/styles.css", { loader: { ".svg": "dataurl" } }),
  bundle("web/page.css"),
  bundle("web/entries/worker.ts"),
  bundle("web/shell/shell.ts", { format: "esm" }),
]);
const licenses = notices();

const paths = {
  engine: `assets/engine-${hash(engine)}.wasm`,
  // The extension isn't .gz, because some hosts would tell the browser to decompress that.
  packed: `assets/engine-${hash(engine)}.bin`,
  data: `assets/data-${hash(data)}.bin`,
  worker: `assets/worker-${hash(worker)}.js`,
  shell: `assets/shell-${hash(shell)}.js`,
  pageStyles: `assets/page-${hash(pageStyles)}.css`,
};

/** @param {string} folder The path to the site, relative to the script that is being built. */
function constantsFor(folder) {
  return {
    STYLES_PATH: `${folder}kubewhen.css`,
    SHELL_PATH: folder + paths.shell,
    WORKER_PATH: folder + paths.worker,
    ENGINE_PATH: folder + paths.engine,
    PACKED_PATH: folder + paths.packed,
    DATA_PATH: folder + paths.data,
    ENGINE_BYTES: engine.length,
  };
}

/** Builds the playground, the widget and the iframe page. */
async function site() {
  const offline = '<meta name="kubewhen-offline" content="sw.js">';
  /** @type {Files} */
  const files = new Map(
    Object.entries({
      "index.html": sitePage(firstScreen("kubewhen.css"), paths, [offline]),
      "embed.html": sitePage("<kube-when linked></kube-when>", paths),
      // The loader must also run in an unsupported browser, so that it can tell the user to update.
      "kubewhen.js": await bundle("web/entries/script.ts", { constants: constantsFor(""), target: "es2020" }),
      "kubewhen.css": styles,
      [paths.pageStyles]: pageStyles,
      [paths.shell]: shell,
      [paths.worker]: worker,
      [paths.engine]: engine,
      [paths.packed]: gzip(engine),
      [paths.data]: data,
    }),
  );
  const always = [...files.keys()].filter((path) => path !== paths.engine && path !== paths.packed);
  const FILES = always.map((path) => (path === "index.html" ? "" : path));
  const constants = { ...constantsFor(""), FILES, VERSION: hash(...files.values()) };
  files.set("sw.js", await bundle("web/offline/service-worker.ts", { constants }));
  files.set("LICENSE.txt", read("LICENSE"));
  return files.set("THIRD-PARTY-NOTICES.txt", licenses);
}

async function dist() {
  const files = await site();
  for (const [path, content] of [...files]) {
    if (path === paths.data || path === paths.packed) continue;
    files.set(`${path}.gz`, gzip(content));
    const params = { [zlib.BROTLI_PARAM_QUALITY]: 11, [zlib.BROTLI_PARAM_LGWIN]: 24 };
    const compress = () => brotliCompressSync(content, { params });
    // The engine takes half a minute to compress, so the result is kept for the next build.
    files.set(`${path}.br`, path === paths.engine ? cached("brotli-11", hash(content), compress) : compress());
  }
  const constants = { ENGINE_BYTES: engine.length, WORKER_SOURCE: worker };
  const script = await bundle("web/entries/single.ts", { constants });
  const legal = `${licenses}\n${read("LICENSE")}`;
  const parts = { script, styles, pageStyles, engine, data, notices: legal };
  return files.set("kubewhen.html", singlePage(firstScreen, parts));
}

async function lib() {
  /** @type {Files} */
  const files = new Map([...(await site())].map(([path, content]) => [`widget/${path}`, content]));
  const constants = constantsFor("./widget/");
  for (const name of ["browser", "element"]) {
    const options = { constants, external: [constants.SHELL_PATH] };
    files.set(`${name}.js`, await bundle(`web/entries/${name}.ts`, { ...options, format: "esm" }));
  }
  for (const name of ["node", "node-worker"]) {
    const options = { constants, target: "node20", minify: false };
    files.set(`${name}.js`, await bundle(`web/entries/${name}.ts`, { ...options, format: "esm", platform: "node" }));
  }
  for (const name of ["index.d.ts", "element.d.ts"]) files.set(name, read(`web/package/${name}`));
  return files;
}

const target = process.argv[2] === "lib" ? "lib" : "dist";
writeFolder(join(root, target), await (target === "lib" ? lib() : dist()));
