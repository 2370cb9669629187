// The embed's engines are packed, and have no SIMD, fast paths or checkpoints. The lean one has no
// volumes or devices either, and must say so where it would need them.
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

async function start(build, wasmBinary) {
  const glue = await import(pathToFileURL(fromRoot("build/engines", build, "engine.mjs")));
  const { Engine } = await glue.default({ wasmBinary });
  return new EngineClient(new Engine());
}

const file = (build, name) => readFileSync(fromRoot("build/engines", build, name));
const library = await start("library", file("library", "engine.wasm"));
const full = await start("embed", unpackEngine(file("embed", "engine.wasm.bin")));
const lean = await start("lean", unpackEngine(file("lean", "engine.wasm.bin")));

const VOLUMES_OR_DEVICES = /volume|claim|storageclass|csi|device|resourceslice/i;

function answer(engine, op, takes) {
  try {
    return engine.request(op, takes);
  } catch (error) {
    if (error.name !== "RefusalError") throw error;
    return { refused: error.message, path: error.path };
  }
}

/** Asks as a figure does: the lean engine, and the full one if that says so. */
function agreed(op, takes, about) {
  const expected = answer(library, op, takes);
  try {
    assert.deepEqual(answer(lean, op, takes), expected, about);
    return { ...expected, engine: "lean" };
  } catch (error) {
    if (error.name !== "FullEngineNeeded") throw error;
    assert.match(JSON.stringify(takes), VOLUMES_OR_DEVICES, `${about} needs the full engine`);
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

test("the engines agree on every example, and only two need the full one", () => {
  const names = readdirSync(fromRoot("examples")).flatMap(
    (name) => /(.*)\.yaml$/.exec(name)?.[1] ?? [],
  );
  const needingFull = names.filter((name) => {
    const takes = { scenario: example(name), trace: true };
    assert.deepEqual(answer(full, "report", takes), answer(library, "report", takes), name);
    agreed("load", { run: name, scenario: takes.scenario }, name);
    return agreed("report", takes, name).engine === "full";
  });
  assert.deepEqual(needingFull, ["devices", "volumes"]);
});

test("the engines give the same report for every recording", () => {
  const folder = fromRoot("tests/recordings");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
  assert.ok(files.length > 100);
  for (const name of files) {
    const recording = JSON.parse(readFileSync(`${folder}/${name}`, "utf8"));
    for (const [lane, steps] of Object.entries(recording.lanes)) {
      const scenario = onLane(recording.scenario, lane, steps.length);
      agreed("report", { scenario, trace: true }, `${name} on ${lane}`);
    }
  }
});

test("the engines refuse the same input in the same words", () => {
  const lines = readFileSync(fromRoot("tests/recordings/verdicts.jsonl"), "utf8").trim();
  const answers = lines.split("\n").map((line) => {
    const { name, scheduler, cluster } = JSON.parse(line);
    const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", scheduler, cluster };
    return agreed("report", { scenario, trace: false }, name);
  });
  assert.ok(answers.some(({ refused }) => refused));
});

for (const [name, make] of Object.entries(WORKLOADS)) {
  test(`${name}: where nodes are sampled, the engines place alike, traced or not`, () => {
    const { nodes, pods } = make(400, 150);
    const scenario = {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      cluster: [...nodes, ...pods],
    };
    const untraced = agreed("report", { scenario, trace: false });
    assert.ok(Object.values(untraced.pods).every(({ node }) => node));
    assert.deepEqual(library.request("report", { scenario, trace: true }).pods, untraced.pods);
  });
}

test("the engines show the same past", () => {
  const run = "past";
  agreed("load", { run, scenario: example("preemption") });
  const { frames } = agreed("advance", { run, frames: 1000 });
  assert.ok(frames.length > 5);
  for (const frame of [frames.length - 1, 0, 5, 4]) agreed("view", { run, frame });
});
