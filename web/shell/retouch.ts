// Most edits and most frames of playback change only text and numbers. Setting those directly avoids parsing the HTML
// and comparing two trees. This relies on internal/present/view escaping every < and > in text and attribute values.

/** An opening or closing tag, or the text between two. */
const tokens = /<[^>]*>|[^<]+/g;
const attributeValue = /([^\s=]+)="([^"]*)"/g;
const entity = /&(?:lt|gt|amp|#34|#39);/g;
const characters: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'" };

/** The user can change the state of these elements, or the HTML parser treats them specially. */
const special = /^(?:input|select|option|textarea|pre|details|form)$/;

/**
 * Brings an element's content from `before` to `after`, if the two differ only in texts and in attributes' values.
 * Otherwise it changes nothing, and returns false.
 */
export function retouch(element: Element, before: string, after: string): boolean {
  const [old, fresh] = [before.match(tokens) ?? [], after.match(tokens) ?? []];
  if (old.length !== fresh.length) return false;
  const walker = document.createTreeWalker(element);
  const changes: [Node, string][] = [];
  let node = walker.nextNode();
  for (const [index, token] of fresh.entries()) {
    const was = old[index] ?? "";
    if (token !== was) {
      if (!node || !mayBecome(node, was, token)) return false;
      changes.push([node, token]);
    }
    if (token.startsWith("</")) continue;
    if (!node) return false;
    node = walker.nextNode();
  }
  // Nodes are left over if something else, such as a translation extension, has changed the page.
  if (node) return false;
  for (const [target, token] of changes) write(target, token);
  return true;
}

function mayBecome(node: Node, was: string, token: string): boolean {
  const owner = node instanceof Element ? node : node.parentElement;
  if (special.test(owner?.localName ?? "") || token.startsWith("</")) return false;
  if (node instanceof Element) return was.startsWith("<") && shape(was) === shape(token);
  return !token.startsWith("<") && node.nodeValue === decode(was);
}

/**
 * Removes a tag's attribute values, except those that identify a control, so that the focus stays on the same control.
 */
function shape(tag: string): string {
  return tag.replace(attributeValue, (whole, name) => (name === "id" || name === "data-act" ? whole : name));
}

function write(node: Node, token: string): void {
  if (!(node instanceof Element)) node.nodeValue = decode(token);
  else {
    for (const [, name = "", value = ""] of token.matchAll(attributeValue)) {
      if (node.getAttribute(name) !== decode(value)) node.setAttribute(name, decode(value));
    }
  }
}

function decode(text: string): string {
  return text.replace(entity, (name) => characters[name] ?? name);
}
