import { indentService } from "@codemirror/language";

/** This matches a key whose value is on the lines below. The group captures the indentation before the key. */
const openKey = /^([ -]*)[^\s#][^#]*:\s*(?:#.*)?$/;

/** Pressing Enter after such a key indents to the level of its children. The YAML package alone would not indent. */
export const indentation = indentService.of((context, at) => {
  const { doc } = context.state;
  const line = doc.lineAt(at);
  const column = openKey.exec(line.text)?.[1]?.length;
  if (column === undefined || context.simulatedBreak !== at || at !== line.to) return undefined;
  const below = line.number < doc.lines ? doc.line(line.number + 1).text : "";
  const indent = below.search(/\S/);
  const isChild = indent > column || (indent === column && below.startsWith("- ", indent));
  return isChild ? indent : column + context.unit;
});
