import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");

const linesOf = (file) =>
  read(file)
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));
const files = ["core/catalogue", "web/src"].flatMap((folder) => filesUnder(folder, /\.txt$/));
const lines = files.flatMap(linesOf);

const ENTRY = /^(?<code>[A-Z]\w+\.[A-Z]\w+)(?<form>\.one|\.other)? = (?<sentence>\S(.*\S)?)$/;
const entries = lines.flatMap((line) => ENTRY.exec(line)?.groups ?? []);

/** The operands that a code's sentences need. */
const needs = new Map(entries.map(({ code }) => [code, new Set()]));
for (const { code, form, sentence } of entries) {
  if (form) needs.get(code).add("count");
  for (const [, name] of sentence.matchAll(
    /\{(\w+)(:(quote|capital|and|or|clauses|sentences|then|cause))?\}/g,
  )) {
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
const usesInCore = filesUnder("core", /\.(cpp|h)$/).flatMap((file) => {
  const source = read(file).replace(/^\s*\/\/.*$/gm, "");
  const inFile = [...source.matchAll(/\.(?:with|set)\(\s*"(\w+)"/g)].map(([, name]) => name);
  return [...source.matchAll(/(\bis\()?"([A-Z]\w+\.[A-Z]\w+)"\)?/g)].map((match) => {
    const chained = chainedOperands(source.slice(match.index + match[0].length));
    return { file, code: match[2], makes: !match[1], given: chained.length > 0 ? chained : inFile };
  });
});

/** The keys of the `, { name, other: value }` that `text` starts with, if it spreads nothing. */
function literalOperands(text) {
  if (/^\s*\)/.test(text)) return [];
  if (!/^,\s*\{/.test(text)) return undefined;
  let [depth, outermost] = [0, ""];
  for (const [token] of text.matchAll(/"(\\.|[^"\\])*"|[^]/g)) {
    if (")]}".includes(token) && --depth === 0) break;
    if (depth === 1) outermost += token;
    if ("([{".includes(token)) depth++;
  }
  if (outermost.includes("...")) return undefined;
  return outermost.split(",").map((property) => /\w+/.exec(property)?.[0]);
}

/** The same for TypeScript. A code that is not in a call may be only compared, or in a table. */
const usesInWeb = filesUnder("web/src", /\.ts$/).flatMap((file) => {
  const source = read(file).replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  return [...source.matchAll(/(\b(?:reason|say)\(\s*)?"([A-Z]\w+\.[A-Z]\w+)"/g)].map((match) => {
    const rest = source.slice(match.index + match[0].length);
    const given = match[1] && literalOperands(rest);
    return { file, code: match[2], isCall: Boolean(match[1]), makes: Boolean(given), given };
  });
});

const uses = [...usesInCore, ...usesInWeb];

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

test("every code has a sentence, and every sentence is used", () => {
  assert.deepEqual(new Set(uses.map(({ code }) => code)), new Set(needs.keys()));
});

test("every reason gets the operands that its sentence names", () => {
  const missing = uses
    .filter(({ makes, code }) => makes && !code.startsWith("List."))
    .flatMap(({ file, code, given }) =>
      [...(needs.get(code) ?? [])]
        .filter((name) => !given.includes(name))
        .map((name) => `${file}: ${code} lacks ${name}`),
    );
  assert.deepEqual(missing, []);
});

test("a reason's sentence is in each program that makes it", () => {
  const importsOf = (file) =>
    [...read(file).matchAll(/^(?!import type).*from "(\..+)";$/gm)].map(([, path]) =>
      posix.join(posix.dirname(file), path),
    );
  const home = new Map(
    files.flatMap((file) => linesOf(file).map((line) => [ENTRY.exec(line)?.groups.code, file])),
  );
  const isImported = ({ file, code }) =>
    [file, "web/src/base/reason.ts", ...importsOf(file)]
      .flatMap(importsOf)
      .includes(home.get(code));
  const astray = [
    ...usesInCore.filter(({ code }) => home.get(code)?.startsWith("web/")),
    ...usesInWeb.filter((use) => use.isCall && !isImported(use)),
  ];
  assert.deepEqual(
    astray.map(({ file, code }) => `${file}: ${code}`),
    [],
  );
});
