import assert from "node:assert/strict";
import { test } from "node:test";
import { firstFault } from "../../web/src/model/editing/plugin-faults.ts";
import { example, newStore } from "../support/store.mjs";

const store = newStore({ allowCode: true });
const { cluster, apiVersion, kind } = example("cordon");
const node = { ...cluster.find((one) => one.kind === "Node"), spec: {} };
const spare = { ...node, metadata: { name: "spare" } };
const spec = { containers: [{ name: "app", image: "app" }] };
const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec };

async function faultsOf(code) {
  store.consent.trust(code);
  const plugins = [{ name: "Mine", code }];
  const scenario = { apiVersion, kind, plugins, cluster: [node, spare, pod], clusterWait: "1s" };
  const fault = await store.open(scenario, "Open").then(
    () => firstFault(store.run, "Mine"),
    ({ message }) => message,
  );
  return { fault, thrown: await store.engine.request("firstThrow", { code }) };
}

test("a throw at any point is a fault, and its line is data", async () => {
  for (const point of ["filter", "score", "permit"]) {
    const { fault, thrown } = await faultsOf(`function ${point}() {\n\n  JSON.parse("{");\n}`);
    assert.ok(fault.includes(thrown.message), point);
    assert.deepEqual([thrown.line, thrown.isSyntaxError], [3, undefined]);
  }
  assert.equal((await faultsOf("function filter( {")).thrown.isSyntaxError, true);
  assert.match((await faultsOf("const score = () => 101")).fault, /invalid score/);
});

test("the words of a plugin's own message decide nothing", async () => {
  const rejection = await faultsOf(`const filter = () => '"Mine" says no'`);
  assert.deepEqual(rejection, { fault: undefined, thrown: null });
  const { thrown } = await faultsOf(`function filter() { throw "SyntaxError (line 7)"; }`);
  assert.deepEqual(thrown, { message: "SyntaxError (line 7)" });
});
