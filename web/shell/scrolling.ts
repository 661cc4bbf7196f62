/** Remembers the scroll position of each tab, and keeps the selection visible in the overview. */
export class Scrolling {
  private readonly places = new Map<string, number>();
  private readonly seen = new WeakMap<Element, string>();
  private tab = "";

  constructor(private readonly root: ShadowRoot) {
    const remember = ({ target }: Event): void => {
      if (target instanceof Element && target.querySelector(":scope > :is(#review, #whatif)")) {
        this.places.set(target.id, target.scrollTop);
      }
    };
    root.addEventListener("scroll", remember, true);
  }

  /** Call it after each patch. It measures only when something has changed, since that forces a layout. */
  follow(): void {
    const tab = this.root.querySelector(".details > .scrolls");
    const place = tab && tab.id !== this.tab && this.places.get(tab.id);
    if (place) tab.scrollTop = place;
    this.tab = tab?.id ?? "";
    for (const list of this.root.querySelectorAll(".stage .scrolls")) {
      const chosen = list.querySelector(".node.chosen, .row[aria-pressed=true]");
      const name = chosen?.id || chosen?.getAttribute("data-arg") || "";
      if (chosen && name !== (this.seen.get(list) ?? name)) bringIn(chosen, list);
      this.seen.set(list, name);
    }
  }
}

/** Scrolls an item into view within its list. Unlike scrollIntoView, it doesn't scroll the page. */
function bringIn(item: Element, list: Element): void {
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
