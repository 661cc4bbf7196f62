// This applies the engine's rules for private input in the shell, because saving must not depend on the engine.
// internal/input/privacy/privacy.go describes the rules file.
import definition from "../../../internal/input/privacy/rules.json" with { type: "json" };

/** What makes a text private. */
export interface Finding {
  /** This names what was found, such as "a Secret". */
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

/** Returns the offset of the first match for a sign in a YAML document, or Infinity. */
function locate(sign: string, document: string): number {
  return Math.min(...(signs.get(sign) ?? []).map((pattern) => pattern.exec(document)?.index ?? Infinity));
}

/** This caches the YAML documents that passed the last check. An edit changes only one, so the rest are skipped. */
let harmless = new Set<string>();

/** Returns undefined if the text isn't private. */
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

/** Returns a phrase such as "a Secret (line 9)". */
export function describe({ holds, line }: Finding): string {
  return `${holds} (line ${line})`;
}
