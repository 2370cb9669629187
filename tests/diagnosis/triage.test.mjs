import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, InputError, runScenario } from "schedscope";
import {
  claim,
  csiDriver,
  csiNode,
  explainAndReplay,
  mounting,
  node,
  object,
  pod,
  storageClass,
  taint,
  WEB,
} from "./clusters.mjs";

const saying = (message) => ({
  conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message }],
});

test("every pod without a node gets a status, and only those that are tried get a message", async () => {
  const { pods, notStarted } = await explainAndReplay([
    node("a"),
    pod("old", { cpu: "1500m", nodeName: "a" }),
    pod("pulling", {
      nodeName: "a",
      status: {
        phase: "Pending",
        containerStatuses: [{ name: "app", state: { waiting: { reason: "ImagePullBackOff" } } }],
      },
    }),
    pod("done", { status: { phase: "Succeeded" } }),
    pod("small", { cpu: "0" }),
    pod("large", { cpu: "3" }),
    pod("gated", { schedulingGates: [{ name: "example.com/quota" }] }),
    pod("foreign", { schedulerName: "gang" }),
    pod("vip", { cpu: "1", priority: 10 }),
  ]);
  assert.deepEqual(
    Object.entries(pods).map(([key, { status, message }]) => [key, status, message !== undefined]),
    [
      ["shop/foreign", "other-scheduler", false],
      ["shop/gated", "gated", false],
      ["shop/large", "unschedulable", true],
      ["shop/small", "fits", false],
      ["shop/vip", "nominated", true],
    ],
  );
  assert.deepEqual(pods["shop/vip"].fixes[0].kinds, ["wait"]);
  assert.deepEqual(notStarted, {
    count: 1,
    pods: [{ pod: "shop/pulling", node: "a", reason: "ImagePullBackOff" }],
  });
});

test("the message is worked out, and a disagreement with the dump is flagged", async () => {
  const diagnose = async (status) =>
    (await explain([node("a"), pod("web", { cpu: "3", status })])).pods[WEB];
  const { message } = (await runScenario([node("a"), pod("web", { cpu: "3" })])).pods[WEB];
  const stale = await diagnose(saying("0/4 nodes are available: 4 Too many pods."));
  assert.equal(stale.message, message);
  assert.match(stale.disagreement, /last tried on 4 nodes, and the input has 1/);
  assert.equal((await diagnose(saying(message))).disagreement, undefined);
});

test("every filter is asked about every node, and the nearest miss comes first", async () => {
  const { groups } = (
    await explain([
      node("a", { cpu: "1", taints: [taint("dedicated", "db")] }),
      node("b", { cpu: "1" }),
      node("c"),
      pod("web", { cpu: "3" }),
    ])
  ).pods[WEB];
  assert.deepEqual(
    groups.map(({ title, nodes }) => [title, nodes.map(({ name }) => name)]),
    [
      ["Insufficient cpu, even if empty", ["c", "b"]],
      ["taint dedicated=db:NoSchedule + Insufficient cpu, even if empty", ["a"]],
    ],
  );
  assert.deepEqual(
    groups[1].nodes[0].blockers.map(({ detail, field, beyondFirst }) => [
      detail,
      field,
      beyondFirst,
    ]),
    [
      ["does not tolerate dedicated=db:NoSchedule", "spec.tolerations", undefined],
      ["needs 3 cpu, 1 of 1 free", "spec.containers[*].resources.requests", true],
    ],
  );
});

test("a shortage is fragmentation only if the usable nodes have enough in all", async () => {
  const nodes = [
    ...["a", "b"].flatMap((name) => [
      node(name, { cpu: "6" }),
      pod(`on-${name}`, { cpu: "4", nodeName: name }),
    ]),
    node("c", { taints: [taint("dedicated")] }),
  ];
  const found = async (cpu) =>
    (await explain([...nodes, pod("web", { cpu })])).pods[WEB].fragmentation;
  assert.deepEqual(await found("3"), [
    { resource: "cpu", requested: "3", totalFree: "4", largestFree: "2", nodes: 2 },
  ]);
  assert.deepEqual(await found("5"), []);
});

test("only the events of the blamed plugins wake a pod", async () => {
  const { retries } = (
    await explain([node("a", { unschedulable: true }), pod("web", { cpu: "3" })])
  ).pods[WEB];
  assert.deepEqual(
    [retries.rejectedBy, retries.unheard, retries.flush],
    [["NodeUnschedulable"], ["NodeResourcesFit"], true],
  );
  assert.ok(retries.wakes.some(({ event }) => event === "a node's taints or cordon change"));
  assert.ok(retries.ignores.includes("a pod leaves a node"));
});

