import { createHash } from "node:crypto";
import { go, gzip, read } from "./common.mjs";

// Teachers' lesson files can be on any server, so connect-src allows all hosts. The page only downloads from them.
const closed = "default-src 'none'; base-uri 'none'; form-action 'none'";
const sitePolicy = `${closed}; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' https: http:`;

const stylesMark = "STYLES_URL";

/** Draws the first screen with the same Go views that the engine uses. */
export function drawFirstScreen() {
  const now = process.env.SOURCE_DATE_EPOCH ? new Date(Number(process.env.SOURCE_DATE_EPOCH) * 1000) : new Date();
  // The time is rounded to the day, so that rebuilding doesn't make offline users download a new version.
  const day = `${now.toISOString().slice(0, 10)}T00:00:00Z`;
  const tour = "static/examples/tour.yaml";
  const html = go(["run", "./cmd/kubewhen", "render", "--app", "--now", day, "--styles", stylesMark, tour]).trim();
  return (/** @type {string} */ styles) => html.replace(stylesMark, () => styles);
}

/** @param {{policy: string, head: string[], element: string, tail?: string[]}} parts */
function page({ policy, head, element, tail = [] }) {
  /** @type {Record<string, string>} */
  const values = {
    policy,
    element,
    head: head.join("\n"),
    tail: tail.join("\n"),
    icon: dataUrl("image/svg+xml", read("web/icon.svg")),
  };
  return read("index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => values[name] ?? "");
}

/**
 * @param {string} element
 * @param {{pageStyles: string, shell: string}} paths
 * @param {string[]} [head]
 */
export function sitePage(element, { pageStyles, shell }, head = []) {
  return page({
    policy: sitePolicy,
    element,
    head: [
      ...head,
      `<link rel="stylesheet" href="${pageStyles}">`,
      `<link rel="modulepreload" href="${shell}">`,
      '<script defer src="kubewhen.js"></script>',
    ],
  });
}

/**
 * Builds kubewhen.html, the single file that contains everything.
 * @param {(styles: string) => string} firstScreen
 * @param {{script: string, styles: string, pageStyles: string, engine: Buffer, data: Buffer, notices: string}} parts
 */
export function singlePage(firstScreen, { script, styles, pageStyles, engine, data, notices }) {
  const safeScript = script.replaceAll("<!--", "\\x3c!--");
  const digest = createHash("sha256").update(safeScript).digest("base64");
  return page({
    policy: `${closed}; script-src 'sha256-${digest}' 'wasm-unsafe-eval'; worker-src blob:; style-src data:; img-src data:; connect-src https: http:`,
    head: [`<link rel="stylesheet" href="${dataUrl("text/css", pageStyles)}">`],
    element: firstScreen(dataUrl("text/css", styles)),
    tail: [
      `<script id="engine" type="application/gzip">${gzip(engine).toString("base64")}</script>`,
      `<script id="data" type="application/gzip">${data.toString("base64")}</script>`,
      `<script>${safeScript}</script>`,
      `<script id="licenses" type="text/plain">\n${notices}</script>`,
    ],
  });
}

/**
 * @param {string} type
 * @param {string} text
 */
function dataUrl(type, text) {
  return `data:${type};charset=utf-8;base64,${Buffer.from(text).toString("base64")}`;
}
