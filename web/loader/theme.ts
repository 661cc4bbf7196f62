const switches = ["data-theme", "data-md-color-scheme", "data-bs-theme", "data-color-mode"];

/** Gives the element's own theme, or else the one that its page is showing. */
export function themeOf(element: HTMLElement): string {
  const own = element.getAttribute("theme");
  if (own === "light" || own === "dark") return own;
  for (const page of [document.body, document.documentElement]) {
    const words = [...switches.map((name) => page.getAttribute(name)), ...page.classList];
    if (words.includes("dark") || words.includes("slate")) return "dark";
    if (words.includes("light")) return "light";
  }
  // The system's preference says nothing of a page that ignores it. The colour of the page's text does.
  return isPale(getComputedStyle(document.body).color) ? "dark" : "light";
}

function isPale(colour: string): boolean {
  const [first = 0, second = 0, third = 0] = colour.match(/(?<![\w.])[\d.]+/g)?.map(Number) ?? [];
  if (colour.startsWith("ok")) return first > 0.6;
  if (colour.startsWith("l")) return first > 55;
  return 0.3 * first + 0.6 * second + 0.1 * third > (colour.startsWith("rgb") ? 140 : 0.55);
}

/** Calls back whenever the page may have changed its theme. */
export function watchTheme(changed: () => void): void {
  const observer = new MutationObserver(changed);
  for (const page of [document.documentElement, document.body]) observer.observe(page, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
  document.addEventListener("transitionend", (event) => event.target === document.body && changed());
}
