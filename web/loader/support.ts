import oldest from "./browsers.json" with { type: "json" };
import { make } from "./frame.ts";

/** The newest features that the styles use. They decide the versions in browsers.json. */
const styleFeatures = [
  "(color: light-dark(red, red))",
  "selector(:has(a))",
  "(grid-template-columns: subgrid)",
  "(zoom: 2)",
];

export function isSupported(): boolean {
  return (
    styleFeatures.every((feature) => CSS.supports(feature)) &&
    "checkVisibility" in Element.prototype &&
    "DecompressionStream" in globalThis
  );
}

/** Shows a message instead of the results, which an old browser would draw incorrectly. The YAML stays visible. */
export function sayUnsupported(frame: HTMLElement): void {
  const message =
    "This browser is too old to show kubewhen's results. " +
    `Use Chrome or Edge ${oldest.chrome}, Firefox ${oldest.firefox}, Safari ${oldest.safari}, or a later version.`;
  frame.toggleAttribute("data-unsupported", true);
  frame.prepend(make("p", { class: "unsupported", role: "alert" }, message));
}
