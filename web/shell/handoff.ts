// `kubewhen open` hands its input to the page. Each token works once, and the reply has the next one, which lets this tab reload.
import { editorBytes } from "./input.ts";
import type { Intake } from "./intake.ts";
import { code } from "./prose.ts";
import type { Status } from "./status.ts";
import { storage } from "./storage.ts";

export function linkedToken(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("open");
}

/**
 * Opens the input that the URL's token stands for. After a reload, it fetches the input again, unless the tab's
 * document was restored with all of it.
 */
export async function receive(intake: Intake, status: Status, isRestored: boolean): Promise<void> {
  const fresh = linkedToken();
  const token = fresh ?? storage.handoff();
  if (!token) return;
  const apart = !!fresh || !isRestored;
  const request = { method: "POST", headers: { Authorization: `Bearer ${token}` } };
  const response = await fetch("input", request).catch(() => undefined);
  if (!response?.ok) {
    const reason = response ? "its link has already been used" : "the command has stopped";
    if (apart) status.warn([`The input wasn't loaded, because ${reason}. Run `, code("kubewhen open"), " again."]);
    return;
  }
  const form = await response.formData();
  storage.saveHandoff(String(form.get("next")));
  const contents = form.getAll("file") as File[];
  const files = form.getAll("name").map((name, index) => new File([contents[index] ?? ""], String(name)));
  // Attached files are never saved, so a restored document lacks them.
  if (apart || files.reduce((sum, file) => sum + file.size, 0) > editorBytes) await intake.open(files, apart);
}
