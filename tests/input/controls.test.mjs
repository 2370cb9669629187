// Reading `figure` and `controls`, and what a control writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { checked } from "../../web/src/input/controls/check.ts";
import { moved, textOf, workingControls } from "../../web/src/input/controls/controls.ts";
import { LONGEST_ORDINARY } from "../../web/src/input/documents.ts";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { readInput } from "../../web/src/input/read.ts";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { CLUSTER, CONTROLLED } from "../support/controls.mjs";

const read = (content) => checked(readInput([{ content }])).scenario;
const withControl = (fields) => `${CLUSTER}controls:\n  - {label: it, ${fields}}\n`;
const ofTrain = (path) => `bind: {kind: Pod, name: train, path: '${path}'}`;
const ofSmall = (path) => `bind: {kind: Node, name: small, path: '${path}'}`;
const REQUESTS = "spec.containers[0].resources.requests";
const CPU = ofTrain(`${REQUESTS}.cpu`);
const train = ({ steps }) => steps[0].apply.spec;
const requests = (scenario) => train(scenario).containers[0].resources.requests;

/** The control's start, and what `look` finds after it has moved. */
function move(fields, position, look) {
  const scenario = read(withControl(fields));
  const before = structuredClone(scenario);
  const [control] = workingControls(scenario);
  const changed = moved(scenario, control, position);
  assert.deepEqual(scenario, before);
  assert.equal(workingControls(changed)[0].position, position);
  return [textOf(control, control.position), look(changed)];
}

test("a slider starts at the scenario's amount, and writes in the unit of its step", () => {
  for (const [fields, position, look, expected] of [
    [
      `${CPU}, slider: {min: 0, max: 4, step: 0.1, unit: cpu}`,
      0.3,
      (one) => requests(one).cpu,
      ["1 cpu", 0.3],
    ],
    [
      `${CPU}, slider: {min: 250m, max: 4, step: 250m}`,
      1500,
      (one) => requests(one).cpu,
      ["1000m", "1500m"],
    ],
    [
      `${ofTrain(`${REQUESTS}.memory`)}, slider: {min: 0, max: 1Ti, step: 512Mi}`,
      512,
      (one) => requests(one).memory,
      ["2048Mi", "512Mi"],
    ],
    [
      "bind: 'steps[1].wait', slider: {min: 0s, max: 5m, step: 30s}",
      300,
      (one) => one.steps[1].wait,
      ["90s", "300s"],
    ],
    [
      "bind: 'steps[1].wait', slider: {min: 0.5m, max: 5m}",
      3.5,
      (one) => one.steps[1].wait,
      ["1.5m", "3.5m"],
    ],
    [
      `${ofSmall('metadata.labels["example.com/rack"]')}, slider: {min: 1, max: 3}`,
      2,
      (one) => one.cluster[0].metadata.labels,
      ["1", { "example.com/rack": "2" }],
    ],
  ])
    assert.deepEqual(move(fields, position, look), expected, fields);
});

test("a switch or a choice makes, replaces and removes fields and items", () => {
  const gpu = { key: "gpu", operator: "Exists" };
  for (const [fields, position, look, expected] of [
    [
      `${ofTrain("spec.tolerations[key=gpu]")}, switch: {whenOn: ${JSON.stringify(gpu)}}`,
      1,
      (one) => train(one).tolerations,
      ["off", [gpu]],
    ],
    [`${ofTrain(`${REQUESTS}.memory`)}, switch: {whenOn: 2Gi}`, 0, requests, ["on", { cpu: 1 }]],
    [
      `${ofTrain(REQUESTS)}, choice: [{label: none}, {label: some, value: {memory: 2Gi, cpu: 1}}]`,
      0,
      (one) => train(one).containers[0].resources,
      ["some", {}],
    ],
    [
      `${ofSmall("metadata.labels.__proto__")}, switch: {whenOn: x}`,
      1,
      (one) => Object.keys(one.cluster[0].metadata.labels),
      ["off", ["example.com/rack", "__proto__"]],
    ],
    [
      "bind: 'scheduler.profiles[0].plugins.score.enabled[name=NodeAffinity].weight', switch: {whenOn: 9}",
      1,
      (one) => one.scheduler.profiles[0].plugins.score.enabled,
      ["off", [{ name: "NodeAffinity", weight: 9 }]],
    ],
    [
      "bind: [{kind: Node, name: small, path: spec.unschedulable}, {kind: Node, name: large, step: 0, path: spec.unschedulable}], switch: {whenOn: true}",
      1,
      (one) => one.cluster.map(({ spec }) => spec?.unschedulable),
      ["off", [true, undefined, true]],
    ],
  ])
    assert.deepEqual(move(fields, position, look), expected, fields);
});

