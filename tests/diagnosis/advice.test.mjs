// A fix must work as the user applies it, and an answer must not claim more than the dump shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import {
  allFixes,
  caseFile,
  claim,
  csiDriver,
  csiNode,
  explainAndReplay,
  HOSTNAME,
  mounting,
  node,
  object,
  ownedBy,
  pod,
  storageClass,
  taint,
  volume,
  WEB,
  ZONE,
} from "./clusters.mjs";

const diagnoseCase = async (name) => Object.values((await explain(caseFile(name))).pods)[0];
const diagnose = async (objects, key = WEB, kubernetes) =>
  (await explainAndReplay(objects, kubernetes)).pods[key];
const kindsOf = (found) => allFixes(found).flatMap(({ kinds }) => kinds);
const ownerPatch = ({ commands }) =>
  JSON.parse(/kubectl patch \w+\/\S+ -n \S+ -p '(.*)'/.exec(commands.join())[1]);

const labels = { app: "web" };
const inShop = { namespace: "shop" };
const replica = (name, kind, owner, more, ownLabels) =>
  pod(name, { metadata: ownedBy(kind, owner, { ...labels, ...ownLabels }), ...more });
function workload(kind, name, podFields, spec, rest, metadata) {
  const template = { metadata: { labels }, spec: pod("", podFields).spec };
  const fields = { spec: { selector: { matchLabels: labels }, template, ...spec }, ...rest };
  return object(kind === "Job" ? "batch/v1" : "apps/v1", kind, name, fields, {
    ...inShop,
    uid: name,
    ...metadata,
  });
}
const limitRange = (limit) =>
  object(
    "v1",
    "LimitRange",
    "bounds",
    { spec: { limits: [{ type: "Container", ...limit }] } },
    inShop,
  );

test("an injected sidecar is counted, and never patched", async () => {
  const { fixes, summary } = await diagnoseCase("injected-sidecar");
  assert.deepEqual(ownerPatch(fixes[0]).spec.template.spec.containers, [
    { name: "c", resources: { requests: { cpu: "50m" } } },
  ]);
  assert.match(summary, /does not ask for the cpu request of container mesh-proxy/);
});

test("a request that a webhook added is not dropped", async () => {
  const found = await diagnoseCase("request-added-by-a-webhook");
  assert.match(
    found.summary,
    /template of ReplicaSet proxy-5d8 does not ask for the vpc\S+ request/,
  );
  assert.deepEqual(kindsOf(found), ["add-node"]);
});

test("a selector is corrected only if it is the template's", async () => {
  const nodeSelector = { disk: "sdd" };
  const fixesWith = async (template) =>
    kindsOf(
      await diagnose([
        node("a", { labels: { disk: "ssd" } }),
        workload("ReplicaSet", "web", template),
        replica("web", "ReplicaSet", "web", { nodeSelector }),
      ]),
    );
  assert.equal((await fixesWith({ nodeSelector }))[0], "correct-label");
  assert.deepEqual(await fixesWith({}), ["add-node"]);
});

test("a toleration joins the template's own, and not those that admission added", async () => {
  const [own, injected] = ["own", "injected"].map((key) => ({ key, operator: "Exists" }));
  const { fixes } = await diagnose([
    node("a", { labels: { pool: "batch" }, taints: [taint("pool", "batch")] }),
    workload("ReplicaSet", "web", { nodeSelector: { pool: "batch" }, tolerations: [own] }),
    replica("web", "ReplicaSet", "web", {
      nodeSelector: { pool: "batch" },
      tolerations: [own, injected],
    }),
  ]);
  assert.deepEqual(
    ownerPatch(fixes[0]).spec.template.spec.tolerations.map(({ key }) => key),
    ["own", "pool"],
  );
});

