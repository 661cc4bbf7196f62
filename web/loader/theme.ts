const switches = ["data-theme", "data-md-color-scheme", "data-bs-theme", "data-color-mode"];

/** Returns the parent document, if this is embed.html in a same-origin iframe. */
function outerPage(): Document | undefined {
  return document.querySelector("kube-when[linked]") ? window.frameElement?.ownerDocument : undefined;
}

function ownTheme(element: HTMLElement): string | undefined {
  return /^(?:light|dark)$/.exec(element.getAttribute("theme") ?? "")?.[0];
}

/** Whether the theme comes from outside the element's document. */
export function isTold(element: HTMLElement): boolean {
  return !!(ownTheme(element) ?? outerPage());
}

/** Gives the element's own theme, or else the one that its page is showing. */
export function themeOf(element: HTMLElement): string {
  const own = ownTheme(element);
  if (own) return own;
  const { body, documentElement } = outerPage() ?? document;
  for (const page of [body, documentElement]) {
    const words = [...switches.map((name) => page.getAttribute(name)), ...page.classList];
    if (words.includes("dark") || words.includes("slate")) return "dark";
    if (words.includes("light")) return "light";
  }
  // A page may ignore the system's preference, so the color of its text is a better guide.
  return isPale(getComputedStyle(body).color) ? "dark" : "light";
}

function isPale(color: string): boolean {
  const [first = 0, second = 0, third = 0] = color.match(/(?<![\w.])[\d.]+/g)?.map(Number) ?? [];
  if (color.startsWith("ok")) return first > 0.6;
  if (color.startsWith("l")) return first > 55;
  return 0.3 * first + 0.6 * second + 0.1 * third > (color.startsWith("rgb") ? 140 : 0.55);
}

/** Calls back whenever the page may have changed its theme. */
export function watchTheme(changed: () => void): void {
  const observer = new MutationObserver(changed);
  const watched = outerPage() ?? document;
  for (const page of [watched.documentElement, watched.body]) observer.observe(page, { attributes: true });
  watched.defaultView?.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
  watched.addEventListener("transitionend", (event) => event.target === watched.body && changed());
}
