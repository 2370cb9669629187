import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { javaScriptHost } from "../../web/src/engine/plugins/host.ts";
import { newInstance } from "../support/engines.mjs";

const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu: "4", memory: "8Gi", pods: "110" } },
});

const scenario = (code) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  plugins: [
    { name: "Sound", events: [] },
    { name: "Spinner", code },
  ],
  cluster: [
    node("a"),
    node("b"),
    {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "web" },
      spec: { containers: [{ name: "main", image: "app" }] },
    },
  ],
  steps: [{ apply: node("c") }],
});

const HINTED = "const filter = () => false, events = [{resource: 'Node', hint() { for (;;); }}]";

for (const [part, code] of [
  ["top level", "for (;;);"],
  ["top level", "function filter() {}; const events = [{ get resource() { for (;;); } }]"],
  ["filter", "function filter() { for (;;) try { for (;;); } catch {} }"],
  ["filter", "function filter() { throw { toString() { for (;;); } }; }"],
  ["score", "function score() { for (;;); }"],
  ["permit", "function permit() { for (;;); }"],
  ["hint", HINTED],
]) {
  test(`an endless loop is stopped, and its plugin named: ${code}`, async () => {
    const client = (await newInstance()).newClient();
    client.setPluginHost(javaScriptHost(() => true, { longestCall: 400 }));
    assert.throws(() => client.request("report", { scenario: scenario(code), trace: false }), {
      name: "RefusalError",
      message: new RegExp(`^plugin Spinner: its ${part} was stopped`),
      path: ["plugins", 1, "code"],
    });
  });
}

test("[slow] the command line exits 2, even if the loop awaits", () => {
  const input = JSON.stringify(scenario("async function filter() { for (;;) await 0; }"));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [fromRoot("dist/lib/cli.js"), "run", "-", "--allow-code"],
    { encoding: "utf8", input },
  );
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /plugins\[1\]\.code: plugin Spinner: its filter was stopped after 5 s/);
});

test("timed code sees Node's globals, and a typo is still an error", async () => {
  const messageOf = async (code) =>
    (await runScenario(scenario(code), { allowCode: true })).pods["default/web"].message;
  const types = "const filter = () => `${typeof process.pid} ${typeof crypto.randomUUID()}`";
  assert.match(await messageOf(types), /number string/);
  assert.match(await messageOf("const filter = () => nod"), /ReferenceError: nod .*\(line 1\)/);
});

test("a timer, which could keep the process alive, is refused", () =>
  assert.rejects(
    runScenario(scenario("setInterval(() => {}, 1); function filter() {}"), { allowCode: true }),
    /cannot delay work with a timer.*\(line 1\)/,
  ));
