import { indentService } from "@codemirror/language";

/** A key whose value is on the lines below. The group is what stands before the key. */
const openKey = /^([ -]*)[^\s#][^#]*:\s*(?:#.*)?$/;

/** Enter after such a key goes to where its children are, or will be. The YAML package stays under the key. */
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
