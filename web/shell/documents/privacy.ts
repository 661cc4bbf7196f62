// Reads the engine's definition of private input, because a text is saved whatever the engine is doing.
// internal/input/privacy/privacy.go describes the file.
import definition from "../../../internal/input/privacy/rules.json" with { type: "json" };

/** What makes a text private. */
export interface Finding {
  /** Such as "a Secret". */
  holds: string;
  line: number;
}

interface Pattern {
  words?: string[];
  initials?: string;
  before?: string;
  after?: string;
  except?: string;
}

const rules: { holds: string; has: string[]; lacks?: string[] }[] = definition.rules;
const parts: Record<string, string> = definition.parts;
const signs = new Map(Object.entries(definition.signs).map(([name, patterns]) => [name, patterns.map(compile)]));

function expand(source: string): string {
  return source.replace(/<(\w+)>/g, (_, name: string) => `(?:${expand(parts[name] ?? "")})`);
}

function compile({ words, initials = "\\s\\S", before = "", after = "", except }: Pattern): RegExp {
  const word = `(?:${words?.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
  // The word comes first, because a search for plain text is quick.
  const start = words ? `${word}(?<=(?:${expand(before)})${word})` : `(?<![^\\n])(?=[ \\t]*[${initials}])`;
  return new RegExp(`${start}${except ? `(?!${expand(except)})` : ""}(?:${expand(after)})`);
}

/** Gives the first place at which a document shows a sign, or Infinity. */
function locate(sign: string, document: string): number {
  return Math.min(...(signs.get(sign) ?? []).map((pattern) => pattern.exec(document)?.index ?? Infinity));
}

/** The documents of the last text that were found harmless. An edit changes only one, so the others need no second look. */
let harmless = new Set<string>();

/** Gives nothing for a text that is not private. */
export function findPrivate(text: string): Finding | undefined {
  const separator = "\n---";
  const documents = text.split(separator);
  let offset = 0;
  for (const document of documents) {
    const shows = (sign: string) => locate(sign, document) < Infinity;
    const rule = !harmless.has(document) && rules.find(({ has, lacks }) => has.every(shows) && !lacks?.some(shows));
    if (rule) {
      const at = offset + locate(rule.has.at(-1) ?? "", document);
      return { holds: rule.holds, line: text.slice(0, at).split("\n").length };
    }
    offset += document.length + separator.length;
  }
  harmless = new Set(documents);
  return undefined;
}

/** Gives words such as "a Secret (line 9)". */
export function describe({ holds, line }: Finding): string {
  return `${holds} (line ${line})`;
}
