// From a word as it is written to the arguments that a program gets.
import { RE2JS } from "re2js";
import { fail } from "../failure.ts";
import { HOME, type Home } from "./home.ts";
import { plainText, type Part, type Script, type Word } from "./syntax.ts";

export interface Scope {
  home: Home;
  variable(name: string): string;
  outputOf(script: Script): Promise<string>;
}

const LONGEST_WORD = 2_000_000;
const LONGEST_RANGE = 1000;
const BRACES = /\{(\d{1,9}\.\.\d{1,9}|[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z]|[^{},]*,[^{}]*)\}/;

/** As one text: for an assignment, a here-document or a redirection. */
export async function expandWhole(word: Word, scope: Scope): Promise<string> {
  let text = "";
  for (const part of word) text = joined(text, await valueOf(part, scope));
  return text;
}

export async function expandToArguments(word: Word, scope: Scope): Promise<string[]> {
  const plain = plainText(word);
  if (plain !== undefined) {
    const texts = withBraces(plain.replace(/^~(?=\/|$)/, HOME));
    return texts.flatMap((text) => matchingFiles(text, scope.home));
  }
  const done: string[] = [];
  let open: string | undefined;
  for (const part of word) {
    const value = await valueOf(part, scope);
    const pieces = part.quoted || "text" in part ? [value] : value.split(/[ \t\n]+/);
    for (const [index, piece] of pieces.entries()) {
      if (index > 0 && open !== undefined) done.push(open);
      if (index > 0) open = undefined;
      if (piece || part.quoted) open = joined(open ?? "", piece);
    }
  }
  return open === undefined ? done : [...done, open];
}

async function valueOf(part: Part, scope: Scope): Promise<string> {
  if ("text" in part) return part.text;
  if ("variable" in part) return scope.variable(part.variable);
  const output = await scope.outputOf(part.script);
  let end = output.length;
  while (output[end - 1] === "\n") end--;
  return output.slice(0, end);
}

function joined(start: string, end: string): string {
  return start.length + end.length > LONGEST_WORD ? fail("an argument is too long") : start + end;
}

/** `web-{1..3}`, `node-{a..c}` and `{web,db}.yaml`. Braces within braces stay as they are. */
function withBraces(text: string): string[] {
  let texts = [""];
  for (const [index, piece] of text.split(BRACES).entries()) {
    const choices = index % 2 ? choicesIn(piece) : [piece];
    if (texts.length * choices.length > LONGEST_RANGE)
      fail(`braces may stand for ${LONGEST_RANGE} words at most`);
    texts = texts.flatMap((start) => choices.map((choice) => start + choice));
  }
  return texts.filter(Boolean);
}

function choicesIn(inside: string): string[] {
  if (inside.includes(",")) return inside.split(",");
  const ends = inside.split("..");
  if (/^\D/.test(inside)) {
    const codes = countFrom(ends[0].charCodeAt(0), ends[1].charCodeAt(0));
    return codes.map((code) => String.fromCharCode(code));
  }
  const width = ends.some((end) => /^0\d/.test(end)) ? Math.max(ends[0].length, ends[1].length) : 0;
  return countFrom(Number(ends[0]), Number(ends[1])).map((one) => String(one).padStart(width, "0"));
}

export function countFrom(first: number, last: number): number[] {
  const length = Math.abs(last - first) + 1;
  if (length > LONGEST_RANGE) fail(`a range may have ${LONGEST_RANGE} numbers at most`);
  return Array.from({ length }, (_, index) => first + index * Math.sign(last - first));
}

/** `*` and `?` in the last part of a path. A pattern that matches nothing stays as it is. */
function matchingFiles(text: string, home: Home): string[] {
  const folder = text.slice(0, text.lastIndexOf("/") + 1);
  const name = text.slice(folder.length);
  if (!/[*?]/.test(name)) return [text];
  const pattern = RE2JS.compile(RE2JS.quote(name).replaceAll("\\*", ".*").replaceAll("\\?", "."));
  const names = home.list(folder || ".").filter((one) => one[0] !== "." && pattern.matches(one));
  return names.length ? names.map((one) => folder + one) : [text];
}
