// The script of kubewhen.html, which holds everything because file:// allows no fetch.
import { install } from "../loader/install.ts";
import * as shell from "../shell/shell.ts";

async function fetchEngine(): Promise<Response> {
  const packed = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

install({
  styles: document.querySelector("kube-when")?.shadowRoot?.querySelector("link")?.href ?? "",
  worker: URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
  engineBytes: ENGINE_BYTES,
  fetchEngine,
  loadShell: async () => shell,
});
