const lineNumbers = ".ln,.lnt,.linenos,.lineno";

/** Reads the text of a code block as a highlighter left it, or of an element with no block. */
export function blockText(container: Element): string {
  const candidates = [...container.querySelectorAll("pre,script")];
  // With line numbers in a table, the first block holds the numbers and the last the code.
  const block = (candidates.at(-1) ?? container).cloneNode(true) as Element;
  for (const extra of block.querySelectorAll(`template,button,${lineNumbers}`)) extra.remove();
  for (const lineBreak of block.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return block.textContent ?? "";
}

/** Takes off the blank lines and the indent that come from the HTML around a text. */
export function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return text.trim() ? `${lines.map((line) => line.slice(indent)).join("\n")}\n` : "";
}
