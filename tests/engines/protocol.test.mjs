// The TypeScript types describe the protocol. This holds every reply of the engine to a schema that
// is generated from them, in which a field that they lack is a fault.
import Ajv from "ajv";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createGenerator } from "ts-json-schema-generator";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { MAX_NESTING } from "../../web/src/engine/limits.ts";
import { readInput } from "../../web/src/input/read.ts";
import { deployment, many, node } from "../contract/past-limits.mjs";
import { newEngine } from "../support/engines.mjs";
import { filesUnder } from "../support/files.mjs";

const path = fromRoot("web/src/engine/{protocol,refusal}.ts");
const schema = createGenerator({ path, skipTypeCheck: true, jsDoc: "none" }).createSchema("*");
const ajv = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }).addSchema(
  schema,
  "protocol",
);
const engine = newEngine({ allowCode: true });
const answered = new Set();

function check(pointer, value) {
  const isValid = ajv.getSchema(`protocol#/definitions/${pointer}`);
  if (isValid(value)) return;
  // Of the alternatives of a union, the one that fails deepest is likely the one that was meant.
  const depth = ({ instancePath, keyword }) =>
    instancePath.split("/").length - (keyword === "additionalProperties" ? 0 : 2);
  const errors = isValid.errors.toSorted((a, b) => depth(b) - depth(a)).slice(0, 5);
  assert.fail(
    `${pointer}: ${JSON.stringify(errors, ["instancePath", "message", "additionalProperty", "params"])}`,
  );
}

const givenBy = (op) => `Operations/properties/${op}/properties/gives`;

/** The result, or nothing if the engine refuses. Either way, the reply is checked. */
async function ask(op, takes) {
  let result;
  try {
    result = await engine.request(op, takes);
  } catch (error) {
    const { name, ...fields } = error;
    if (name !== "RefusalError") throw error;
    return check("Refusal", { ...fields, message: error.message });
  }
  check(givenBy(op), result);
  answered.add(op);
  return result;
}

const scenariosIn = (files) =>
  files.map((file) => readInput([{ content: readFileSync(fromRoot(file)) }]).scenario);
const EXAMPLES = scenariosIn(
  filesUnder("examples", /\.yaml$/).filter((file) => file.split("/").length === 2),
);
const DUMPS = scenariosIn([
  ...filesUnder("web/src", /^sample\.yaml$/),
  ...filesUnder("tests/cases/explain", /\.yaml$/),
]);

test("a run's replies have the fields that the types give them", async () => {
  assert.ok(EXAMPLES.length > 10);
  const run = "example";
  for (const scenario of EXAMPLES) {
    assert.ok(await ask("report", { scenario, trace: true }), scenario.title);
    await ask("load", { run, scenario });
    const { frames } = await ask("advance", { run, frames: 1000, mostVerdicts: 2 });
    for (let frame = 0; frame < frames.length; frame += 3) {
      const { nodes, pods } = await ask("view", { run, frame });
      for (const { name } of nodes) await ask("nodeInfo", { run, frame, node: name });
      for (const { key } of pods) {
        for (const op of ["pod", "evidence"]) await ask(op, { run, frame, pod: key });
      }
      for (const op of ["records", "cut", "nodeGroups"]) await ask(op, { run, frame });
    }
    const end = { run, frame: frames.length - 1 };
    for (const op of ["events", "objects", "kinds", "gangSupport", "summary"]) await ask(op, end);
    const [object] = await ask("served", end);
    await ask("kindOf", { ...end, object });
    for (const op of ["update", "patched"])
      await ask(op, { object, type: "strategic", patch: { metadata: { labels: { a: "b" } } } });
    await ask("close", { run });
  }
  await ask("firstThrow", { code: "" });
});

test("so have the parts of a long trace", async () => {
  const cluster = [...many(200, (i) => node(`n${i}`)), deployment("web", 320)];
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster };
  await ask("tracedReport", { scenario, events: true });
  assert.ok((await ask("tracePart", {})).records.length > 0);
});

