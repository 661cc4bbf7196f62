import type { Share } from "../engine/protocol.ts";
import { lessonFragment, playgroundAddress } from "./address.ts";
import { encodeLink } from "./link.ts";
import { saveFile } from "./transfer.ts";
import type { Widget } from "./widget.ts";

/** Stands in a snippet when the page was opened from a file, and so has no address that others could use. */
const unknownSite = "https://example.com/kubewhen/";

/** Builds the fragment for what is on the screen, or tells the reader why there is none. */
async function fragmentFor(widget: Widget): Promise<{ share: Share; fragment: string } | undefined> {
  const share = await widget.share();
  if (!share) return undefined;
  const { cursor, pod } = widget.view;
  const fragment = await encodeLink({ text: share.text, start: share.start, cursor, pod });
  if (fragment) return { share, fragment };
  widget.status.warn("This is too big for a link. Send it as a file instead.", {
    label: "Save as a file",
    choose: () => saveFile({ name: "kubewhen.yaml", type: "application/yaml", content: share.text }),
  });
  return undefined;
}

function playgroundLink(widget: Widget, fragment: string): string | undefined {
  const address = playgroundAddress(widget);
  if (!address) widget.status.warn("This page names no playground. Its author can set the playground attribute.");
  return address && `${address}#${fragment}`;
}

export async function showShareDialog(widget: Widget): Promise<void> {
  const made = await fragmentFor(widget);
  const link = made && playgroundLink(widget, made.fragment);
  if (link) widget.updateView({ dialog: "share", link });
}

export async function showEmbedDialog(widget: Widget): Promise<void> {
  const made = await fragmentFor(widget);
  if (!made) return;
  const site = escapeHtml(widget.host.assets.site ?? unknownSite);
  const snippet = [
    `<script defer src="${site}kubewhen.js"></script>`,
    `<kube-when start="${escapeHtml(made.share.start)}"><pre>`,
    `${escapeHtml(made.share.text.trimEnd(), /[&<>]/g)}\n</pre></kube-when>`,
  ].join("\n");
  const iframe = `<iframe src="${site}embed.html#${made.fragment}" title="kubewhen" width="100%" height="640" loading="lazy"></iframe>`;
  widget.updateView({ dialog: "embed", snippet, iframe });
}

export async function openInPlayground(widget: Widget): Promise<void> {
  const made = await fragmentFor(widget);
  const link = made && playgroundLink(widget, made.fragment);
  if (!link) return;
  const open = (): boolean => {
    const tab = window.open(link, "_blank");
    if (tab) tab.opener = null;
    return !!tab;
  };
  // If the engine had to be fetched first, the click may be too old to open a tab.
  if (!open()) widget.status.warn("The playground is ready.", { label: "Open it", choose: open });
}

export async function copyLessonLink(widget: Widget, lesson: string): Promise<void> {
  const link = playgroundLink(widget, lessonFragment(widget, lesson));
  if (link) await widget.copy(link);
}

function escapeHtml(text: string, special = /[&<>"]/g): string {
  const names: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };
  return text.replace(special, (character) => `&${names[character]};`);
}
