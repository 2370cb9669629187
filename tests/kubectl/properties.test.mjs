// Seeded random command lines. A failure's message holds the line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { shellWord } from "../../web/src/base/escape.ts";
import { evaluate } from "../../web/src/model/kubectl/jsonpath/evaluate.ts";
import { JsonPathError, parseTemplate } from "../../web/src/model/kubectl/jsonpath/parse.ts";
import { expandToArguments } from "../../web/src/model/kubectl/shell/expand.ts";
import { Home } from "../../web/src/model/kubectl/shell/home.ts";
import { Shell } from "../../web/src/model/kubectl/shell/shell.ts";
import { complete } from "../../web/src/model/kubectl/shell/complete.ts";
import { Failure } from "../../web/src/model/kubectl/failure.ts";
import { labelSelector, selectorText } from "../../web/src/model/kubectl/selectors.ts";
import { parseScript } from "../../web/src/model/kubectl/shell/syntax.ts";
import { Random } from "../oracle/generate/random.mjs";
import { openSession } from "./session.mjs";
import { read, SESSIONS } from "./sessions.mjs";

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
  const variables = Object.entries(VARIABLES).map(([name, value]) => `${name}="${value}"`);
  const script = [
    "set -f",
    ...variables,
    `k() { printf '%s\\0' "$@"; printf '\\1'; }`,
    ...lines,
  ].join("\n");
  const calls = String(execFileSync("sh", { input: script })).split("\x01");
  return calls.slice(0, -1).map((call) => call.split("\0").slice(0, -1));
}