test("a bad control is refused with its cause and its place", () => {
  const range = "slider: {min: 1, max: 4}";
  for (const [fields, code, field] of [
    [CPU, "Control.OneType", ""],
    [range, "Written.MissingField", ".bind"],
    [`${CPU}, slidr: {}`, "Written.UnknownField", ".slidr"],
    [`${CPU}, switch: {on: 1}`, "Written.UnknownField", ".switch.true"],
    [`${CPU}, choice: [1]`, "Written.TooShort", ".choice"],
    [`${CPU}, choice: [1, {value: 2}]`, "Written.MissingField", ".choice[1].label"],
    [`${CPU}, choice: [1, "1"]`, "Control.SameValues", ".choice[1]"],
    [`${CPU}, choice: [2, 3]`, "Control.StartUnlisted", ".bind"],
    [`${CPU}, slider: {min: 1, max: 4GB}`, "Control.BadAmount", ".slider.max"],
    [`${CPU}, slider: {min: 1s, max: 4Gi}`, "Control.MixedUnits", ".slider"],
    [`${CPU}, slider: {min: 4, max: 1}`, "Control.EmptyRange", ".slider.max"],
    [`${CPU}, slider: {min: 1, max: 4, step: 0}`, "Control.BadStride", ".slider.step"],
    [`${CPU}, slider: {min: 2, max: 4}`, "Control.StartOutside", ".slider"],
    [`${CPU}, slider: {min: 0, max: 8, step: 2}`, "Control.StartOffSteps", ".slider"],
    [`${CPU}, choice: [${[...Array(51).keys()]}]`, "Written.TooLong", ".choice"],
    [`bind: [${Array(51).fill("seed")}], switch: {whenOn: 1}`, "Written.TooLong", ".bind"],
    ["bind: figure.layers, switch: {whenOn: 5}", "Written.NotAList", ".switch.whenOn"],
    [`${ofTrain("spec.priority")}, ${range}`, "Control.NoStart", ".bind"],
    [`${ofTrain("spec.priority")}, choice: [1, 2]`, "Control.StartAbsent", ".bind"],
    [`${ofTrain("spec.containers[0].image")}, ${range}`, "Control.StartNotAmount", ".bind"],
    [`${ofTrain(`${REQUESTS}.nvidia.com/gpu`)}, ${range}`, "Control.BadPath", ".bind.path"],
    [`${ofTrain("spec.containers.image")}, ${range}`, "Control.ThroughList", ".bind.path"],
    [`${ofTrain("spec[0]")}, ${range}`, "Control.NotAList", ".bind.path"],
    [`${ofTrain("metadata.name.first")}, ${range}`, "Control.ThroughValue", ".bind.path"],
    [`bind: spec.replicas, ${range}`, "Control.NoSuchSetting", ".bind"],
    [`bind: {kind: Pod, name: trian, path: spec}, ${range}`, "Control.NoObject", ".bind"],
    [
      `bind: {kind: Pod, name: train, step: 2, path: spec}, ${range}`,
      "Control.NoObjectInStep",
      ".bind.step",
    ],
    [
      `bind: [{kind: Node, name: small, path: status.allocatable.cpu}, {kind: Node, name: medium, path: status.allocatable.cpu}], ${range}`,
      "Control.Disagree",
      ".bind[1]",
    ],
    [`${ofTrain("metadata.name")}, choice: [train, test]`, "Control.DoesNotStay", ".choice[1]"],
    [
      `${ofSmall("spec.taints[key=gpu]")}, switch: {whenOn: {key: tpu}}`,
      "Control.DoesNotStay",
      ".switch.whenOn",
    ],
    [
      `${ofTrain("spec.toleration")}, switch: {whenOn: [{key: gpu}]}`,
      "Control.NotKept",
      ".switch.whenOn[0]",
    ],
    [
      `${ofTrain("spec.initContainers")}, switch: {whenOn: [{name: a, image: a, args: [hunter2]}]}`,
      "Control.NotKept",
      ".switch.whenOn[0].args[0]",
    ],
  ]) {
    assert.throws(
      () => read(withControl(fields)),
      ({ place, ...error }) => {
        assert.deepEqual([error.code, place.field], [code, `controls[0]${field}`], fields);
        return place.line === CLUSTER.split("\n").length + 1;
      },
    );
  }
  assert.throws(() => read(`${CLUSTER}figure: {layers: [skew]}`), /no layer "skew"; use resources/);
  assert.throws(() => read(`${CLUSTER}controls: {label: it}`), { code: "Written.NotAList" });
  const many = Array(21).fill("{label: it, bind: seed, switch: {whenOn: 1}}");
  assert.throws(() => read(`${CLUSTER}controls: [${many}]`), /more than 20 items/);
});

