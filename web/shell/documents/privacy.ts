// This is decided here and not by the engine, because a text is saved whatever the engine is doing.
const signs = [
  // A Secret, also while its kind is half typed.
  /\bkind["']?\s*:\s*["']?Secret(?:List)?\b/,
  /\bstringData["']?\s*:|\btype["']?\s*:\s*["']?(?:Opaque\b|kubernetes\.io\/)/,
  /--from-literal/,
  // What only an API server writes.
  /\b(?:resourceVersion|uid)\\?["']?\s*:/,
  /\bcreationTimestamp["']?\s*:\s*["']?\d/,
  // What kubectl describe prints.
  /\bName: {2}.*\r?\n[ \t>]*(?:Namespace|Roles|Labels):/,
];

/** Whether a text holds a dump or a Secret, and so must not be stored unasked. */
export function isPrivate(text: string): boolean {
  return signs.some((sign) => sign.test(text));
}
