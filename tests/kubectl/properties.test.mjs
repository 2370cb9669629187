// Seeded random command lines. A failure's message holds the line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shellWord } from "../../web/src/base/escape.ts";
import { complete } from "../../web/src/model/kubectl/complete.ts";
import { Failure } from "../../web/src/model/kubectl/failure.ts";
import { labelSelector, selectorText } from "../../web/src/model/kubectl/selectors.ts";
import { parseScript } from "../../web/src/model/kubectl/syntax.ts";
import { Random } from "../oracle/generate/random.mjs";
import { openSession } from "./session.mjs";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const ROUNDS = Number(process.env.SCHEDSCOPE_ROUNDS ?? 1);
const MARKS = [
  ..."'\"\\ \t\n#$`;&|<>(){}[]*?~!=-,é😀\u00a0\u2028",
  "a",
  "EOF",
  "<<",
  "$(x)",
  "\\\n",
];
const jumble = (random, parts, most) => random.times(0, most, () => random.pick(parts)).join("");

/** The arguments of each line, as sh reads them. */
function wordsInSh(lines) {
  const script = ["set -f", `k() { printf '%s\\0' "$@"; printf '\\1'; }`, ...lines].join("\n");
  const calls = String(execFileSync("sh", { input: script })).split("\x01");
  return calls.slice(0, -1).map((call) => call.split("\0").slice(0, -1));
}

const wordsHere = (line) => parseScript(line)[0].stages[0].words.slice(1);

test("any quoted word reads back as itself, here and in sh", () => {
  const random = new Random("quoting");
  const lists = Array.from({ length: 500 * ROUNDS }, () =>
    random.times(1, 4, () => jumble(random, MARKS, 6)),
  );
  const lines = lists.map((words) => `k ${words.map(shellWord).join(" ")}`);
  assert.deepEqual(lines.map(wordsHere), lists);
  assert.deepEqual(wordsInSh(lines), lists);
});

test("any mix of quotes and escapes is read as sh reads it", () => {
  const random = new Random("words");
  const plain = [..."ab#=-,é!*"];
  const parts = [
    () => random.pick(plain),
    () => `\\${random.pick([..."'\"\\ $`;#n\n"])}`,
    () => `'${jumble(random, [...plain, ...'"\\ $\n;'], 4)}'`,
    () => `"${jumble(random, [...plain, ..."' ;\n", "\\$", "\\\\", '\\"', "\\n", "\\\n"], 4)}"`,
  ];
  const word = () => `w${random.times(0, 5, () => random.pick(parts)()).join("")}`;
  const lines = Array.from(
    { length: 500 * ROUNDS },
    () => `k ${random.times(1, 3, word).join(" ")}`,
  );
  assert.deepEqual(lines.map(wordsHere), wordsInSh(lines));
});

test("any text is parsed, or refused with a message of the parser's own", () => {
  const random = new Random("syntax");
  for (let round = 0; round < 3000 * ROUNDS; round++) {
    const text = jumble(random, [...MARKS, "\r", "k", "&&"], 12);
    try {
      const stages = parseScript(text).flatMap((pipeline) => pipeline.stages);
      assert.ok(stages.every(({ words }) => words.length > 0));
    } catch (error) {
      assert.ok(error instanceof Failure, `${JSON.stringify(text)}: ${error}`);
    }
  }
});

test("a selector's text selects what the selector does", () => {
  const random = new Random("selectors");
  const [keys, values] = [
    ["a", "in", "x.io/b", "constructor"],
    ["1", "notin", "x-y", ""],
  ];
  for (let round = 0; round < 500 * ROUNDS; round++) {
    const labels = new Map(random.some(keys, 0, 3).map((key) => [key, random.pick(values)]));
    const matchExpressions = random.times(1, 3, () => ({
      key: random.pick(keys),
      operator: random.pick(["In", "NotIn", "Exists", "DoesNotExist"]),
      values: random.some(values, 1, 3),
    }));
    const expected = matchExpressions.every(({ key, operator, values }) => {
      const found = operator.endsWith("In") ? values.includes(labels.get(key)) : labels.has(key);
      return found !== operator.includes("Not");
    });
    const text = selectorText({ matchExpressions });
    const object = { metadata: { labels: Object.fromEntries(labels) } };
    assert.equal(labelSelector(text)(object), expected, text);
  }
});

test("a garbled command never shows a fault of the program, and if refused changes nothing", async () => {
  const random = new Random("commands");
  const lines = read("commands.txt")
    .split("\n")
    .filter((line) => /^kubectl [^|;&<]*$/.test(line));
  const commands = lines.map((line) => wordsHere(line));
  const odd = [
    "",
    "-",
    "--",
    "=",
    "/",
    ",",
    "-1",
    "1e99",
    "__proto__",
    "constructor",
    "null",
    "{}",
    "[]",
    "é",
  ];
  const words = [...commands.flat(), ...odd];
  const garble = (word) =>
    random.weighted([
      [12, () => [word]],
      [1, () => []],
      [2, () => [random.pick(words), word]],
      [1, () => [word.slice(0, random.int(0, word.length))]],
      [3, () => [word.replace(random.pick(word.match(/\w+/g) ?? [word]), random.pick(odd))]],
    ])();
  const FAULT =
    /undefined|NaN|\[object |is not (a function|iterable)|Cannot (read|set|convert|use)|call stack|own rules/;

  for (let session = 0; session < 6 * ROUNDS; session++) {
    const { run, store, cluster } = await openSession(read("cluster.yaml"), { controllers: [] });
    for (let round = 0; round < 50; round++) {
      const [verb, ...rest] = random.pick(commands);
      const line = ["kubectl", verb ?? "", ...rest.flatMap(garble)].map(shellWord).join(" ");
      const before = store.run.beats.length;
      const { failed, printed, notes } = await run(line);
      assert.doesNotMatch(printed + notes, FAULT, line);
      // With several targets, some may be done before one is refused; each of those gets a line.
      if (failed && !printed.includes("\n")) assert.equal(store.run.beats.length, before, line);
      const { typed, candidates } = await complete(
        line.slice(0, random.int(0, line.length)),
        cluster,
      );
      assert.ok(
        candidates.every((candidate) => candidate.startsWith(typed)),
        line,
      );
    }
  }
});
