// Reasons as data, and their sentences. `core/base/catalogue.cpp` does the same for the engine's,
// and docs/reasons.md has the format.
import shared from "../../../core/catalogue/base.txt";

/** Why something happened: a code, and the values that its sentence names. */
export interface Reason {
  code: string;
  operands?: Record<string, Operand>;
}

/** Text is the same in every language: a name, a number, Kubernetes' own words, or the user's. */
export type Operand = string | number | Reason | readonly Operand[];

/** Sentences by code. English stands in for any that it lacks. */
export type Catalogue = Readonly<Record<string, string>>;

/** A catalogue, and the tag of its language, such as `zh-Hans`. */
export interface Translation {
  lang: string;
  catalogue: Catalogue;
}

export const ENGLISH: Translation = { lang: "en", catalogue: {} };

/** What `sentence` uses unless it is given a catalogue. */
export let spoken = ENGLISH;

/** Has `work` make its sentences in a translation. It lasts only until `work` returns or awaits. */
export function speaking<Result>(translation = ENGLISH, work: () => Result): Result {
  const before = spoken;
  spoken = translation;
  try {
    return work();
  } finally {
    spoken = before;
  }
}

/** The sentences of the modules that are loaded, so that a bundle holds no others. */
const english: Record<string, string> = {};

/** Learns the English of a `.txt` file, and gives the function that makes its reasons. */
export function reasonsIn(file: string): (code: string, operands?: Reason["operands"]) => Reason {
  for (const [, code, pattern] of file.matchAll(/^([\w.]+) = (.*)$/gm)) english[code] = pattern;
  return (code, operands) => (operands ? { code, operands } : { code });
}

/** The same, for a view that needs only the sentences. */
export function sentencesIn(file: string): (code: string, operands?: Reason["operands"]) => string {
  reasonsIn(file);
  return (code, operands) => sentence({ code, operands });
}

/** For the codes of `core/catalogue/base.txt`. */
export const reason = reasonsIn(shared);

/** For a list in a sentence: `a, b, c and 5 more`. It never says "1 more". */
export function firstFew(items: readonly Operand[], limit = 3): readonly Operand[] {
  if (items.length <= limit + 1) return items;
  return [...items.slice(0, limit), reason("List.More", { count: items.length - limit })];
}

export function sentence(what: Operand, catalogue = spoken.catalogue): string {
  if (typeof what !== "object") return String(what);
  if (!("code" in what)) return joined(what, "", catalogue);
  const { operands = {} } = what;
  const filled = patternFor(what, catalogue).replace(
    /\{(\w+)(?::(\w+))?\}/g,
    (braces, name: string, style: string = "") => {
      // Braces that name no operand are text, as in an example of YAML.
      if (!Object.hasOwn(operands, name)) return braces;
      const operand = operands[name];
      const text = Array.isArray(operand)
        ? joined(operand, style, catalogue)
        : sentence(operand, catalogue);
      if (style === "quote") return quote(text);
      if (style === "capital") return text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
      return style === "then" && text ? ` ${text}` : text;
    },
  );
  return catalogue === ENGLISH.catalogue ? filled : filled.replace(NEEDLESS_SPACE, "");
}

/** Chinese has a space beside a Latin name, but none beside a Chinese operand or after a stop. */
const NEEDLESS_SPACE = /(?<=\p{sc=Han}\p{Co}?) (?=\p{Co}?\p{sc=Han})|(?<=[、。，：；）]\p{Co}?) /gu;

function patternFor({ code, operands }: Reason, catalogue: Catalogue): string {
  const counted = `${code}.${sentence(operands?.count ?? "") === "1" ? "one" : "other"}`;
  return catalogue[counted] ?? catalogue[code] ?? english[counted] ?? english[code] ?? code;
}

function joined(items: readonly Operand[], style: string, catalogue: Catalogue): string {
  return items.slice(1).reduce<string>(
    (before, next, index) => {
      const code = jointFor(style, index === items.length - 2);
      return sentence(reason(code, { before, next }), catalogue);
    },
    sentence(items[0] ?? "", catalogue),
  );
}

function jointFor(style: string, isLast: boolean): string {
  if (style === "and" && isLast) return "List.And";
  if (style === "or" && isLast) return "List.Or";
  if (style === "clauses") return "List.Clauses";
  return style === "sentences" ? "List.Sentences" : "List.Comma";
}

const QUOTED_BYTES = 300;

function quote(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(QUOTED_BYTES));
  return `"${text.slice(0, read)}${read < text.length ? "..." : ""}"`;
}