test("schedscope run refuses a bad control, and warns of a value that the engine refuses", () => {
  const bad = schedscope(["run", "-"], { input: CONTROLLED.replace("max: 10", "max: ten") });
  assert.equal(bad.status, 2);
  assert.match(bad.stderr, /controls\[0\]\.slider\.max: this must be a number/);
  const { status, stderr } = schedscope(["run", "-"], { input: CONTROLLED });
  assert.equal(status, 0);
  assert.equal(stderr.match(/^warning:/gm).length, 1);
  assert.match(
    stderr,
    /controls\[0\]\.slider: train requests cannot be -1 cpu: Pod default\/train/,
  );
});

test("a lesson's control must fit one of its parts", () => {
  const text = readFileSync(fromRoot("tests/lessons/fixtures/lesson-1.yaml"), "utf8");
  const lesson = (name) =>
    new LessonFile(
      text.replace(
        /^scenario:\n/m,
        `$&  controls: [{label: it, bind: {kind: Pod, name: ${name}, path: spec.priority}, switch: {whenOn: 1}}]\n`,
      ),
    );
  assert.equal(lesson("web").exercises[0].start.controls.length, 1);
  assert.throws(
    () => lesson("wbe"),
    /scenario\.controls\[0\]\.bind: the scenario has no Pod "wbe"/,
  );
});

test("a lesson's compared run has its figure checked", () => {
  const text = readFileSync(fromRoot("tests/lessons/fixtures/lesson-1.yaml"), "utf8");
  assert.throws(
    () => new LessonFile(text.replace("with: {", "with: {figure: {layers: 5}, ")),
    /compare\.with\.figure\.layers: this must be a list/,
  );
});

test("a slider ends at its last whole step", () => {
  const scenario = read(withControl(`${CPU}, slider: {min: 1, max: 8, step: 2}`));
  assert.equal(workingControls(scenario)[0].max, 7);
});

test("every reader says that a field is not kept", () => {
  const text = withControl(
    "bind: {kind: Node, name: medium, path: metadata.annotations.a}, choice: [one, two]",
  ).replace("{name: medium}", "{name: medium, annotations: {a: one}}");
  const code = "Control.NotKept";
  assert.throws(() => read(text), { code });
  for (const content of [text, `${text}#${" ".repeat(LONGEST_ORDINARY)}`])
    assert.throws(() => readKeptFields([{ content }]), { code });
});

test("a report warns of a figure's pod that the run never has", async () => {
  const deleted = `${CLUSTER}  - delete: {kind: Pod, name: train}\n  - wait: 1m\n`;
  for (const trace of [true, false]) {
    const warnings = async (pod) =>
      (await runScenario(`${deleted}figure: {pod: ${pod}}`, { trace })).warnings;
    assert.deepEqual(await warnings("train"), []);
    assert.match((await warnings("trian")).join(), /^figure\.pod is "trian", but no pod/);
  }
});
