// This is the script in kubewhen.html. That file embeds everything, because a file:// page can't fetch.
import { unpackEngine } from "../engine/download.ts";
import { install } from "../loader/install.ts";
import * as shell from "../shell/shell.ts";

function embedded(id: string): Blob {
  const packed = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  return new Blob([bytes]);
}

install({
  styles: document.querySelector("kube-when")?.shadowRoot?.querySelector("link")?.href ?? "",
  worker: URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
  engineBytes: ENGINE_BYTES,
  fetchEngine: async () => unpackEngine(embedded("engine").stream()),
  fetchData: async () => new Response(embedded("data")),
  loadShell: async () => shell,
});
