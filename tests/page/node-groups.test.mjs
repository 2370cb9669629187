// Node groups, zones and quotas in the playground's menu, forms and terminal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { clusterMenu } from "../../web/src/model/actions/cluster-menu.ts";
import { allFields, Values } from "../../web/src/model/actions/form.ts";
import { Player } from "../../web/src/model/store/player.ts";
import { markOfBeat } from "../../web/src/views/widgets/marks.ts";
import { pod } from "../contract/cordon.mjs";
import { openSession } from "../kubectl/session.mjs";
import { act, example, played, scenarioIn } from "../support/store.mjs";

const EMPTY = { apiVersion: "schedscope/v1", kind: "Scenario" };
const itemOf = async (store, label) =>
  (await clusterMenu(store)).find((item) => item.label.startsWith(label));
const podNamesOf = (store) => store.state.viewModel.view.pods.map(({ name }) => name);
const nodesOf = (store) => store.state.viewModel.view.nodes;

async function choose(store, label, typed) {
  const { action, form } = await itemOf(store, label);
  const player = new Player(store, () => {});
  await player.act(action ?? form.action(new Values(form, typed)));
  player.pause();
  await store.seek({ beat: Infinity });
}

test("a group is made, loses a zone, gets it back and is upgraded", async () => {
  const store = await played(EMPTY);
  await choose(store, "Add a node group", { shape: "m5.large" });
  assert.deepEqual(
    nodesOf(store).map(({ zone, allocatable }) => `${zone} ${allocatable.cpu}`),
    ["a 1930", "b 1930", "c 1930"],
  );
  await choose(store, "Lose zone b");
  assert.deepEqual(
    nodesOf(store).map(({ ready }) => ready),
    [true, false, true],
  );
  assert.equal(await itemOf(store, "Lose zone b"), undefined);
  await choose(store, "Restore zone b");
  await choose(store, "Change general", { shape: "m5.xlarge" });
  await choose(store, "Upgrade general", { maxSurge: "100%" });
  assert.deepEqual(
    nodesOf(store).map(({ allocatable }) => allocatable.cpu),
    [3920, 3920, 3920],
  );
});

test("a refused form changes nothing, and blames its field", async () => {
  const store = await played(example("autoscaler-lost-zone"));
  const { scenario } = store;
  for (const [label, typed, field] of [
    ["Add a node group", { size: "20" }, "size"],
    ["Add a node group", { zones: "a, a" }, "zones"],
    ["Add a node group", { shape: "" }, "cpu"],
    ["Add a node group", { bootTime: "soon" }, "bootTime"],
    ["Add a node group", { name: "general" }, "name"],
    ["Change general", {}, "size"],
    ["Upgrade general", { maxSurge: "x%" }, "maxSurge"],
    ["Add a quota", { "requests.cpu": "lots" }, "requests.cpu"],
    ["Add a quota", { "requests.cpu": "" }, "requests.cpu"],
    ["Add a quota", { scopes: "Small" }, "scopes"],
    ["Autoscaler settings", { expander: "cheapest" }, "expander"],
    ["Autoscaler settings", { scanInterval: "often" }, "scanInterval"],
    ["Autoscaler settings", { maxNodesTotal: "few" }, "maxNodesTotal"],
    [
      "Autoscaler settings",
      { scaleDownUtilizationThreshold: "half" },
      "scaleDownUtilizationThreshold",
    ],
    ["Wait…", { wait: "long" }, "wait"],
  ]) {
    const fields = allFields((await itemOf(store, label)).form);
    const error = await choose(store, label, typed).catch((refusal) => refusal);
    const blamed = fields.find(({ blamedFor }) => blamedFor?.test(error.path?.join(".")));
    assert.equal(error.field ?? blamed?.name, field, `${error.path}: ${error.message}`);
  }
  assert.equal(store.scenario, scenario);
});

test("a change keeps the fields that the form lacks", async () => {
  const metadata = { labels: { team: "a" }, annotations: { [OPTS_OUT]: "true" } };
  const store = await played(scenarioIn([groupWith({ size: 1, template: { metadata } })]));
  await choose(store, "Change general", { labels: "", max: "4" });
  const [{ spec }] = await store.query("objects", { kind: "NodeGroup" });
  assert.deepEqual(
    [spec.max, spec.template.metadata.labels?.team, spec.template.metadata.annotations],
    [4, undefined, metadata.annotations],
  );
});

const OPTS_OUT = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

function groupWith(spec) {
  const identity = { apiVersion: "schedscope/v1", kind: "NodeGroup" };
  return { ...identity, metadata: { name: "general" }, spec: { shape: "m5.large", ...spec } };
}