test("a change that admission would refuse or undo is not offered", async () => {
  const short = [node("a"), pod("old", { cpu: "1200m", nodeName: "a" }), pod("web", { cpu: "1" })];
  for (const [min, isOffered] of [
    ["800m", true],
    ["900m", false],
  ]) {
    const found = await diagnose([...short, limitRange({ min: { cpu: min } })]);
    assert.equal(kindsOf(found).includes("lower-request"), isOffered, min);
  }
  const nodeSelector = { sandbox: "yes" };
  const runtime = object("node.k8s.io/v1", "RuntimeClass", "safe", {
    handler: "safe",
    scheduling: { nodeSelector },
  });
  const sandboxed = await diagnose([
    node("a"),
    runtime,
    pod("web", { runtimeClassName: "safe", nodeSelector }),
  ]);
  assert.deepEqual(kindsOf(sandboxed), ["label-node", "add-node"]);
  const annotations = { "scheduler.alpha.kubernetes.io/node-selector": "sandbox=yes" };
  const home = object("v1", "Namespace", "shop", {}, { annotations });
  assert.deepEqual(kindsOf(await diagnose([node("a"), home, pod("web", { nodeSelector })])), [
    "label-node",
    "add-node",
  ]);
  const other = object("scheduling.k8s.io/v1", "PriorityClass", "other", { value: -5 });
  const classless = await diagnose([
    node("a"),
    other,
    pod("web", { cpu: "2100m", priorityClassName: "gone", priority: 7 }),
  ]);
  assert.deepEqual(kindsOf(classless), ["add-node"]);
});

test("no fix takes away what the pod is for", async () => {
  const gpus = { container: { resources: { limits: { "nvidia.com/gpu": "2" } } } };
  for (const objects of [
    [node("a"), pod("web", gpus)],
    [node("a", { more: { "nvidia.com/gpu": "1" } }), pod("web", gpus)],
    [
      node("a"),
      pod("old", { cpu: "1950m", nodeName: "a", priority: 2e9 }),
      pod("web", { cpu: "1" }),
    ],
    [
      node("a", { labels: { "kubernetes.io/os": "linux" } }),
      pod("web", { nodeSelector: { "kubernetes.io/os": "windows" } }),
    ],
  ]) {
    assert.deepEqual(kindsOf(await diagnose(objects)), ["add-node"]);
  }
});

test("beside a nominated pod, a request is lowered no further than it must be", async () => {
  const { fixes } = await diagnose([
    node("a"),
    node("b"),
    pod("leaving", {
      cpu: "500m",
      nodeName: "a",
      metadata: { deletionTimestamp: "2026-01-01T00:00:00Z" },
    }),
    pod("urgent", {
      cpu: "2",
      priority: 10,
      nodeSelector: { [HOSTNAME]: "a" },
      status: { nominatedNodeName: "a" },
    }),
    pod("old", { cpu: "800m", nodeName: "b" }),
    pod("web", { cpu: "1600m" }),
  ]);
  assert.deepEqual(
    [fixes[0].summary, fixes[0].node],
    ["Lower the cpu request from 1600m to 1200m", "b"],
  );
});

test("a rollout that a lower request would stall is given room, and then ends", async () => {
  const input = caseFile("rollout-stalls-again");
  const [{ summary, sideEffects, ...fix }] = (await diagnoseCase("rollout-stalls-again")).fixes;
  assert.equal(summary, "Lower the cpu request from 1000m to 800m");
  assert.match(sideEffects.join(), /maxUnavailable becomes 1/);
  const merge = ownerPatch(fix);
  merge.spec.template.spec.containers[0].image = "app:1";
  const steps = JSON.stringify([{ patch: { kind: "Deployment", name: "web", merge } }]);
  const { pods } = await runScenario(`${input}steps: ${steps}\n`);
  assert.deepEqual(
    Object.values(pods).map(({ node }) => node),
    ["a", "a", "a"],
  );
});

test("a lower request that only moves the wait on to the next replica is no fix", async () => {
  const large = { cpu: "1500m" };
  const found = await diagnose(
    [
      node("a"),
      pod("old", { cpu: "1", nodeName: "a", priority: 2e9 }),
      workload("StatefulSet", "web", large, { replicas: 2 }),
      replica("web-0", "StatefulSet", "web", large),
    ],
    "shop/web-0",
  );
  assert.deepEqual(kindsOf(found), ["add-node"]);
});

