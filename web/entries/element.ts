// This is the entry point of "kubewhen/element".
import { install } from "../loader/install.ts";
import { packaged } from "./packaged.ts";

// A site generator also imports this on the server, where there is nothing to do.
if (typeof document !== "undefined") {
  install({
    ...packaged(),
    styles: new URL(STYLES_PATH, import.meta.url).href,
    loadShell: () => import(SHELL_PATH),
  });
}