const GROWN = [
  groupWith({ size: 1, min: 0, max: 5 }),
  ...["a", "b"].map((name) => pod(name, { cpu: "1" })),
];

test("the form takes a grown group back to the size that it began with", async () => {
  const store = await played(scenarioIn(GROWN));
  assert.equal(nodesOf(store).length, 2);
  await choose(store, "Change general", { size: "1" });
  assert.equal(nodesOf(store).length, 1);
});

test("the menu waits just long enough for a scale-down", async () => {
  const store = await played({ ...example("autoscaler-scale-down"), steps: [] });
  await choose(store, "Wait 10m");
  assert.equal(nodesOf(store).length, 2);
});

test("a quota from the form refuses a pod that is over it", async () => {
  const store = await played(scenarioIn([groupWith({ size: 1 })]));
  await choose(store, "Add a quota", { "requests.cpu": "1" });
  await act(store, "Fits", { apply: pod("a", { cpu: "1" }) });
  await act(store, "Too much", { apply: pod("b", { cpu: "1" }) });
  assert.deepEqual(podNamesOf(store), ["a"]);
});

test("a quota with scopes counts only the pods that are in them", async () => {
  const store = await played(scenarioIn([groupWith({ size: 1 })]));
  const typed = { "requests.cpu": "1", scopes: "NotBestEffort", classes: "system-node-critical" };
  await choose(store, "Add a quota", typed);
  await act(store, "Of no class", { apply: pod("a", { cpu: "1500m" }) });
  const critical = pod("b", { cpu: "1500m" });
  critical.spec.priorityClassName = "system-node-critical";
  await act(store, "Of the class", { apply: critical });
  assert.deepEqual(podNamesOf(store), ["a"]);
});

test("the autoscaler's settings hold from the start, and the form opens with them", async () => {
  const store = await played(example("autoscaler-lost-zone"));
  const { steps } = store.scenario;
  const typed = { maxNodesTotal: "3", scaleDownEnabled: "false", expander: "most-pods, random" };
  await choose(store, "Autoscaler settings", typed);
  assert.deepEqual([nodesOf(store).length, store.scenario.steps], [3, steps]);
  await choose(store, "Autoscaler settings", {
    maxNodesTotal: "",
    scaleDownUtilizationThreshold: "0.7",
  });
  assert.equal(nodesOf(store).length, 4);
  assert.deepEqual(store.scenario.autoscaler, {
    expander: ["most-pods", "random"],
    scaleDownEnabled: false,
    scaleDownUtilizationThreshold: "0.7",
  });
});

test("pods that never had a node get their first group from the start, and a second as a step", async () => {
  const store = await played(scenarioIn([pod("a", { cpu: "1" })]));
  assert.match(store.run.warnings.join(), /no nodes/);
  await choose(store, "Add a node group");
  assert.deepEqual([store.run.warnings, store.scenario.steps ?? []], [[], []]);
  assert.equal(store.state.viewModel.view.pods[0].state, "Bound");
  await choose(store, "Add a node group");
  assert.equal(store.scenario.steps.length, 1);
});

test("the timeline marks each step, and each change that the autoscaler makes", async () => {
  const marksOf = async (name) => {
    const { run } = await played(example(name));
    return run.beats.map(markOfBeat).filter((mark) => /step|grew|shrank/.test(mark));
  };
  assert.deepEqual(await marksOf("autoscaler-lost-zone"), ["step", "step", "grew"]);
  assert.ok((await marksOf("autoscaler-scale-down")).includes("shrank"));
});

test("kubectl gets, describes, scales and patches a group", async () => {
  const { run, store } = await openSession(GROWN);
  const printed = async (command) => (await run(`kubectl ${command}`)).printed;
  assert.match(await printed("get ng"), /general +2 +2 +0 +0 +5/);
  const described = await printed("describe ng general");
  assert.match(described, /^Size: +2 \(min 0, max 5\)$/m);
  assert.match(described, /general-2 +<none> +busy +pods request 5\d% of its cpu/);
  assert.match(await printed("describe pod b"), /TriggeredScaleUp .* cluster-autoscaler/);
  assert.match(await printed("scale ng general --replicas=9"), /above max/);
  assert.equal(
    await printed("scale ng general --replicas=1"),
    "nodegroup.schedscope/general scaled",
  );
  assert.equal((await store.query("view", {})).nodes.length, 1);
  await printed(`patch ng general --type=merge -p '{"spec":{"min":3}}'`);
  assert.match(await printed("get ng"), /general +3 +3 +0 +3 +5/);
});