test("a surge that cannot fit is fixed by the strategy alone", async () => {
  const large = { cpu: "1500m" };
  const newer = { ...large, container: { image: "app:2" } };
  const set = (name, fields) =>
    workload("ReplicaSet", name, fields, {}, {}, ownedBy("Deployment", "web", labels));
  const { fixes } = await diagnose(
    [
      node("a"),
      workload("Deployment", "web", newer),
      set("web-old", large),
      set("web-new", newer),
      replica("web-old-1", "ReplicaSet", "web-old", { ...large, nodeName: "a" }),
      replica("web-new-1", "ReplicaSet", "web-new", newer),
    ],
    "shop/web-new-1",
  );
  assert.deepEqual([fixes[0].kinds, fixes[0].victims], [["roll-out"], []]);
  assert.deepEqual(ownerPatch(fixes[0]), {
    spec: { strategy: { rollingUpdate: { maxUnavailable: 1 } } },
  });
});

test("old replicas that repel the new ones are all stopped first", async () => {
  const term = { labelSelector: { matchLabels: labels }, topologyKey: HOSTNAME };
  const apart = {
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
  };
  const strategy = { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } };
  const { fixes } = await diagnose(
    [
      node("a"),
      node("b"),
      workload("Deployment", "web", apart, { replicas: 3, strategy }),
      workload(
        "ReplicaSet",
        "web-old",
        apart,
        { replicas: 3 },
        {},
        ownedBy("Deployment", "web", labels),
      ),
      ...["a", "b", undefined].map((nodeName, index) =>
        replica(`web-old-${index}`, "ReplicaSet", "web-old", { ...apart, nodeName }),
      ),
    ],
    "shop/web-old-2",
    "1.34",
  );
  // Before 1.36, an old pod's departure does not wake a new one that its anti-affinity turned away.
  const relaxing = fixes.find(({ kinds }) => kinds.includes("relax-pod-affinity"));
  assert.equal(ownerPatch(relaxing).spec.strategy.type, "Recreate");
});

test("a StatefulSet that is stuck on a pod of its old template only needs that pod deleted", async () => {
  const { fixes, summary } = await diagnose(
    [
      node("a"),
      workload(
        "StatefulSet",
        "web",
        { cpu: "1" },
        {},
        { status: { currentRevision: "web-a", updateRevision: "web-b" } },
      ),
      replica("web-0", "StatefulSet", "web", { cpu: "3" }, { "controller-revision-hash": "web-a" }),
    ],
    "shop/web-0",
  );
  assert.match(summary, /made from an older template of StatefulSet web/);
  assert.deepEqual(fixes[0].kinds, ["roll-out"]);
  assert.match(fixes[0].commands[0], /echo .*\nkubectl delete pods .*name=web-0\S*$/);
});

test("a StatefulSet's pod is not deleted while an unready one before it would keep it away", async () => {
  const kindsIf = async (status) => {
    const first = {
      nodeName: "a",
      cpu: "1100m",
      status: { conditions: [{ type: "Ready", status }] },
    };
    const objects = [
      node("a"),
      workload("StatefulSet", "web", { cpu: "1100m" }, { replicas: 2 }),
      replica("web-0", "StatefulSet", "web", first),
      replica("web-1", "StatefulSet", "web", { cpu: "1100m" }),
    ];
    return kindsOf(await diagnose(objects, "shop/web-1"));
  };
  assert.deepEqual(await kindsIf("True"), ["lower-request", "add-node"]);
  assert.deepEqual(await kindsIf("False"), ["add-node"]);
});

