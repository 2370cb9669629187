import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");

const lines = filesUnder("core/catalogue", /\.txt$/)
  .flatMap((file) => read(file).split("\n"))
  .filter((line) => line !== "" && !line.startsWith("#"));

const ENTRY = /^(?<code>[A-Z]\w+\.[A-Z]\w+)(?<form>\.one|\.other)? = (?<sentence>\S(.*\S)?)$/;
const entries = lines.flatMap((line) => ENTRY.exec(line)?.groups ?? []);

/** The operands that a code's sentences need. */
const needs = new Map(entries.map(({ code }) => [code, new Set()]));
for (const { code, form, sentence } of entries) {
  if (form) needs.get(code).add("count");
  for (const [, name] of sentence.matchAll(/\{(\w+)(:(quote|and|or|clauses|sentences))?\}/g)) {
    needs.get(code).add(name);
  }
}

/** The names in the chain of `.with("name", ...)` that `text` starts with. */
function chainedOperands(text) {
  const start = /^\s*\.with\(\s*"(\w+)"/.exec(text);
  if (!start) return [];
  let depth = 1;
  const rest = text.slice(start[0].length);
  for (const token of rest.matchAll(/"(\\.|[^"\\])*"|'(\\.|[^'\\])'|[()]/g)) {
    depth += { "(": 1, ")": -1 }[token[0]] ?? 0;
    if (depth === 0) return [start[1], ...chainedOperands(rest.slice(token.index + 1))];
  }
  return [start[1]];
}

/** Each place that names a code. Where no chain follows it, the whole file may add operands. */
const uses = filesUnder("core", /\.(cpp|h)$/).flatMap((file) => {
  const source = read(file).replace(/^\s*\/\/.*$/gm, "");
  const inFile = [...source.matchAll(/\.with\(\s*"(\w+)"/g)].map(([, name]) => name);
  return [...source.matchAll(/(\bis\()?"([A-Z]\w+\.[A-Z]\w+)"\)?/g)].map((match) => {
    const chained = chainedOperands(source.slice(match.index + match[0].length));
    return { file, code: match[2], makes: !match[1], given: chained.length > 0 ? chained : inFile };
  });
});

test("every line of the catalogue is a code and a sentence, and no code comes twice", () => {
  assert.deepEqual(
    lines.filter((line) => !ENTRY.test(line)),
    [],
  );
  const keys = entries.map(({ code, form }) => code + (form ?? ""));
  assert.deepEqual(
    keys.filter((key, at) => keys.indexOf(key) !== at),
    [],
  );
  const other = { ".one": ".other", ".other": ".one" };
  assert.deepEqual(
    entries.filter(({ code, form }) => form && !keys.includes(code + other[form])),
    [],
  );
});

test("every code in the core has a sentence, and every sentence is used", () => {
  assert.deepEqual(new Set(uses.map(({ code }) => code)), new Set(needs.keys()));
});

test("every reason gets the operands that its sentence names", () => {
  const missing = uses
    .filter(({ makes }) => makes)
    .flatMap(({ file, code, given }) =>
      [...(needs.get(code) ?? [])]
        .filter((name) => !given.includes(name))
        .map((name) => `${file}: ${code} lacks ${name}`),
    );
  assert.deepEqual(missing, []);
});
