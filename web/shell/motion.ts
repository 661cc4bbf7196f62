import { reducedMotion } from "./playback.ts";

const milliseconds = { appear: 300, move: 700 };

/** Animating more pods than this at the same time would only be noise. */
const mostAtOnce = 40;

/** Animates pods arriving on the map. A pod moves from the Pending tray or from its predecessor's node, or fades in. */
export class Motion {
  /** The id of the node or tray that each pod was last seen in. */
  private homes = new Map<string, string>();
  private cursor = 0;

  constructor(private readonly root: ShadowRoot) {}

  /** Call it after each patch. Pods move only when the playhead advances within the same simulation. */
  follow(cursor: number, sameRun: boolean): void {
    const before = this.homes;
    const moving = sameRun && cursor > this.cursor && !reducedMotion.matches;
    this.homes = new Map();
    this.cursor = cursor;
    const arrivals: [HTMLElement, string | undefined][] = [];
    for (const pod of this.root.querySelectorAll<HTMLElement>("#placement [data-pod]")) {
      const { pod: id = "", from } = pod.dataset;
      const home = pod.closest(".node,.tray")?.id ?? "";
      this.homes.set(id, home);
      if (moving && before.get(id) !== home) arrivals.push([pod, before.get(id) ?? from]);
    }
    for (const [pod, from] of arrivals.slice(0, mostAtOnce)) arrive(pod, from ? this.root.getElementById(from) : null);
  }
}

function arrive(pod: HTMLElement, origin: HTMLElement | null): void {
  if (!origin || origin.contains(pod)) {
    pod.animate({ scale: [0.4, 1], opacity: [0, 1] }, { duration: milliseconds.appear, easing: "ease-out" });
    return;
  }
  const [from, to] = [origin.getBoundingClientRect(), pod.getBoundingClientRect()];
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  const lifted = { zIndex: 2, boxShadow: "0 0 0 2px var(--accent)" };
  pod.animate(
    [
      { ...lifted, translate: `${x}px ${y}px` },
      { ...lifted, translate: "0 0" },
    ],
    { duration: milliseconds.move, easing: "ease-in-out" },
  );
}