test("a Job is not made again while it runs, and only as a last choice once it has done work", async () => {
  const large = { cpu: "1100m", restartPolicy: "Never" };
  const lowering = async (other) => {
    const objects = [
      node("a", { cpu: "2" }),
      workload("Job", "web", large, { parallelism: 2, manualSelector: true }),
      replica("web", "Job", "web", large),
      ...other,
    ];
    return allFixes(await diagnose(objects)).find(({ kinds }) => kinds.includes("lower-request"));
  };
  const tenant = pod("old", { ...large, nodeName: "a" });
  assert.equal((await lowering([tenant])).guard, undefined);
  assert.equal(
    await lowering([replica("web-2", "Job", "web", { ...large, nodeName: "a" })]),
    undefined,
  );
  const done = replica("web-2", "Job", "web", {
    ...large,
    nodeName: "a",
    status: { phase: "Succeeded" },
  });
  assert.match((await lowering([tenant, done])).guard, /does again what it has already finished/);
});

test("stopping a pod that nothing makes again is guarded, and one that only comes back is no fix", async () => {
  const shared = [
    node("a"),
    claim("data", { volumeName: "disk", accessModes: ["ReadWriteOncePod"] }),
    volume("disk"),
    pod("web", { volumes: mounting("data") }),
  ];
  const holder = (metadata) => pod("old", { nodeName: "a", volumes: mounting("data"), metadata });
  const bare = await diagnose([...shared, holder()]);
  assert.deepEqual(bare.fixes, []);
  assert.ok(
    bare.lastResorts.length > 0 &&
      bare.lastResorts.every(({ guard }) => /No controller makes shop\/old/.test(guard)),
  );
  assert.ok(
    !kindsOf(await diagnose([...shared, holder(ownedBy("ReplicaSet", "old"))])).includes(
      "delete-pod",
    ),
  );
});

test("a new node is in the volume's zone by every label", async () => {
  const [{ summary, steps }] = (await diagnoseCase("volume-in-a-zone-without-nodes")).fixes;
  assert.match(summary, /^Add a node .* in east-b\)/);
  const made = steps[0].apply[0].metadata.labels;
  assert.deepEqual([made[ZONE], made["topology.disk.example.com/zone"]], ["east-b", "east-b"]);
});

test("a pod whose storage capacity is unseen is not judged, and is once it is seen", async () => {
  const input = caseFile("storage-capacity-unseen");
  const { status, gaps } = await diagnoseCase("storage-capacity-unseen");
  assert.equal(status, "unjudged");
  assert.match(gaps[0].command, /csidrivers,csistoragecapacities/);
  const statusWith = async (spec) => {
    const whole = `${input}  - ${JSON.stringify(csiDriver("lvm.example.com", spec))}\n  - ${JSON.stringify(object("v1", "Namespace", "default"))}\n`;
    return (await explain(whole)).pods["default/p"].status;
  };
  assert.equal(await statusWith({ storageCapacity: true }), "unschedulable");
  assert.equal(await statusWith({}), "fits");
});

test("a claim that waits for a missing provisioner is the answer", async () => {
  const { status, summary, fixes } = await diagnoseCase("volume-never-provisioned");
  assert.deepEqual([status, fixes[0].kinds], ["provisioning", ["fix-volume"]]);
  assert.match(summary, /claim data waits for disk.example.com, which no node has/);
  const untried = await diagnose([
    node("a"),
    csiNode("a"),
    storageClass("fast"),
    claim("data", { storageClassName: "fast" }),
    pod("web", { volumes: mounting("data") }),
  ]);
  assert.equal(untried.status, "provisioning");
});

test("a gap that can only hide a blocker is decisive only for a pod that seems to fit", async () => {
  const statusAt = async (cpu) =>
    (
      await diagnose([
        node("a"),
        claim("data", { volumeName: "disk" }),
        volume("disk"),
        pod("web", { cpu, volumes: mounting("data") }),
      ])
    ).status;
  assert.deepEqual([await statusAt("1"), await statusAt("3")], ["unjudged", "unschedulable"]);
});

test("a pod that the cluster could not place does not fit for lack of the other pods", async () => {
  const status = {
    conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable" }],
  };
  const objects = [node("a"), pod("web", { status })];
  const partial = await diagnose(objects);
  assert.deepEqual([partial.status, partial.gaps[0].topic], ["unjudged", "pods"]);
  assert.equal((await diagnose([...objects, object("v1", "Namespace", "shop")])).status, "fits");
});
