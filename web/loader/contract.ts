// What the small loader and the lazily fetched shell know of each other.
import type { EngineFiles } from "../engine/browser.ts";

/** Where this build's files are. */
export interface Assets extends EngineFiles {
  /** The folder that holds the playground and kubewhen.js, if they are served. */
  site?: string;
  styles: string;
  loadShell(failures: number): Promise<{ mount: Mount }>;
}

/** One use of a control. */
export interface Control {
  action: string;
  argument?: string;
  value?: string;
  /** One of a run of inputs, of which only the last matters. */
  continuous?: boolean;
}

/** A place in the editor's box, in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** The element, as the shell sees it. */
export interface Host {
  element: HTMLElement;
  root: ShadowRoot;
  frame: HTMLElement;
  assets: Assets;
  /** The text that the page gave, or the address to fetch it from. */
  text: string;
  src: string | null;
}

/** The shell, as the element sees it. */
export interface Live {
  readonly text: string;
  setText(text: string): void;
  use(control: Control): void;
  attributeChanged(name: string): void;
  setTheme(theme: string): void;
  setConnected(connected: boolean): void;
  focus(point?: Point, typed?: string): void;
}

export type Mount = (host: Host) => Live;
