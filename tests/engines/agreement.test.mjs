// The library's engine has SIMD. The embed's has none, is packed, and keeps no checkpoints.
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

const packed = readFileSync(fromRoot("build/engines/embed/engine.wasm.bin"));
const fast = await start("library", readFileSync(fromRoot("build/engines/library/engine.wasm")));
const small = await start("embed", unpackEngine(packed));

function answer(engine, op, takes) {
  try {
    return engine.request(op, takes);
  } catch (error) {
    if (error.name !== "RefusalError") throw error;
    return { refused: error.message, path: error.path };
  }
}

function agreed(op, takes, about) {
  const expected = answer(fast, op, takes);
  assert.deepEqual(answer(small, op, takes), expected, about);
  return expected;
}

test("the packed engine unpacks to the one that was built, and a cut one is refused", () => {
  assert.ok(readFileSync(fromRoot("build/engines/embed/engine.wasm")).equals(unpackEngine(packed)));
  for (const length of [0, 1000]) {
    assert.throws(() => unpackEngine(packed.subarray(0, length)), /damaged/);
  }
});

test("both engines give the same report for every recording", () => {
  const folder = fromRoot("tests/recordings");
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".json"));
  assert.ok(files.length > 100);
  for (const file of files) {
    const recording = JSON.parse(readFileSync(`${folder}/${file}`, "utf8"));
    for (const [lane, steps] of Object.entries(recording.lanes)) {
      const scenario = onLane(recording.scenario, lane, steps.length);
      agreed("report", { scenario, trace: true }, `${file} on ${lane}`);
    }
  }
});

test("both engines refuse the same input in the same words", () => {
  const lines = readFileSync(fromRoot("tests/recordings/verdicts.jsonl"), "utf8").trim();
  const answers = lines.split("\n").map((line) => {
    const { name, scheduler, cluster } = JSON.parse(line);
    const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", scheduler, cluster };
    return agreed("report", { scenario, trace: false }, name);
  });
  assert.ok(answers.some(({ refused }) => refused));
});

for (const [name, make] of Object.entries(WORKLOADS)) {
  test(`${name}: where nodes are sampled, both engines place alike, traced or not`, () => {
    const { nodes, pods } = make(400, 150);
    const scenario = {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      cluster: [...nodes, ...pods],
    };
    const untraced = agreed("report", { scenario, trace: false });
    assert.ok(Object.values(untraced.pods).every(({ node }) => node));
    assert.deepEqual(fast.request("report", { scenario, trace: true }).pods, untraced.pods);
  });
}

test("both engines show the same past", () => {
  const run = "past";
  agreed("load", { run, scenario: example("preemption") });
  const { frames } = agreed("advance", { run, frames: 1000 });
  assert.ok(frames.length > 5);
  for (const frame of [frames.length - 1, 0, 5, 4]) agreed("view", { run, frame });
});
