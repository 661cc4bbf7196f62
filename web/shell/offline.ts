import type { OfflineCommand, OfflineState } from "../offline/messages.ts";
import type { Parts } from "./parts.ts";

/** Stores the site for offline use, if the page names a service worker and the browser allows one. */
export function keepOffline({ workspace }: Parts): void {
  const script = document.querySelector<HTMLMetaElement>('meta[name="kubewhen-offline"]')?.content;
  // Service workers aren't available over plain HTTP or when storage is blocked. The site still works online.
  if (!script || !isSecureContext || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  const refresh = async (): Promise<void> => workspace.updateView({ offline: await send("state") });
  workers.addEventListener("controllerchange", () => void refresh());
  workers.register(script).then(refresh, () => undefined);
}

/** Switches to the newer version that has been downloaded. */
export async function update({ documents, status }: Parts, leaving: () => void): Promise<void> {
  const reload = async (): Promise<void> => {
    await send("update");
    leaving();
    location.reload();
  };
  if (!documents.atRisk) return reload();
  status.warn("Updating reloads the page, so your unsaved work will be lost.", {
    label: "Update anyway",
    choose: () => void reload(),
  });
}

async function send(command: OfflineCommand): Promise<OfflineState> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(command, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event: MessageEvent<OfflineState>) => resolve(event.data);
  });
}
