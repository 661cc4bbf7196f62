// This is decided here and not by the engine, because a text is saved whatever the engine is doing.
const signs = [
  // A Secret.
  /\bkind["']?\s*:\s*["']?Secret(?:List)?\b/,
  /\bstringData["']?\s*:|\btype["']?\s*:\s*["']?(?:Opaque\b|kubernetes\.io\/)/,
  /--from-literal/,
  // What only an API server writes.
  /\b(?:resourceVersion|creationTimestamp)\\?["']?\s*:\s*\\?["']?\d/,
  /\buid\\?["']?\s*:\s*\\?["']?[\da-f]{8}/,
  // What kubectl describe prints.
  /\bName: {2}.*\r?\n[ \t>]*(?:Namespace|Roles|Labels):/,
  /^[ \t>]*(?:Container ID|Restart Count|Environment):(?: {2}|\r?$)/m,
];

const hasData = /(?:^|[{,]\s*)["']?data["']?\s*:/m;
/** Other kinds with data, from ConfigMap up, have longer names than Secret has with a slip in it. */
const hasOtherKind = /\bkind["']?\s*:\s*["']?\w{9}/;

/** Whether a text holds a dump or a Secret, and so must not be stored unasked. */
export function isPrivate(text: string): boolean {
  // While its kind is being typed or deleted, a Secret is known only by its data.
  const mayBeSecret = (document: string) => hasData.test(document) && !hasOtherKind.test(document);
  return signs.some((sign) => sign.test(text)) || text.split("\n---").some(mayBeSecret);
}
