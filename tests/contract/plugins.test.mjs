import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu: "4", memory: "8Gi", pods: "110" } },
});

const pod = (name) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "main", image: "app", resources: { requests: { cpu: "500m" } } }] },
});

const scenario = (code, more) => ({
  plugins: [{ name: "Mine", code }],
  cluster: [node("a"), node("b"), pod("web")],
  ...more,
});

const play = (code, more) => runScenario(scenario(code, more), { allowCode: true });
const web = async (code, more) => (await play(code, more)).pods["default/web"];

test("code runs only if the caller opts in", async () => {
  const code = "globalThis.ran = true; function filter() {}";
  for (const options of [undefined, { allowCode: "false" }]) {
    await assert.rejects(runScenario(scenario(code), options), /plugins\[0\]\.code.*allowCode/);
  }
  assert.equal(globalThis.ran, undefined);
  await play(code);
  assert.equal(globalThis.ran, true);

  const command = (...flags) =>
    spawnSync(
      process.execPath,
      [fromRoot("dist/lib/cli.js"), "run", fromRoot("examples/gang.yaml"), ...flags],
      { encoding: "utf8" },
    );
  const refused = command();
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /--allow-code/);
  assert.match(command("--allow-code").stdout, /worker-3 +on node-/);
});

test("a filter sees amounts as numbers, and a score picks the node", async () => {
  const filter = "const filter = (pod, node) => `${pod.requests.cpu} of ${node.allocatable.cpu} ✓`";
  assert.match((await web(filter)).message, /^0\/2 nodes are available: 2 500 of 4000 ✓\./);
  for (const name of ["a", "b"]) {
    const score = `const score = (pod, node) => node.metadata.name === "${name}" ? 100 : 0`;
    assert.equal((await web(score)).node, name);
  }
});

for (const [code, message] of [
  ["function filter(pod) {\n  return pod.no.such;\n}", /filter plugin: TypeError.*\(line 2\)$/],
  ["function filter(pod) { pod.spec.priority = 9; }", /TypeError.*read only/],
  ["function filter() { return filter(); }", /RangeError/],
  ["function filter() { throw Object.create(null); }", /cannot be shown/],
  ["function filter() { throw '\\ud83d'; }", /plugin: \ufffd$/],
  ["async function filter() { throw 1; }", /cannot be async/],
  ["const filter = () => null", /returned null/],
  ["const filter = () => ({status: 'Wait', timeout: '1s'})", /filter returned/],
  ["const score = () => 0.5", /returned 0\.5; return a whole number/],
  ["const score = () => 101", /invalid score 101/],
  ["const permit = () => ({status: 'Wait'})", /with a timeout/],
  ["const permit = () => ({status: 'Wait', timeout: 'soon'})", /bad answer: timeout/],
]) {
  test(`an error status comes of: ${code.replaceAll("\n", "")}`, async () => {
    assert.match((await web(code)).message, message);
  });
}

for (const [code, message] of [
  ["function filter( {", /SyntaxError/],
  ["function fitler() {}", /declares no rule/],
  ["const score = 5", /score must be a function/],
  ["function filter() {}; const events = [{resource: 'Nod'}]", /events\[0\]\.resource.*Node/],
  ["function filter() {}; const events = [{resource: 'Node', action: 'Add'}]", /only resource/],
]) {
  test(`the scenario is refused for: ${code}`, () => assert.rejects(play(code), message));
}

test("the wrong events strand a pod, and a hint that throws does not", async () => {
  const nodeWith = async (event) => {
    const code = `const filter = (pod, node) => node.metadata.name === "c", events = [${event}]`;
    return (await web(code, { steps: [{ apply: node("c") }] })).node;
  };
  assert.equal(await nodeWith("{resource: 'Node', actions: ['Delete']}"), undefined);
  assert.equal(await nodeWith("{resource: 'Node', hint: (pod, before) => !!before}"), undefined);
  assert.equal(await nodeWith("{resource: 'Node', hint: (pod, before, after) => !!after}"), "c");
  assert.equal(await nodeWith("{resource: 'Node', hint() { throw 1; }}"), "c");
});

test("permit can reject a pod that waits", async () => {
  const code = `function permit(pod, node, [other]) {
    if (!other.waiting) return {status: "Wait", timeout: "1m"};
    other.reject("there is room for one");
  }
  const events = [];`;
  const { message } = await web(code, { cluster: [node("a"), pod("web"), pod("rival")] });
  assert.match(message, /there is room for one/);
});

test("chance, the clock and kept state give the same run each time", async () => {
  const code = "let calls = 0; const filter = () => `${calls++} ${Math.random()} ${+new Date()}`";
  assert.deepEqual(await play(code), await play(code));
});
