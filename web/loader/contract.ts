// These interfaces connect the small loader to the shell, which is fetched on demand.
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
  /** This is set for a stream of inputs, such as from a slider, where only the last one matters. */
  continuous?: boolean;
  /** This is when the drag or the key press began. All the edits of one gesture make one undo step. */
  gesture?: number;
  /** This is set for the second click of a double click. */
  repeat?: boolean;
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
  /** This is the YAML that the page supplied. If `src` is set, the YAML is fetched from there instead. */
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