const VARIABLES = { e: "", s: " a  b ", x: "x" };
const FAULT =
  /undefined|NaN|\[object |is not (a function|iterable)|Cannot (read|set|convert|use)|call stack|Invalid (array|string) length|own rules/;

async function wordsHere(line) {
  const scope = { home: new Home(), variable: (name) => VARIABLES[name] ?? "" };
  const words = parseScript(line)[0].stages[0].words.slice(1);
  return (await Promise.all(words.map((word) => expandToArguments(word, scope)))).flat();
}

test("any quoted word reads back as itself, here and in sh", async () => {
  const random = new Random("quoting");
  const lists = Array.from({ length: 500 * ROUNDS }, () =>
    random.times(1, 4, () => jumble(random, MARKS, 6)),
  );
  const lines = lists.map((words) => `k ${words.map(shellWord).join(" ")}`);
  assert.deepEqual(await Promise.all(lines.map(wordsHere)), lists);
  assert.deepEqual(wordsInSh(lines), lists);
});

test("any mix of quotes, escapes and variables is read as sh reads it", async () => {
  const random = new Random("words");
  const plain = [..."ab#=-,é!*"];
  const parts = [
    () => random.pick(plain),
    () => random.pick(["${e}", "${s}", "${x}", '"$s"', '"$e"', '"a$x.$"']),
    () => `\\${random.pick([..."'\"\\ $`;#n\n"])}`,
    () => `'${jumble(random, [...plain, ...'"\\ $\n;'], 4)}'`,
    () => `"${jumble(random, [...plain, ..."' ;\n", "\\$", "\\\\", '\\"', "\\n", "\\\n"], 4)}"`,
  ];
  const word = () => `w${random.times(0, 5, () => random.pick(parts)()).join("")}`;
  const lines = Array.from(
    { length: 500 * ROUNDS },
    () => `k ${random.times(1, 3, word).join(" ")}`,
  );
  assert.deepEqual(await Promise.all(lines.map(wordsHere)), wordsInSh(lines));
});

test("any text is parsed, or refused with a message of the parser's own", () => {
  const random = new Random("syntax");
  for (let round = 0; round < 3000 * ROUNDS; round++) {
    const text = jumble(random, [...MARKS, "\r", "k", "&&"], 12);
    try {
      const stages = parseScript(text).flatMap((pipeline) => pipeline.stages);
      assert.ok(stages.every(({ words, redirections }) => words.length + redirections.length > 0));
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
  const lines = SESSIONS.flatMap(({ name }) => read(`sessions/${name}.txt`).split("\n")).filter(
    (line) => /^(kubectl|k) [^|;&<>`]*$/.test(line) && !line.includes("$("),
  );
  const commands = await Promise.all(lines.map(wordsHere));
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

  for (let session = 0; session < 6 * ROUNDS; session++) {
    const { run, store, cluster, home } = await openSession(read("cluster.yaml"), {
      controllers: [],
    });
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
        home,
      );
      assert.ok(
        candidates.every((candidate) => candidate.startsWith(typed)),
        line,
      );
    }
  }
});

test("any script ends, and never shows a fault of the program", async () => {
  const random = new Random("scripts");
  const typed = read("sessions/shell.txt")
    .split(/[\n;|]/)
    .map((command) => command.trim().split(" "))
    .filter((words) => !/\b(k|kubectl|kgp)\b/.test(words.join(" ")));
  const odd = [
    ...[
      "sh f",
      ". f",
      "echo sh f > f",
      "cat f f >> f",
      "alias a='a;a' b=a",
      "a",
      "x=$x$x$x",
      "/",
      ".",
      "..",
    ],
    ...[
      "''",
      "-0",
      "-n",
      "__proto__",
      "constructor",
      "'(a*)*b'",
      "'['",
      "'s//&&/g'",
      "{1..999}",
      "*",
      "$(",
      ")",
    ],
  ];
  const words = [...typed.flat(), ...odd];
  const command = () => {
    const [name, ...rest] = random.pick(typed);
    const garbled = rest.map((word) => (random.int(0, 3) ? word : random.pick(words)));
    return random.int(0, 5) ? [name, ...garbled].join(" ") : random.pick(odd);
  };
  let succeeded = 0;
  for (let session = 0; session < 20 * ROUNDS; session++) {
    const shell = new Shell({ home: new Home() });
    await shell.run("echo 'a: 1 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' | tee f pod.yaml");
    for (let round = 0; round < 50; round++) {
      const joined = () => `${command()} ${random.pick(["|", "|", ";", "&&", "||"])} `;
      const line = random.times(0, 2, joined).join("") + command();
      const { outputs, failed } = await shell.run(line);
      assert.doesNotMatch(outputs.map(({ text }) => text).join("\n"), FAULT, line);
      if (!failed) succeeded++;
    }
  }
  assert.ok(succeeded > 100);
});

test("any JSONPath finds parts of the object, or is refused in kubectl's words", () => {
  const random = new Random("jsonpath");
  const object = {
    a: [{ a: 1, b: "x" }, { a: [null, [true]], b: {} }, []],
    b: { a: "x", "a.b": 0 },
  };
  const moves = [
    ...[
      ".a",
      ".a",
      ".b",
      "..",
      "..a",
      ".*",
      "[*]",
      "[0]",
      "[-1]",
      "[1:]",
      "[::2]",
      "[9]",
      "[*,*,*,*]",
      "['a','b']",
    ],
    ...[
      "[?(@.a)]",
      "[?(@.b==@.b)]",
      "[?(@.a>@.a)]",
      ".a\\.b",
      ".constructor",
      ".__proto__",
      ".length",
      "@",
      "$",
    ],
  ];
  const marks = [...moves, ..."{}[]()?'\"\\,:-=<! \n.é😀", "range ", "end", "1e9", "[?("];
  const parts = new Set();
  JSON.stringify(object, (_, value) => (parts.add(value), value));
  let found = 0;
  for (let round = 0; round < 3000 * ROUNDS; round++) {
    const isTidy = round % 2;
    const action = () =>
      random.pick(["{", "{", "{range "]) +
      jumble(random, isTidy ? moves : marks, 5) +
      random.pick(["}", "}", "}{end}"]);
    const template = random.times(1, 3, action).join("");
    try {
      const values = evaluate(parseTemplate(template), object, 20_000).flat();
      if (isTidy)
        assert.ok(
          values.every((value) => parts.has(value)),
          template,
        );
      found += values.length;
    } catch (error) {
      assert.ok(error instanceof JsonPathError, `${template}: ${error}`);
    }
  }
  assert.ok(found > 300);
  // The second finds few enough, but they would be too long to print.
  for (const doublings of [60, 11]) {
    const template = parseTemplate(`{${"['','']".repeat(doublings)}}`);
    assert.throws(() => evaluate(template, object, 20_000), /too many values/);
  }
});
