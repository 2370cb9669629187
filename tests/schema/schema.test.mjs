import Ajv from "ajv";
import { CORE_SCHEMA, load, mergeTag } from "js-yaml";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { LAYERS } from "../../web/src/engine/scenario.ts";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { newEngine } from "../support/engines.mjs";

const read = (...path) => readFileSync(fromRoot(...path), "utf8");
const yaml = (text) => load(text, { schema: CORE_SCHEMA.withTags(mergeTag) });
const filesIn = (folder, suffix, recursive = false) =>
  readdirSync(fromRoot(folder), { recursive })
    .filter((name) => name.endsWith(suffix))
    .map((name) => `${folder}/${name}`);

const SCENARIO = JSON.parse(read("dist/schema/scenario.json"));
const ajv = new Ajv({ strictTypes: false });
const isScenario = ajv.compile(SCENARIO);
const isLesson = ajv.compile(JSON.parse(read("dist/schema/lesson.json")));

function accepts(validate, files, parse) {
  assert.ok(files.length > 0);
  for (const file of files) {
    assert.ok(validate(parse(read(file))), `${file}: ${ajv.errorsText(validate.errors)}`);
  }
}

test("the schemas accept every example, lesson and recording", () => {
  accepts(
    isScenario,
    [...filesIn("examples", ".yaml"), "tests/sharing/fixtures/scenario-1.yaml"],
    yaml,
  );
  accepts(
    isLesson,
    [...filesIn("examples/lessons", ".yaml"), "tests/lessons/fixtures/lesson-1.yaml"],
    yaml,
  );
  accepts(
    isScenario,
    filesIn("tests/recordings", ".json", true),
    (text) => JSON.parse(text).scenario,
  );
});

test("the schemas of a course and a hand-in accept their fixtures, and no other kind", () => {
  const course = yaml(read("tests/teaching/fixtures/course-1.yaml").split("---\n")[0]);
  const handIn = JSON.parse(read("tests/teaching/fixtures/hand-in-1.json"));
  const verdicts = (name) => {
    const validate = ajv.compile(JSON.parse(read(`dist/schema/${name}.json`)));
    return [validate(course), validate(handIn)];
  };
  assert.deepEqual(verdicts("course"), [true, false]);
  assert.deepEqual(verdicts("hand-in"), [false, true]);
});

test("what the scenario's schema rejects, the engine refuses too", async () => {
  const mistakes = [
    "titel: x",
    'kubernetes: "1.20"',
    "featureGates: {MemoryQoS: sometimes}",
    "controllers: [kublet]",
    "seed: one",
    "clusterWait: 5",
    "cluster: [{metadata: {name: a}}]",
    "scheduler: {profile: []}",
    "scheduler: {percentageOfNodesToScore: 101}",
    "scheduler: {profiles: [{plugins: {scores: {}}}]}",
    "plugins: [{name: P, filter: {status: No}}]",
    "plugins: [{name: P, events: [{actions: [Add]}]}]",
    "steps: [{wiat: 1s}]",
    "steps: [{wait: 1 minute}]",
    "steps: [{moves: 1}]",
    "steps: [{apply: [], refused: 403}]",
    "steps: [{wait: 1s, moves: -1}]",
    "steps: [{drain: {node: a}, evict: {name: b}}]",
    "steps: [{patch: {kind: Node, name: a}}]",
    "steps: [{fault: {type: Fire}}]",
    "steps: [{expect: {pod: a}}]",
    "steps: [{expect: {pod: a, selector: {}, count: 1}}]",
    "steps: [{expect: [{queue: Asleep}]}]",
    "steps: [{expect: {count: {least: 1}}}]",
    "steps: [{expect: {selector: {app: web}, count: 1}}]",
    "figure: {layers: [skew]}",
    "controls: [{label: a, bind: seed}]",
    "controls: [{label: a, bind: seed, switch: {whenOn: 2}, choice: [1, 2]}]",
    "controls: [{label: a, bind: seed, switch: {on: 2}}]",
    "controls: [{label: a, bind: {kind: Pod, path: spec}, switch: {whenOn: 2}}]",
  ];
  for (const mistake of mistakes) {
    const text = `apiVersion: schedscope/v1\nkind: Scenario\n${mistake}`;
    assert.equal(isScenario(yaml(text)), false, mistake);
    await assert.rejects(runScenario(text), { name: "InputError" }, mistake);
  }
});

