// What Cluster Autoscaler and Karpenter have written into a dump is read, and explained.
import assert from "node:assert/strict";
import { test } from "node:test";
import { allFixes, explainAndReplay, object, pod, taint, WEB, ZONE } from "./clusters.mjs";
import {
  aks,
  autoscalerStatus,
  eks,
  event,
  full,
  gke,
  INSTANCE_TYPE,
  karpenter,
  nodePool,
  statusYaml,
} from "./platforms.mjs";

const web = (spec) => pod("web", { cpu: "1", ...spec });
const diagnose = async (...objects) => (await explainAndReplay(objects.flat())).pods[WEB];
const adding = (found) => allFixes(found).find(({ kinds }) => kinds.includes("add-node"));
const detailsOf = ({ notes }) => notes.flatMap(({ details }) => details).join("\n");

const AT_MAX = "pod didn't trigger scale-up: 1 max node group size reached";
const GREW = "pod triggered scale-up: [{eks-general-7ac1 1->2 (max: 5)}]";

test("a group at its maximum is named, in each form of the status, with the command that raises it", async () => {
  const url =
    "https://www.googleapis.com/compute/v1/projects/shop/zones/europe-west1-b/instanceGroups";
  const table = `Cluster-autoscaler status at 2026-11-02 08:00:00 +0000 UTC:
Cluster-wide:
  Health:      Healthy (ready=1 unready=0 notStarted=0 registered=1)
NodeGroups:
  Name:        aks-user-123-vmss
  Health:      Healthy (ready=1 unready=0 registered=1 cloudProviderTarget=1 (minSize=1, maxSize=1))
  ScaleUp:     NoActivity (ready=1 cloudProviderTarget=1)`;
  const sorted = `nodeGroups:
- health: {cloudProviderTarget: 0, maxSize: 9, minSize: 0}
  name: ${url}/gke-shop-other-9f9f-grp
- health: {cloudProviderTarget: 1, maxSize: 1, minSize: 1}
  name: ${url}/gke-shop-a-long-na-1a2b-grp`;
  for (const [node, status, group, flags] of [
    [
      eks("a", "general", "a"),
      statusYaml(["eks-general-7ac1", 1, 1], ["eks-general-gpu-8bd2", 0, 4]),
      "eks-general-7ac1",
      "desiredSize=2,maxSize=2",
    ],
    [
      aks("a", "user", 1),
      table,
      "aks-user-123-vmss",
      "--update-cluster-autoscaler --min-count=1 --max-count=2",
    ],
    [
      gke("gke-shop-a-long-na-1a2b-x7k2", "a-long-name", "b"),
      sorted,
      "gke-shop-a-long-na-1a2b-grp",
      "--min-nodes=1 --max-nodes=2 a-long-name",
    ],
  ]) {
    const found = await diagnose(
      full(node),
      web(),
      autoscalerStatus(status),
      event(web(), "NotTriggerScaleUp", AT_MAX),
    );
    assert.match(found.summary, /Cluster Autoscaler has found no group to grow/);
    assert.equal(found.notes[0].reported, AT_MAX);
    assert.ok(detailsOf(found).includes(`${group} is at its maximum of 1`), detailsOf(found));
    assert.match(adding(found).summary, /^Raise the maximum of the pool/);
    assert.ok(adding(found).commands.at(-1).endsWith(flags), adding(found).commands.at(-1));
  }
});

test("the latest event decides, and one about an earlier pod of that name does not count", async () => {
  const cluster = [...full(eks("a", "general", "a")), web()];
  const refusal = event(web(), "NotTriggerScaleUp", AT_MAX);
  const later = event(web(), "TriggeredScaleUp", GREW, "2026-11-02T08:05:00Z");
  const status = autoscalerStatus(statusYaml(["eks-general-7ac1", 1, 5, "OutOfResource"]));
  const found = await diagnose(cluster, later, refusal);
  assert.match(found.summary, /has asked for a node/);
  assert.match(found.fixes[0].summary, /^Wait for Cluster Autoscaler/);

  const failing = await diagnose(cluster, later, status);
  assert.match(detailsOf(failing), /failed to grow \(OutOfResource\)/);
  assert.doesNotMatch(adding(failing).summary, /^Wait/);

  later.involvedObject.uid = "earlier";
  assert.match((await diagnose(cluster, later, refusal)).summary, /found no group/);
});

