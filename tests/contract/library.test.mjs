import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { load } from "js-yaml";
import * as library from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { CORDON, node, pod } from "./cordon.mjs";

const { runScenario, InputError } = library;

test("the package exports what it documents, and no more", () => {
  assert.deepEqual(Object.keys(library), [
    "InputError",
    "compareReleases",
    "explain",
    "leastNodes",
    "runScenario",
    "spareNodes",
  ]);
});

test("a cordoned node rejects a pod, and the uncordon wakes it", async () => {
  const { pods, warnings, trace } = await runScenario(CORDON);
  assert.equal(pods["default/web"].node, "a");
  assert.deepEqual(warnings, []);
  const [failed, woken, placed, ...rest] = trace.filter(({ type }) =>
    ["attempt", "requeue"].includes(type),
  );
  assert.deepEqual([failed.step, failed.rejectedBy], [1, ["NodeUnschedulable"]]);
  assert.match(failed.message, /^0\/1 nodes are available: 1 node\(s\) were unschedulable\./);
  assert.deepEqual([woken.type, woken.step, woken.event], ["requeue", 2, "NodeUpdateNodeTaint"]);
  assert.deepEqual([placed.step, placed.node, rest], [2, "a", []]);
});

test("text, bytes and an object give the same report, side by side, and stay unchanged", async () => {
  const object = load(CORDON);
  const inputs = [CORDON, Buffer.from(CORDON), JSON.stringify(object), object];
  const [first, ...others] = await Promise.all(inputs.map((input) => runScenario(input)));
  for (const report of others) assert.deepEqual(report, first);
  assert.deepEqual(object, load(CORDON));
});

test("{trace: false} leaves the trace out and the outcome alone", async () => {
  const objects = [node("a"), pod("web"), pod("big", { cpu: "3" })];
  const report = await runScenario(objects, { trace: false });
  assert.equal("trace" in report, false);
  assert.match(report.pods["default/big"].message, /1 Insufficient cpu/);
  assert.deepEqual(report.pods, (await runScenario(objects)).pods);
});

test("a KubeSchedulerConfiguration among plain objects is the scheduler's", async () => {
  const scoringStrategy = { type: "MostAllocated" };
  const configuration = {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "KubeSchedulerConfiguration",
    profiles: [{ pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy } }] }],
  };
  const half = { cpu: "1", memory: "2Gi" };
  const objects = [node("a"), node("b"), pod("one", half), pod("two", half)];
  const nodesUsed = async (input) =>
    new Set(Object.values((await runScenario(input)).pods).map((p) => p.node)).size;
  assert.equal(await nodesUsed(objects), 2);
  assert.equal(await nodesUsed([...objects, configuration]), 1);
});

test("the reader's warnings are in the report", async () => {
  const { warnings } = await runScenario(`${CORDON}title: Again\n`);
  assert.match(warnings[0], /^line 21, column 1: title: this key is given twice/);
});

test("the engine's refusal names line, column and field", async () => {
  const error = await runScenario(CORDON.replace("1Gi", "1GB")).catch((error) => error);
  assert.ok(error instanceof InputError);
  assert.match(
    error.message,
    /^line 18, column 60: steps\[0\]\.apply\.spec\.containers\[0\]\.resources\.requests\.memory: .*1GB/,
  );
});

test("an integer above 2^53 is compared exactly", async () => {
  const sized = (request) => CORDON.replace("4Gi", "9007199254740992").replace("1Gi", request);
  assert.equal((await runScenario(sized("9007199254740992"))).pods["default/web"].node, "a");
  assert.match(
    (await runScenario(sized("9007199254740993"))).pods["default/web"].message,
    /Insufficient memory/,
  );
});

test("values that JSON cannot hold are refused at their field", async () => {
  const cycle = {};
  cycle.again = cycle;
  let deep = {};
  for (let depth = 0; depth < 100_000; depth++) deep = { deep };
  for (const [cpu, reason] of [
    [1n, /BigInt/],
    [NaN, /NaN/],
    [new Map(), /Map/],
    [cycle, /contains itself/],
    [deep, /more than 100 deep/],
  ]) {
    const error = await runScenario([node("a"), pod("web", { cpu })]).catch((error) => error);
    assert.match(error.reason, reason);
    assert.ok(error.place.field.startsWith("[1].spec.containers[0].resources.requests.cpu"));
  }
});

test("bad input rejects, and never throws", async () => {
  const list = [];
  list.push(list, list);
  for (const input of [undefined, null, 7, "", {}, [null], () => {}, list]) {
    await assert.rejects(runScenario(input), InputError);
  }
});

test("importing defines no global and compiles nothing", () => {
  const script = `
    WebAssembly.compile = WebAssembly.instantiate = () => console.log("compiled");
    const before = Object.getOwnPropertyNames(globalThis).length;
    await import("schedscope");
    console.log(Object.getOwnPropertyNames(globalThis).length - before);`;
  const options = { cwd: fromRoot(), encoding: "utf8" };
  assert.equal(
    spawnSync(process.execPath, ["--input-type=module", "-e", script], options).stdout,
    "0\n",
  );
});

test("an error has the code of its cause, and each warning has its data", async () => {
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes: "1.2" };
  await assert.rejects(runScenario(scenario), (error) => {
    assert.deepEqual([error.code, error.operands.release], ["Release.NotModelled", "1.2"]);
    return true;
  });
  await assert.rejects(runScenario({ ...node("a"), spec: { taints: 1 } }), {
    code: "Input.Unexpected",
  });
  await assert.rejects(runScenario({ ...node("a"), spec: new Map() }), { code: "Value.Map" });

  const extended = { ...scenario, kubernetes: "1.34", scheduler: { extenders: [{}] } };
  const { warnings, warningsData } = await runScenario(extended);
  assert.equal(warnings.length, 1);
  assert.match(JSON.stringify(warningsData[0]), /"code":"Config.ExtendersNotModelled"/);
});
