// In a made-up language, every sentence of ours changes, and nothing else does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { diagnosisAsMarkdown } from "../../web/src/model/diagnosis/markdown.ts";
import { narrate } from "../../web/src/model/narration/narrate.ts";
import { node, pod } from "../contract/cordon.mjs";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const ENGLISH = JSON.parse(
  readFileSync(new URL(import.meta.resolve("schedscope/catalogue/en.json"))),
);

/** The language is English in ｗｉｄｅ letters, which Unicode's normalisation takes back. */
const widened = (pattern) =>
  pattern.replace(/\{\w+(:\w+)?\}|[a-z]/gi, (found) =>
    found.length > 1 ? found : String.fromCharCode(found.charCodeAt(0) + 0xfee0),
  );
const catalogue = Object.fromEntries(
  Object.entries(ENGLISH).map(([code, pattern]) => [code, widened(pattern)]),
);
/** Without case, since `{name:capital}` knows only a to z. */
const narrowed = (value) => JSON.parse(JSON.stringify(value).normalize("NFKC").toLowerCase());
const WIDE = /[ａ-ｚ]/;
const TWO_ENGLISH_WORDS = /(?<![\w./=-])[a-z]+ [a-z]+(?![\w/=-])/;

/** The paths of Kubernetes' own words, of the user's, and of commands and manifests. */
const NOT_OURS = [
  /^pods\.[^.]+\.(message|reported)$/,
  /^(events|metrics)\./,
  /\.(conditions|reasons|steps)\./,
  /^trace\.(attempt|enqueue|groupCycle)\.message$/,
  /^trace\.groupCycle\..*\.trials\.\d+\.message$/,
  /^podGroups\..+\.condition\.message$/,
  /^trace\.step\.note$/,
  /\.(command$|commands\.)/,
];

/** Each string with its path, in which a trace record's type stands for its index. */
function stringsIn(value, path = "", code = undefined) {
  if (typeof value === "string") return [{ path: path.slice(1), text: value, code }];
  return Object.entries(value ?? {})
    .filter(([key]) => !/(Operands|Data|^operands)$/.test(key))
    .flatMap(([key, inner]) =>
      stringsIn(inner, `${path}.${path === ".trace" ? inner.type : key}`, value[`${key}Code`]),
    );
}

/** These hold Kubernetes' message where it has one, and otherwise ours, with its code. */
const EITHER = /^trace\.(binding|refusal)\.message$/;

const isOurs = ({ path, code }) =>
  EITHER.test(path) ? code !== undefined : !NOT_OURS.some((pattern) => pattern.test(path));

/** What is still English in `texts`, apart from the words of others that `result` holds. */
function englishIn(texts, result) {
  const fields = stringsIn(result).filter((one) => !isOurs(one));
  // A diagnosis quotes a filter's message without its subject, and has no field for a gate's.
  const quoted = new Set(fields.map(({ text }) => text.replace(/^node\(s\) /, "")));
  quoted.add("waiting for scheduling gates");
  // A quota's refusal begins with the API server's message.
  for (const { type, messageOperands } of result.trace ?? [])
    if (type === "refusal" && messageOperands?.quota) quoted.add(messageOperands.message);
  const theirs = [...quoted]
    .filter((text) => text.includes(" "))
    .sort((a, b) => b.length - a.length);
  const ownPart = (text) =>
    theirs.reduce((rest, words) => rest.replaceAll(words.replace(/\.$/, ""), "|"), text);
  return [...new Set(texts)].filter((text) => TWO_ENGLISH_WORDS.test(ownPart(text)));
}

function assertTranslated(result, english) {
  assert.deepEqual(narrowed(result), narrowed(english));
  const strings = stringsIn(result);
  assert.deepEqual(
    strings.filter((one) => !isOurs(one) && WIDE.test(one.text)),
    [],
  );
  const ours = strings.filter(isOurs);

  assert.deepEqual(
    englishIn(
      ours.map(({ text }) => text),
      result,
    ),
    [],
  );
}