const CPU = "karpenter.k8s.aws/instance-cpu";
const CATEGORY = ["karpenter.k8s.aws/instance-category", "In", "c", "m", "r"];
const launched = full(karpenter("a", "default", "a"));

test("with Karpenter, a size or label that no node has proves nothing", async () => {
  const pool = nodePool("default", { requirements: [CATEGORY, ["team", "In", "web", "webs"]] });
  const nodes = full(karpenter("a", "default", "a", { labels: { team: "webs" } }));
  for (const spec of [
    { cpu: "16" },
    { nodeSelector: { [INSTANCE_TYPE]: "m5.xlarge" } },
    { nodeSelector: { team: "web" } },
    { nodeSelector: { [ZONE]: "us-east-1c" } },
  ]) {
    const diagnosis = await explainAndReplay([...nodes, pool, web(spec)]);
    const found = diagnosis.pods[WEB];
    assert.match(found.summary, /prove nothing: its NodePool default may launch one/);
    assert.match(found.fixes[0].summary, /^Leave it to Karpenter and its NodePool default/);
    assert.match(detailsOf(found), /not simulated/);
    assert.deepEqual(diagnosis.warnings, []);
  }
  assert.match(
    (await diagnose(launched, web({ cpu: "16" }))).summary,
    /NodePools are not in the input/,
  );
});

