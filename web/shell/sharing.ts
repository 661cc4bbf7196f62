import type { Share, Span } from "../engine/protocol.ts";
import type { Control } from "../loader/contract.ts";
import { pageAddress } from "./address.ts";
import { describe, findPrivate } from "./documents/privacy.ts";
import type { Lessons } from "./lessons.ts";
import { encodeLesson, encodeLink } from "./link.ts";
import type { Parts } from "./parts.ts";
import { code } from "./prose.ts";
import { copy, saveFile } from "./transfer.ts";

/** Snippets use this placeholder if the page was opened from a file, and so has no public address. */
const unknownSite = "https://example.com/kubewhen/";

/**
 * Builds the URL fragment for the current state, or tells the user why it can't. Private input is stripped, unless the
 * user has asked to include everything.
 */
async function fragmentFor({ session, workspace, status }: Parts, whole = false): Promise<[Share, string] | undefined> {
  const { share, error } = await session.call({ method: "share", view: workspace.view, whole });
  if (error) status.warn(error);
  if (!share) return undefined;
  const { cursor, pod, schedule, target, eviction } = workspace.view;
  const fragment = await encodeLink({ text: share.text, start: share.start, cursor, pod, schedule, target, eviction });
  if (fragment) return [share, fragment];
  workspace.updateView({ dialog: "" });
  offerFile({ status }, "kubewhen.yaml", share.text, share.stripped);
  return undefined;
}

function offerFile({ status }: Pick<Parts, "status">, name: string, content: string, remark: Span[] = []): void {
  status.warn(["This is too large for a link. Send it as a file instead. ", ...remark], {
    label: "Save as a file",
    choose: () => saveFile({ name, type: "text/plain", content }),
  });
}

function playgroundLink({ isApp, host, status }: Parts, fragment: string): string | undefined {
  if (isApp) return `${pageAddress()}#${fragment}`;
  const named = host.element.getAttribute("playground");
  const address = named ? new URL(named, document.baseURI).href : host.assets.site;
  if (address && /^https?:/.test(address)) return `${address}#${fragment}`;
  status.warn(["This page doesn't link to a playground. Its author can set the ", code("playground"), " attribute."]);
  return undefined;
}

export async function showShareDialog(parts: Parts, { argument: whole = "" }: Control): Promise<void> {
  const [, fragment] = (await fragmentFor(parts, !!whole)) ?? [];
  const link = fragment && playgroundLink(parts, fragment);
  if (link) parts.workspace.updateView({ dialog: "share", link, whole });
}

export async function showEmbedDialog(parts: Parts, { argument: whole = "" }: Control): Promise<void> {
  const [share, fragment] = (await fragmentFor(parts, !!whole)) ?? [];
  if (!share) return;
  const site = escapeHtml(parts.host.assets.site ?? unknownSite);
  const panels = escapeHtml(parts.workspace.view["preview-panels"] ?? "");
  const snippet = [
    `<script defer src="${site}kubewhen.js"></script>`,
    `<kube-when start="${escapeHtml(share.start)}"${panels && ` panels="${panels}"`}><pre>`,
    `${escapeHtml(share.text.trimEnd(), /[&<>]/g)}\n</pre></kube-when>`,
  ].join("\n");
  // Unlike a style attribute, frameborder works with a strict CSP and in MDX.
  const attributes = 'title="kubewhen" width="100%" height="740" frameborder="0" loading="lazy"';
  const iframe = `<iframe src="${site}embed.html#${fragment}${panels && `&amp;panels=${panels}`}" ${attributes}></iframe>`;
  parts.workspace.updateView({
    dialog: "embed",
    snippet,
    iframe,
    whole,
    preview: share.text,
    "preview-start": share.start,
  });
}

export async function openInPlayground(parts: Parts): Promise<void> {
  const [share, fragment] = (await fragmentFor(parts)) ?? [];
  const link = fragment && playgroundLink(parts, fragment);
  if (!link) return;
  const open = (): boolean => {
    const tab = window.open(link, "_blank");
    if (tab) tab.opener = null;
    return !!tab;
  };
  const remark = share?.stripped ?? [];
  // If the engine had to be downloaded first, the browser may block the new tab because the click is too old.
  if (!open()) parts.status.warn(["The playground is ready. ", ...remark], { label: "Open it", choose: open });
  else if (remark.length) parts.status.warn(remark);
}

/**
 * Copies a lesson's link. A teacher's lesson is embedded in the link, unless the playground can fetch it from a URL.
 */
export async function copyLessonLink(parts: Parts, lessons: Lessons): Promise<void> {
  const id = parts.workspace.view.lesson ?? "";
  const lesson = await lessons.describe(id);
  if (!lesson) return;
  const carried = !!lesson.file && !(parts.isApp && lessons.files.isReachable(lesson.file));
  const fragment = carried ? await encodeLesson(id, lesson.source) : lessons.fragment(id);
  if (!fragment) return offerFile(parts, `${id}.md`, lesson.source);
  const link = playgroundLink(parts, fragment);
  if (!link) return;
  const copyLink = () =>
    copy(link, parts.host.root, parts.status, carried ? "Copied. The link contains the lesson." : "Copied.");
  // A lesson mixes prose with manifests, so it can't be stripped.
  const finding = carried && findPrivate(lesson.source);
  if (!finding) return copyLink();
  parts.status.warn(`The link wasn't copied, because it would reveal ${describe(finding)} from the lesson.`, {
    label: "Copy anyway",
    choose: () => void copyLink(),
  });
}

function escapeHtml(text: string, special = /[&<>"]/g): string {
  const names: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };
  return text.replace(special, (character) => `&${names[character]};`);
}