// The words of a scenario's own plugin are the user's.
const EXAMPLES = filesUnder("examples", /\.yaml$/).filter(
  (file) => file.split("/").length === 2 && !/^plugins:/m.test(read(file)),
);

test("a report and its narration are translated [slow]", async (t) => {
  assert.ok(EXAMPLES.length > 10);
  for (const file of EXAMPLES) {
    await t.test(file, async () => {
      const report = await runScenario(read(file), { catalogue });
      assertTranslated(report, await runScenario(read(file)));
      const told = report.trace.map((record) => narrate(record, catalogue));
      assert.match(told[0], WIDE);
      assert.deepEqual(englishIn(told, report), []);
    });
  }
});

test("a diagnosis and its text are translated", async () => {
  const dump = read("web/src/apps/why/sample.yaml");
  const diagnosis = await explain(dump, { catalogue });
  assertTranslated(diagnosis, await explain(dump));
  const lines = diagnosisAsMarkdown(diagnosis, catalogue)
    .replace(/```sh[^]*?```/g, "")
    .replaceAll("\\", "")
    .split("\n");
  assert.deepEqual(englishIn(lines, diagnosis), []);
});

test("the warnings of the reader and of the engine are translated", async () => {
  const nightly = { apiVersion: "batch/v1", kind: "CronJob", metadata: { name: "team" } };
  const text = `${JSON.stringify(node("a")).replace("{", '{"kind": "Node",')}\n---\n${JSON.stringify(nightly)}`;
  const report = await runScenario(text, { catalogue });
  assert.equal(report.warnings.length, 2);
  assertTranslated(report, await runScenario(text));
});

const BAD_INPUTS = {
  "no input": "",
  "a Map": [{ ...pod("web"), spec: new Map() }],
  "a bad quantity": JSON.stringify({ ...node("a"), status: { capacity: { cpu: "2x" } } }),
  "a step that deletes nothing": {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    steps: [{ delete: { kind: "Pod", name: "web" } }],
  },
  "an unknown release": { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes: "1.2" },
};

for (const [name, input] of Object.entries(BAD_INPUTS)) {
  test(`the error for ${name} is translated`, async () => {
    for (const call of [runScenario, explain]) {
      const error = await call(input, { catalogue }).catch((thrown) => thrown);
      await assert.rejects(call(input), {
        name: "InputError",
        message: error.message.normalize("NFKC"),
        code: error.code,
      });
      assert.match(error.reason, WIDE);
      assert.doesNotMatch(error.message.replace(/`.*?`/g, ""), TWO_ENGLISH_WORDS);
    }
  });
}

test("a fault that is found in a plugin's code is translated", async () => {
  const plugins = [{ name: "Mine", code: "const filter = 1;" }];
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", plugins };
  const error = await runScenario(scenario, { allowCode: true, catalogue }).catch(
    (thrown) => thrown,
  );
  assert.match(error.message.normalize("NFKC"), /filter must be a function/);
  assert.doesNotMatch(error.message, TWO_ENGLISH_WORDS);
});

test("English stands in for what a catalogue lacks, and the next call is English again", async () => {
  const only = { "Place.InText": "Zeile {line}, Spalte {column}" };
  const bad = BAD_INPUTS["a bad quantity"];
  await assert.rejects(runScenario(bad, { catalogue: only }), /Zeile 1, .* is not a quantity/);
  await assert.rejects(runScenario(bad), /line 1, .* is not a quantity/);
});

test("a catalogue that is not sentences by code is refused", async () => {
  for (const [bad, field] of [
    ["de", "catalogue"],
    [[], "catalogue"],
    [{ "List.And": 1 }, "catalogue.List.And"],
  ]) {
    await assert.rejects(runScenario([node("a")], { catalogue: bad }), {
      name: "InputError",
      place: { field },
    });
  }
});