test("each NodePool says what rules the pod out", async () => {
  const gpu = { "nvidia.com/gpu": "1" };
  for (const [pool, spec, why] of [
    [
      { requirements: [["kubernetes.io/arch", "In", "amd64"]] },
      { nodeSelector: { "kubernetes.io/arch": "arm64" } },
      /needs kubernetes.io\/arch=arm64, but the pool has kubernetes.io\/arch=amd64/,
    ],
    [{}, { nodeSelector: { team: "ml" } }, /does not define that label/],
    [{ labels: { team: "web" } }, { nodeSelector: { team: "ml" } }, /pool has team=web/],
    [
      { requirements: [[ZONE, "NotIn", "us-east-1c"]] },
      { nodeSelector: { "topology.ebs.csi.aws.com/zone": "us-east-1c" } },
      /us-east-1c/,
    ],
    [{ requirements: [[CPU, "Lte", "8"]] }, { cpu: "8" }, /instance-cpu/],
    [
      { requirements: [CATEGORY] },
      { container: { resources: { requests: gpu, limits: gpu } } },
      /instance-category/,
    ],
    [
      { requirements: [CATEGORY] },
      { nodeSelector: { [INSTANCE_TYPE]: "t3.large" } },
      /instance-category/,
    ],
    [{ taints: [taint("dedicated", "ml")] }, {}, /does not tolerate its taint dedicated=ml/],
    [
      { ready: { status: "False", reason: "NodeClassNotReady" } },
      {},
      /not ready \(NodeClassNotReady\)/,
    ],
  ]) {
    const found = await diagnose(launched, nodePool("default", pool), web(spec));
    assert.match(found.summary, /None of Karpenter's NodePools allows/);
    assert.match(detailsOf(found), why);
    assert.doesNotMatch(adding(found)?.summary ?? "", /^Leave it/);
  }
});

test("a NodePool at its limit is raised by a whole machine", async () => {
  const pool = nodePool("default", {
    limits: { cpu: 2, memory: "100Gi" },
    used: { cpu: "2", memory: "8Gi" },
  });
  const found = await diagnose(launched, pool, web());
  assert.match(found.summary, /NodePool default, but that is at its cpu limit/);
  assert.deepEqual(found.fixes[0].commands, [
    `kubectl patch nodepools.karpenter.sh/default --type merge -p '{"spec":{"limits":{"cpu":"4"}}}'`,
  ]);
});

test("a nominated pod's NodeClaim tells how far its node is, and a pool's start-up taint is waited for", async () => {
  const conditions = [
    { type: "Launched", status: "True" },
    { type: "Registered", status: "Unknown", reason: "NodeNotFound" },
  ];
  const nodeClaim = object("karpenter.sh/v1", "NodeClaim", "default-x7k2p", {
    status: { conditions },
  });
  const nominated = event(web(), "Nominated", "Pod should schedule on: nodeclaim/default-x7k2p");
  const found = await diagnose(launched, nodePool("default"), nodeClaim, web(), nominated);
  assert.match(found.summary, /Karpenter has chosen a node/);
  assert.match(
    detailsOf(found),
    /default-x7k2p has a machine that has not joined the cluster yet \(NodeNotFound\)/,
  );

  const taints = [taint("example.com/warming")];
  const warming = await diagnose(
    karpenter("a", "default", "a", { taints }),
    nodePool("default", { startupTaints: taints }),
    web(),
  );
  assert.match(warming.fixes[0].summary, /^Let a finish starting/);
  assert.ok(allFixes(warming).every(({ kinds }) => !kinds.includes("add-toleration")));
});

test("a NodePool or an event of any shape refuses no dump", async () => {
  const odd = [7, "text", [], [7], { key: 7 }, [{ key: [], operator: "Gt", values: ["x"] }]];
  const objects = odd.flatMap((value, i) => [
    object("karpenter.sh/v1", "NodePool", `p${i}`, {
      spec: {
        limits: value,
        weight: value,
        template: { spec: { requirements: value, taints: value } },
      },
      status: value,
    }),
    object("v1", "Event", `e${i}`, { involvedObject: value, message: value, reason: value }),
  ]);
  assert.equal(
    (await diagnose(launched, objects, autoscalerStatus(7), web())).status,
    "unschedulable",
  );
});

const group = (name, spec, labels) => ({
  apiVersion: "schedscope/v1",
  kind: "NodeGroup",
  metadata: { name },
  spec: {
    size: 1,
    zones: ["a"],
    template: {
      metadata: { labels },
      status: { allocatable: { cpu: 2, memory: "8Gi", pods: 10 } },
    },
    ...spec,
  },
});

test("advice speaks of the NodeGroups of the input", async () => {
  const busy = pod("busy", { cpu: "1900m", nodeName: "general-1" });
  for (const [groups, spec, summary] of [
    [[group("general")], {}, /^Raise the max of the NodeGroup general from 1 to 2/],
    [[group("general", { max: 3 })], {}, /^Grow the NodeGroup general/],
    [[group("general"), group("spare", { size: 0, max: 2 })], {}, /^Grow the NodeGroup spare/],
    [
      [group("general", { max: 3 })],
      { nodeSelector: { [ZONE]: "c" } },
      /^Add the zone c to the NodeGroup general, since no group/,
    ],
    [
      [group("general", { max: 3 }), group("ml", { size: 0, max: 2 }, { team: "ml" })],
      { nodeSelector: { team: "ml" } },
      /^Grow the NodeGroup ml/,
    ],
    [[group("general", { max: 3 })], { cpu: "8" }, /^Add a NodeGroup/],
  ])
    assert.match(adding(await diagnose(groups, busy, web(spec))).summary, summary);
  const stuck = await diagnose(group("general"), busy, web());
  assert.match(stuck.summary, /no NodeGroup to grow/);
  assert.match(detailsOf(stuck), /general.*max/);
  const first = await diagnose(group("general", { size: 0, max: 2 }), {
    ...web(),
    metadata: { name: "web", namespace: "shop" },
  });
  assert.match(first.fixes[0].summary, /^Grow the NodeGroup general: add a node \(2 cpu/);
});