test("so have a large run's", async () => {
  for (const scenario of EXAMPLES) {
    await ask("largeLoad", { scenario, checkpointBytes: 1e6 });
    const { overview } = await ask("largeAdvance", { moves: 1000 });
    const move = Math.ceil(overview.move / 2);
    for (const op of ["largeOverview", "largeRecords"]) await ask(op, { move });
    const { pods } = await ask("largeSearch", { move, text: "", most: 3 });
    for (const { key } of pods) await ask("largeInspect", { move, kind: "Pod", key });
    await ask("largeInspect", { move, kind: "Node", key: overview.names[0] });
  }
});

test("and a diagnosis's", async () => {
  assert.ok(DUMPS.length > 5);
  const about = { case: "dump" };
  for (const scenario of [...DUMPS, ...EXAMPLES]) {
    const { waiting } = await ask("openCase", { ...about, scenario });
    for (const pod of waiting) await ask("diagnose", { ...about, pod });
    for (const pod of waiting.slice(0, 1)) {
      await ask("illustrate", { ...about, pod });
      await ask("capacity", { ...about, pod, limit: 3 });
      await ask("handOver", { ...about, pod });
    }
    const node = scenario.cluster?.find?.(({ kind }) => kind === "Node");
    await ask("drain", { ...about, nodes: [node?.metadata.name] });
    await ask("closeCase", about);
  }
});

test("and those on placed pods and on sizing", async () => {
  const about = { case: "sample" };
  const { scenario } = readInput([
    { content: readFileSync(fromRoot("web/src/apps/why/sample.yaml")) },
  ]);
  await ask("openCase", { ...about, scenario });
  const { metadata } = scenario.cluster.find(({ kind, spec }) => kind === "Pod" && spec.nodeName);
  const pod = `${metadata.namespace}/${metadata.name}`;
  assert.ok(await ask("reconstruct", { ...about, pod, illustrated: true }));
  assert.ok(await ask("leastNodes", { ...about, shape: "m5.xlarge", survive: "zone" }));
  assert.ok(await ask("spareNodes", about));
});

test("and a message's", async () => {
  const text = readFileSync(fromRoot("tests/diagnosis/pasted/describe-only.txt"), "utf8");
  assert.equal((await ask("decodeMessages", { text })).length, 1);
});

test("and an upgrade's", async () => {
  await ask("changes", {});
  await ask("carryGates", { featureGates: { GenericWorkload: true }, to: "1.33" });
  for (const scenario of EXAMPLES.slice(0, 8)) await ask("upgrade", { scenario, to: "1.33" });
});

const BAD_NODE = { apiVersion: "v1", kind: "Node", metadata: { name: "a" }, spec: { taints: 1 } };
const scenarioOf = (...cluster) => ({ apiVersion: "schedscope/v1", kind: "Scenario", cluster });

test("a refusal has its code, and a catalogue rewords it", async () => {
  assert.equal(await ask("report", { scenario: scenarioOf(BAD_NODE) }), undefined);
  await assert.rejects(engine.request("report", { scenario: scenarioOf(BAD_NODE) }), {
    messageCode: "About.Object",
    subject: "Node a",
  });

  const refusal = { messageCode: "Request.NoSuchOperation", messageOperands: { name: "x" } };
  await ask("catalogue", { sentences: { "Request.NoSuchOperation": "no existe {name}" } });
  await assert.rejects(engine.request("x", {}), { ...refusal, message: "no existe x" });
  await ask("catalogue", { sentences: {} });
  await assert.rejects(engine.request("x", {}), { message: 'there is no operation "x"' });
});

test("the reader's limit on nesting is the engine's", async () => {
  const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
  await assert.rejects(engine.request("capabilities", { deep: nested(MAX_NESTING * 3) }), {
    messageOperands: { count: String(MAX_NESTING) },
  });
});

test("a field that the types lack is noticed, and no operation goes unchecked", async () => {
  const capabilities = await ask("capabilities", {});
  assert.throws(() => check(givenBy("capabilities"), { ...capabilities, more: 1 }), /more/);
  assert.deepEqual(answered, new Set(Object.keys(schema.definitions.Operations.properties)));
});