test("the release follows the kubelets, and fixes replay on it", async () => {
  const { release, pods, warnings } = await explainAndReplay([
    node("a", { kubelet: "v1.31.2-eks-1", taints: [taint("dedicated", "db")] }),
    pod("web"),
  ]);
  assert.deepEqual(release, { name: "1.32", source: "kubelets", kubelet: "v1.31.2-eks-1" });
  assert.match(pods[WEB].message, /untolerated taint \{dedicated: db\}/);
  assert.ok(pods[WEB].fixes.length > 0);
  assert.match(warnings.join(), /not modelled/);
});

for (const [unseen, objects] of Object.entries({
  claim: [],
  volume: [claim("data", { volumeName: "disk" })],
  class: [claim("data", { storageClassName: "fast" })],
})) {
  test(`a pod whose ${unseen} was not dumped is not judged`, async () => {
    const { pods, warnings } = await explain([
      node("a"),
      ...objects,
      pod("web", { volumes: mounting("data") }),
    ]);
    const found = pods[WEB];
    assert.match(warnings.join(), /shop\/web cannot be judged.*kubectl get pvc/);
    assert.deepEqual(
      [found.status, found.message, found.fixes, found.groups[0].title],
      ["unjudged", undefined, [], "not judged"],
    );
    assert.match(found.gaps[0].command, /^kubectl get pvc,pv,storageclasses/);
  });
}

test("a pod that only waits for its volume to be made fits", async () => {
  const { pods, warnings } = await explain([
    node("a"),
    csiNode("a", "disk.example.com"),
    csiDriver("disk.example.com"),
    storageClass("fast"),
    claim("data", { storageClassName: "fast" }),
    pod("web", { volumes: mounting("data") }),
  ]);
  assert.deepEqual(
    [pods[WEB].status, pods[WEB].node, pods[WEB].message, warnings],
    ["fits", "a", undefined, []],
  );
});

test("a hand-written workload is diagnosed by the pods that it would make", async () => {
  const labels = { app: "web" };
  const spec = {
    replicas: 2,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: pod("web", { cpu: "1100m" }).spec },
  };
  const { pods } = await explainAndReplay([
    node("a"),
    object("apps/v1", "Deployment", "web", { spec }, { uid: undefined }),
  ]);
  assert.deepEqual(
    Object.values(pods).map(({ owner, fixes }) => [owner, fixes[0].summary]),
    [[{ kind: "Deployment", name: "web" }, "Lower the cpu request from 1100m to 900m"]],
  );
});

test("a scenario is diagnosed at its end, and its fixes go on from there", async () => {
  const scenario = {
    cluster: [node("a")],
    steps: [{ drain: { node: "a" } }, { apply: pod("web") }],
  };
  const { basis, pods } = await explain(scenario);
  const [{ summary, steps }] = pods[WEB].fixes;
  assert.deepEqual([basis, summary], ["run", "Uncordon a"]);
  assert.equal(
    (await runScenario({ ...scenario, steps: [...scenario.steps, ...steps] })).pods[WEB].node,
    "a",
  );
});

test("a large diagnosis is abridged, unless one pod is asked for", async () => {
  const objects = [
    ...Array.from({ length: 120 }, (_, n) => node(`node-${n}`)),
    ...Array.from({ length: 100 }, (_, n) => pod(n ? `web-${n}` : "web", { cpu: "2100m" })),
  ];
  const shape = ({ abridged, groups: [{ count, nodes }], fixes }) => [
    abridged,
    count,
    nodes.length,
    fixes[0].kinds,
  ];
  assert.deepEqual(shape((await explain(objects)).pods[WEB]), [true, 120, 3, ["lower-request"]]);
  assert.deepEqual(shape((await explain(objects, { pod: WEB })).pods[WEB]), [
    undefined,
    120,
    120,
    ["lower-request"],
  ]);
});

test("asking about a pod that has finished or is not there is refused with the reason", async () => {
  const objects = [node("a"), pod("web", { nodeName: "a", status: { phase: "Succeeded" } })];
  await assert.rejects(
    explain(objects, { pod: WEB }),
    /does not wait for the scheduler: it has finished/,
  );
  await assert.rejects(explain(objects, { pod: "web" }), /with its namespace: shop\/web/);
  await assert.rejects(
    explain(objects, { pod: "shop/wbe" }),
    (error) => error instanceof InputError && /Did you mean "shop\/web"/.test(error.message),
  );
});

test("a pod that is pinned to a node is told of that node", async () => {
  const matchFields = [{ key: "metadata.name", operator: "In", values: ["a"] }];
  const required = { nodeSelectorTerms: [{ matchFields }] };
  const { pods } = await explainAndReplay([
    ...["a", "b", "c"].map((name) => node(name)),
    pod("old", { cpu: "2", nodeName: "a" }),
    pod("web", {
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } },
    }),
  ]);
  assert.match(pods[WEB].summary, /^No node can take it\. The nearest miss is a: .*cpu/);
});