test("what the lesson's schema rejects, the page refuses too", () => {
  const text = read("tests/lessons/fixtures/lesson-1.yaml");
  const mistakes = [
    ["title: Which twin?", "titel: Which twin?"],
    ["  - fix:\n", "  - fixx:\n"],
    ["      question: Where will web go?\n", ""],
    ["drain: true", "drain: 1"],
    ["at: always", "at: -1"],
    ["[New, Old]", "[New, Old, Older]"],
  ];
  for (const [right, wrong] of mistakes) {
    assert.equal(isLesson(yaml(text.replace(right, wrong))), false, right);
    assert.throws(() => new LessonFile(text.replace(right, wrong)), { name: "InputError" }, right);
  }
});

function* schemasIn(value) {
  if (typeof value !== "object" || value === null) return;
  yield value;
  for (const inner of Object.values(value)) yield* schemasIn(inner);
}

const asSet = (words) => words.toSorted().join(" ");
const closed = [...schemasIn(SCENARIO)].filter((one) => one.additionalProperties === false);
const enums = [...schemasIn(SCENARIO)].flatMap((one) => (one.enum ? [asSet(one.enum)] : []));

/** The words in the string literals that each call of `method` is given. */
function listsIn(files, method) {
  const call = new RegExp(`\\.${method}\\(\\s*\\{?((?:\\s*"[^"]*",?)+)`, "g");
  return files.flatMap((file) =>
    [...read(file).matchAll(call)].map(([, literals]) => asSet(literals.match(/[\w./-]+/g))),
  );
}

test("the scenario's schema has the fields and choices that are read", async () => {
  const own = filesIn("core/sim", ".cpp");
  const borrowed = [
    ...["core/release", "core/autoscaler"].flatMap((folder) => filesIn(folder, ".cpp")),
    ...["selectors", "node_groups"].map((name) => `core/manifest/${name}.cpp`),
  ];
  const { releases, controllers } = await newEngine().request("capabilities", {});
  const points = [...read("core/framework/plugin.h").matchAll(/PointNames\{([^}]*)\}/g)].flatMap(
    ([, names]) => names.match(/\w+/g),
  );
  const inSchema = closed.map(({ properties }) => asSet(Object.keys(properties)));
  const inCore = [...listsIn([...own, ...borrowed], "only"), asSet(["multiPoint", ...points])];
  const missing = (wanted, present) => wanted.filter((one) => !present.includes(one));

  // The core leaves `figure` and `controls` to the reader.
  const inReader = listsIn(filesIn("web/src/input/controls", ".ts"), "only");
  assert.deepEqual(missing(inSchema, [...inCore, ...inReader]), []);
  assert.deepEqual(missing(inReader, inSchema), []);
  assert.ok(listsIn(own, "only").length > 10);
  assert.deepEqual(missing(listsIn(own, "only"), inSchema), []);
  // The exception is what a plugin's code says of itself, which nobody writes in a scenario.
  assert.deepEqual(missing(listsIn(own, "choice"), enums), ["filter permit score"]);
  const names = releases.flatMap(({ name }) => [name, name]);
  assert.deepEqual(missing([controllers, names, LAYERS].map(asSet), enums), []);
});

test("every field has a description for the editor", () => {
  const lesson = [...schemasIn(JSON.parse(read("dist/schema/lesson.json")))];
  const fields = lesson
    .filter((one) => one.additionalProperties === false)
    .flatMap(({ properties }) => Object.entries(properties));
  assert.ok(fields.length > 150);
  assert.deepEqual(
    fields.filter(([, { description }]) => !description).map(([name]) => name),
    [],
  );
});
