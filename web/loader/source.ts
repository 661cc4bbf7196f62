const lineNumbers = ".ln,.lnt,.linenos,.lineno";

/** Reads the text of a code block, ignoring a highlighter's markup. Without a block, it reads the container. */
export function blockText(container: Element): string {
  const candidates = [...container.querySelectorAll("pre,script")];
  // With line numbers in a table, the first block holds the numbers and the last the code.
  const block = (candidates.at(-1) ?? container).cloneNode(true) as Element;
  for (const extra of block.querySelectorAll(`template,button,${lineNumbers}`)) extra.remove();
  for (const lineBreak of block.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return block.textContent ?? "";
}

/** Removes the blank lines and the indentation that come from the surrounding HTML. */
export function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return text.trim() ? `${lines.map((line) => line.slice(indent)).join("\n")}\n` : "";
}
