// The embed's engines are packed, and have no SIMD, fast paths or checkpoints. The lean one lacks
// refusals and what few figures use, and must stop where it would need them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { unpackEngine } from "../../web/src/apps/embed/packing/unpack.ts";
import { EngineClient } from "../../web/src/engine/client.ts";
import { WORKLOADS } from "../bench/workloads.mjs";
import { onLane } from "../oracle/recording.mjs";
import { example } from "../support/store.mjs";

const file = (build, name) => readFileSync(fromRoot("build/engines", build, name));

/** Gives a function that starts an engine of that build. */
async function starter(build, bytes) {
  const glue = await import(pathToFileURL(fromRoot("build/engines", build, "engine.mjs")));
  const code = new WebAssembly.Module(bytes);
  const instantiateWasm = (imports, receive) => receive(new WebAssembly.Instance(code, imports));
  return async () => {
    const { Engine } = await glue.default({ instantiateWasm });
    return new EngineClient(new Engine(), build === "lean");
  };
}

const library = await (await starter("library", file("library", "engine.wasm")))();
const full = await (await starter("embed", unpackEngine(file("embed", "engine.wasm.bin"))))();
const startLean = await starter("lean", unpackEngine(file("lean", "engine.wasm.bin")));
let lean = await startLean();

const RARE_PARTS = new RegExp(
  [
    "volume|claim|storageclass|csi|device|resourceslice|hostPort",
    '"kind":"(Job|DaemonSet|PodGroup|Workload|NodeGroup)"|schedulingGroup',
    '"kind":"(ResourceQuota|LimitRange|RuntimeClass|CustomResourceDefinition)"',
    'ready-after|featureGates|defaultingType|"code":|"summary":',
  ].join("|"),
  "i",
);

function answer(engine, op, takes) {
  try {
    return engine.request(op, takes);
  } catch (error) {
    if (error.name !== "RefusalError") throw error;
    return { refused: error.message, path: error.path };
  }
}

const isOrdinary = ({ refused, warnings = [], trace = [] }) =>
  !refused && warnings.length === 0 && !trace.some(({ type }) => type === "refusal");

/** Asks as a figure does: the lean engine, and the full one if that stops. */
async function agreed(op, takes, about) {
  const expected = answer(library, op, takes);
  try {
    assert.deepEqual(answer(lean, op, takes), expected, about);
    return { ...expected, engine: "lean" };
  } catch (error) {
    if (error.name !== "FullEngineNeeded") throw error;
    lean = await startLean();
    if (isOrdinary(expected))
      assert.match(JSON.stringify(takes), RARE_PARTS, `${about} needs the full engine`);
    assert.deepEqual(answer(full, op, takes), expected, about);
    return { ...expected, engine: "full" };
  }
}

test("a packed engine unpacks to the one that was built, and a cut one is refused", () => {
  for (const build of ["embed", "lean"]) {
    const packed = file(build, "engine.wasm.bin");
    assert.ok(file(build, "engine.wasm").equals(unpackEngine(packed)));
    for (const length of [0, 1000]) {
      assert.throws(() => unpackEngine(packed.subarray(0, length)), /damaged/);
    }
  }
});

test("the engines agree on every example, and an ordinary one stays lean", async () => {
  const names = readdirSync(fromRoot("examples")).flatMap(
    (name) => /(.*)\.yaml$/.exec(name)?.[1] ?? [],
  );
  const engines = {};
  for (const name of names) {
    const takes = { scenario: example(name), trace: true };
    assert.deepEqual(answer(full, "report", takes), answer(library, "report", takes), name);
    await agreed("load", { run: name, scenario: takes.scenario }, name);
    engines[name] = (await agreed("report", takes, name)).engine;
    const text = JSON.stringify(takes);
    if (!RARE_PARTS.test(text) && !text.includes('"refused":'))
      assert.equal(engines[name], "lean", name);
  }
  assert.deepEqual([engines.devices, engines.volumes, engines.refused], ["full", "full", "full"]);
});

test("the engines give the same report for every recording", async () => {
  const folder = fromRoot("tests/recordings");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
  assert.ok(files.length > 100);
  for (const name of files) {
    const recording = JSON.parse(readFileSync(`${folder}/${name}`, "utf8"));
    for (const [lane, steps] of Object.entries(recording.lanes)) {
      const scenario = onLane(recording.scenario, lane, steps.length);
      await agreed("report", { scenario, trace: true }, `${name} on ${lane}`);
    }
  }
});

test("the engines refuse the same input in the same words", async () => {
  const lines = readFileSync(fromRoot("tests/recordings/verdicts.jsonl"), "utf8").trim();
  const answers = [];
  for (const line of lines.split("\n")) {
    const { name, scheduler, cluster } = JSON.parse(line);
    const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", scheduler, cluster };
    answers.push(await agreed("report", { scenario, trace: false }, name));
  }
  assert.ok(answers.some(({ refused }) => refused));
});

for (const [name, make] of Object.entries(WORKLOADS)) {
  test(`${name}: where nodes are sampled, the engines place alike, traced or not`, async () => {
    const { nodes, pods } = make(400, 150);
    const scenario = {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      cluster: [...nodes, ...pods],
    };
    const untraced = await agreed("report", { scenario, trace: false });
    assert.ok(Object.values(untraced.pods).every(({ node }) => node));
    assert.deepEqual(library.request("report", { scenario, trace: true }).pods, untraced.pods);
  });
}

test("the engines show the same past", async () => {
  const run = "past";
  await agreed("load", { run, scenario: example("preemption") });
  const { frames } = await agreed("advance", { run, frames: 1000 });
  assert.ok(frames.length > 5);
  for (const frame of [frames.length - 1, 0, 5, 4]) {
    const { pods } = await agreed("view", { run, frame });
    for (const { key } of pods) await agreed("evidence", { run, frame, pod: key });
  }
});
