// This is kubewhen.js, the only script that a page includes. It fetches the rest from the same folder when needed.
import { fetchEngine } from "../engine/download.ts";
import { install } from "../loader/install.ts";

// There is no currentScript if the page says type="module".
const script = document.currentScript ?? document.querySelector('script[src*="kubewhen.js"]');
const site = new URL(".", (script as HTMLScriptElement).src).href;

install({
  site,
  styles: site + STYLES_PATH,
  worker: site + WORKER_PATH,
  engineBytes: ENGINE_BYTES,
  fetchEngine: () =>
    fetchEngine({
      plain: site + ENGINE_PATH,
      packed: site + PACKED_PATH,
      worker: site + WORKER_PATH,
      engineBytes: ENGINE_BYTES,
    }),
  fetchData: () => fetch(site + DATA_PATH),
  // Browsers cache a failed import, so a retry needs a different address.
  loadShell: (failures) => import(site + SHELL_PATH + (failures ? `?try=${failures}` : "")),
});
