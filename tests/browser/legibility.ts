import type { Widget } from "./fixture.ts";

/** Lists the texts that are cut off, that need scrolling sideways, or that overlap. */
export function illegibleTexts({ frame }: Widget): Promise<string[]> {
  return frame.evaluate((root) => {
    const faults = [];
    const seen = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [text, owner] = [node.nodeValue.trim(), node.parentElement];
      const unseen =
        owner.closest(".hidden,option,title,.brand,.status") || !owner.checkVisibility({ visibilityProperty: true });
      if (!text || unseen) continue;
      const range = document.createRange();
      range.selectNode(node);
      // A space at the end of a wrapped line may hang over the edge.
      const slack = owner.closest(".cm-line") ? 9 : 1;
      for (const box of range.getClientRects()) {
        // A line's box is taller than its letters.
        let [top, bottom] = [box.top + box.height / 4, box.bottom - box.height / 4];
        for (let outer = owner; outer && top < bottom; outer = outer.parentElement) {
          const { overflowX, overflowY } = getComputedStyle(outer);
          const edge = outer.getBoundingClientRect();
          const sideways = overflowX !== "visible" && (box.left < edge.left - 1 || box.right > edge.right + slack);
          const upright = /hidden|clip/.test(overflowY) && (top < edge.top || bottom > edge.bottom);
          if (sideways || upright) faults.push(`"${text}" is cut off by .${outer.getAttribute("class")}`);
          if (overflowY !== "visible") [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        }
        if (top < bottom) seen.push({ text, top, bottom, left: box.left + 1, right: box.right - 1 });
      }
    }
    for (const [index, a] of seen.entries()) {
      for (const b of seen.slice(0, index)) {
        const across = Math.min(a.right, b.right) > Math.max(a.left, b.left);
        if (across && a.top < b.bottom && b.top < a.bottom) faults.push(`"${a.text}" overlaps "${b.text}"`);
      }
    }
    return [...new Set(faults)];
  });
}

/** Returns how many pixels of an element's height are in the window, and not scrolled out of a pane. */
export function heightInSight(element): Promise<number> {
  return element.evaluate(
    (target) =>
      new Promise((resolve) => {
        new IntersectionObserver(([entry]) => resolve(Math.round(entry.intersectionRect.height))).observe(target);
      }),
  );
}
