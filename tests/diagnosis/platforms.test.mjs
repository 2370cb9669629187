// Advice fits the platform, and never goes against what its taints and labels mean.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import {
  allFixes,
  caseFile,
  claim,
  explainAndReplay,
  mounting,
  pod,
  taint,
  volume,
  WEB,
  ZONE,
} from "./clusters.mjs";
import {
  aks,
  eks,
  fargate,
  full,
  gke,
  INSTANCE_TYPE,
  k3s,
  karpenter,
  kind,
  openShift,
} from "./platforms.mjs";
import { explain } from "schedscope";

const web = (spec) => pod("web", { cpu: "1", ...spec });
const diagnose = async (...objects) => (await explainAndReplay(objects.flat())).pods[WEB];
const adding = (found) => allFixes(found).find(({ kinds }) => kinds.includes("add-node"));
const kindsOf = (found) => allFixes(found).flatMap(({ kinds }) => kinds);
const newNode = ({ steps }) =>
  steps.flatMap(({ apply }) => apply ?? []).find(({ kind }) => kind === "Node");

function disk(key, zone) {
  const bound = volume("disk", zone);
  bound.spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key = key;
  return [bound, claim("data", { volumeName: "disk" }), web({ volumes: mounting("data") })];
}

test("each platform is recognised, and grows by its own command", async () => {
  const eksctl = { labels: { "alpha.eksctl.io/cluster-name": "shop" } };
  const auto = { labels: { "eks.amazonaws.com/compute-type": "auto" } };
  for (const [platform, pools, node, summary, command] of [
    [
      "EKS",
      [undefined],
      eks("a", "general", "a", eksctl),
      /^Grow the pool of a: .* in us-east-1a/,
      String.raw`aws eks update-nodegroup-config --cluster-name=shop --nodegroup-name="$(kubectl get node/a -o 'jsonpath={.metadata.labels.eks\.amazonaws\.com/nodegroup}')" --scaling-config desiredSize=2`,
    ],
    [
      "EKS Auto Mode",
      ["general-purpose"],
      karpenter("a", "general-purpose", "a", auto),
      /^Leave it to Karpenter/,
      "kubectl get nodepools.karpenter.sh,nodeclaims.karpenter.sh",
    ],
    [
      "GKE",
      ["main"],
      gke("gke-shop-main-1a2b-x", "main", "b"),
      /^Grow the pool main/,
      'gcloud container clusters resize "${CLUSTER:?}" --location="${LOCATION:?}" --node-pool=main --num-nodes=2',
    ],
    [
      "GKE Autopilot",
      ["pool-1"],
      gke("gk3-shop-pool-1-1a2b-x", "pool-1", "b"),
      /^Leave it to Autopilot/,
      "kubectl describe pod/web -n shop",
    ],
    [
      "AKS",
      ["user"],
      aks("aks-user-123-vmss000000", "user", 1),
      /^Grow the pool user/,
      'az aks nodepool scale --resource-group="${RESOURCE_GROUP:?}" --cluster-name="${CLUSTER:?}" --name=user --node-count=2',
    ],
    [
      "OpenShift",
      ["shop-worker-a"],
      openShift("a", "shop-worker-a-x7k2p"),
      /^Grow the pool shop-worker-a/,
      "oc scale machinesets.machine.openshift.io/shop-worker-a -n openshift-machine-api --replicas=2",
    ],
    [
      "k3s",
      [],
      k3s("a"),
      /^Add a node/,
      'k3s agent --server="https://${SERVER:?}:6443" --token="${TOKEN:?}"',
    ],
    [
      "kind",
      [],
      kind("kind-worker"),
      /^Add a node/,
      "# kind cannot add a node. List one more worker in its configuration, and make the cluster again.",
    ],
  ]) {
    const diagnosis = await explainAndReplay([...full(node), web()]);
    assert.equal(diagnosis.platform, platform);
    assert.deepEqual(
      diagnosis.pools.map(({ name }) => name),
      pools,
    );
    const fix = adding(diagnosis.pods[WEB]);
    assert.match(fix.summary, summary);
    assert.equal(fix.commands.at(-1), command);
  }
});

test("a platform's command does nothing until its variables are set, and keeps a name as one word", async () => {
  const node = aks("a", "user", 1);
  const { commands } = adding(await diagnose(full(node), web()));
  const run = (env) =>
    spawnSync("sh", ["-c", `az() { printf '%s\\n' "$@"; }\n${commands.join("\n")}`], {
      env,
      encoding: "utf8",
    });
  assert.equal(run({}).stdout, "");
  assert.match(
    run({ CLUSTER: "my shop", RESOURCE_GROUP: "g" }).stdout,
    /^--cluster-name=my shop$/m,
  );
  const odd = adding(await diagnose(full(openShift("a", "it's $(odd)-x7k2p")), web()));
  assert.match(
    odd.commands[0],
    /^oc scale 'machinesets.machine.openshift.io\/it'\\''s \$\(odd\)' /,
  );
});

test("the platforms' own scheduler names are judged, and never patched", async () => {
  for (const schedulerName of [
    "gke.io/optimize-utilization-scheduler",
    "gke.io/default-scheduler",
    "aks-system",
  ]) {
    const found = await diagnose(full(gke("a", "main", "b")), web({ schedulerName }));
    assert.match(found.message, /1 Insufficient cpu/);
    assert.ok(adding(found) && !kindsOf(found).includes("change-scheduler"));
  }
  const { pods } = await explain(caseFile("managed-scheduler-name"));
  assert.equal(pods["default/api-84b-b"].status, "unschedulable");
});

test("a Fargate pod is Fargate's matter, and a Fargate node is no shape to copy", async () => {
  const metadata = { labels: { "eks.amazonaws.com/fargate-profile": "jobs" } };
  const own = await diagnose(
    eks("a", "general", "a"),
    web({ schedulerName: "fargate-scheduler", metadata }),
  );
  assert.equal(own.status, "other-scheduler");
  assert.match(own.notes[0].message, /Fargate profile jobs/);
  assert.deepEqual(allFixes(own), []);

  const unmatched = await diagnose(fargate("fargate-a"), fargate("fargate-b"), web());
  assert.match(unmatched.summary, /matched no Fargate profile/);
  assert.deepEqual(allFixes(unmatched), []);

  const mixed = await diagnose(fargate("fargate-a"), full(eks("z", "general", "a")), web());
  assert.match(mixed.summary, /nearest miss is z/);
  assert.match(adding(mixed).summary, /like z /);
  assert.doesNotMatch(JSON.stringify(allFixes(mixed)), /fargate/);
});

test("a virtual node is offered only to a pod that asks for it", async () => {
  const virtual = aks("virtual-node", "", 1, {
    cpu: "10000",
    labels: { type: "virtual-kubelet" },
    taints: [taint("virtual-kubelet.io/provider", "azure")],
  });
  const nodes = [virtual, ...full(aks("z", "user", 1))];
  assert.doesNotMatch(JSON.stringify(allFixes(await diagnose(nodes, web()))), /virtual/);
  const asking = await diagnose(nodes, web({ nodeSelector: { type: "virtual-kubelet" } }));
  assert.match(asking.fixes[0].summary, /^Tolerate virtual-kubelet/);
});

test("a start-up taint is waited for, and never tolerated, even beside another taint", async () => {
  for (const key of [
    "node.cilium.io/agent-not-ready",
    "node.cloudprovider.kubernetes.io/uninitialized",
    "karpenter.sh/unregistered",
    "readiness.k8s.io/network",
    "startup-taint.cluster-autoscaler.kubernetes.io/gpu",
  ]) {
    const alone = await diagnose(eks("a", "general", "a", { taints: [taint(key)] }), web());
    assert.match(alone.fixes[0].summary, /^Let a finish starting/);
    const both = await diagnose(
      eks("a", "general", "a", { taints: [taint("team", "x"), taint(key)] }),
      web(),
    );
    for (const { commands } of [...allFixes(alone), ...allFixes(both)])
      assert.ok(!commands.join().includes(key), key);
  }
});

test("a leaving node is neither uncordoned nor tolerated, and hides no node that can be", async () => {
  for (const key of [
    "ToBeDeletedByClusterAutoscaler",
    "karpenter.sh/disrupted",
    "cloud.google.com/impending-node-termination",
  ]) {
    const cordon = taint("node.kubernetes.io/unschedulable");
    const leaving = eks("a", "general", "a", {
      taints: [cordon, taint(key)],
      spec: { unschedulable: true },
    });
    const found = await diagnose(
      leaving,
      eks("b", "general", "a", { taints: [taint(key)] }),
      web(),
    );
    assert.deepEqual(kindsOf(found), ["add-node"]);
    assert.deepEqual(newNode(adding(found)).spec.taints, []);
    assert.match(found.notes[0].message, /a and b are being removed/);
    const resting = eks("c", "general", "a", { taints: [cordon], spec: { unschedulable: true } });
    assert.equal((await diagnose(leaving, resting, web())).fixes[0].summary, "Uncordon c");
  }
});

test("spot nodes come with a warning, and hardware and reserved ones are never the first choice", async () => {
  const beside = (key, value) =>
    diagnose(
      aks("a", "other", 1, { taints: [taint(key, value)] }),
      full(aks("b", "user", 1)),
      web(),
    );
  const tolerating = (found) =>
    allFixes(found).find(({ kinds }) => kinds.includes("add-toleration"));
  const spot = tolerating(await beside("kubernetes.azure.com/scalesetpriority", "spot"));
  assert.equal(spot.guard, undefined);
  assert.match(spot.sideEffects[0], /take it back/);
  for (const [key, value, guard] of [
    ["sku", "gpu", "Guard.HardwareTaint"],
    ["kubernetes.io/arch", "arm64", "Guard.HardwareTaint"],
    ["CriticalAddonsOnly", "true", "Guard.ReservedTaint"],
  ]) {
    const found = await beside(key, value);
    assert.match(found.fixes[0].summary, /^Grow the pool user/);
    assert.equal(tolerating(found).guardCode, guard);
  }
});

test("EKS's pools are named where there are several to tell apart", async () => {
  const nodes = [eks("a", "general", "a"), eks("b", "batch", "b")].flatMap((node) => full(node));
  const { summary, commands } = adding(
    await diagnose(nodes, web({ nodeSelector: { [ZONE]: "us-east-1b" } })),
  );
  assert.match(summary, /^Grow the pool batch: /);
  assert.match(commands.at(-1), / --nodegroup-name=batch /);
});

test("a disk in a zone without nodes gets a node there, by every label and by the platform's command", async () => {
  for (const [node, key, zone, summary, flag] of [
    [
      eks("a", "general", "a"),
      "topology.ebs.csi.aws.com/zone",
      "us-east-1c",
      /^Make a copy of the pool of a in us-east-1c/,
      "--node-type=m5.large --node-zones=us-east-1c",
    ],
    [
      gke("a", "main", "b"),
      "topology.gke.io/zone",
      "europe-west1-d",
      /^Extend the pool main to europe-west1-d/,
      "--node-locations=europe-west1-b,europe-west1-d main",
    ],
    [
      aks("a", "user", 1),
      "topology.disk.csi.azure.com/zone",
      "westeurope-3",
      /^Make a copy of the pool user in westeurope-3/,
      "--zones=3",
    ],
  ]) {
    const [fix] = (await diagnose(node, disk(key, zone))).fixes;
    assert.match(fix.summary, summary);
    assert.ok(
      !fix.summary.includes(key) && fix.commands.at(-1).endsWith(flag),
      fix.commands.at(-1),
    );
    const { labels } = newNode(fix).metadata;
    assert.deepEqual([labels[ZONE], labels[key]], [zone, zone]);
  }
  const abroad = await diagnose(eks("a", "general", "a"), disk(ZONE, "eu-west-1a"));
  assert.equal(adding(abroad), undefined);
});

test("the pool that is in the disk's zone is the one to grow", async () => {
  const nodes = full(eks("a", "in-a", "a"), eks("b", "in-b", "b"));
  const found = await diagnose(nodes, disk("topology.ebs.csi.aws.com/zone", "us-east-1b"));
  assert.match(found.fixes[0].summary, /^Grow the pool in-b: add a node like b/);
});

test("a node that lacks a driver's zone key needs the driver, and not a label", async () => {
  const key = "topology.ebs.csi.aws.com/zone";
  const node = eks("a", "general", "a", { labels: { [key]: undefined } });
  for (const rest of [disk(key, "us-east-1a"), web({ nodeSelector: { [key]: "us-east-1a" } })]) {
    const found = await diagnose(node, rest);
    assert.match(found.fixes[0].summary, /^Get the disk's CSI driver running on a/);
    assert.doesNotMatch(
      allFixes(found)
        .flatMap(({ commands }) => commands)
        .join(),
      /kubectl label/,
    );
  }
});

test("no new node has labels that contradict each other", async () => {
  const nodes = full(
    eks("a", "general", "a"),
    eks("b", "large", "a", { labels: { [INSTANCE_TYPE]: "m5.xlarge" } }),
  );
  const selecting = (nodeSelector, spec) => diagnose(nodes, web({ nodeSelector, ...spec }));
  const pool = "eks.amazonaws.com/nodegroup";
  assert.match(
    adding(await selecting({ [pool]: "large" })).summary,
    /^Grow the pool large: add a node like b \([^)]*\)$/,
  );
  for (const [selector, spec] of [
    [{ [pool]: "general", [INSTANCE_TYPE]: "m5.xlarge" }],
    [{ [INSTANCE_TYPE]: "m5.large", "kubernetes.io/arch": "arm64" }],
    [{ [INSTANCE_TYPE]: "m5.large" }, { cpu: "8" }],
    [{ [pool]: "general" }, { cpu: "8" }],
    [{ [ZONE]: "us-east-1b", "topology.ebs.csi.aws.com/zone": "us-east-1c" }],
  ])
    assert.equal(adding(await selecting(selector, spec)), undefined, JSON.stringify(selector));

  const other = await selecting({ [INSTANCE_TYPE]: "m6g.large" });
  assert.ok(!kindsOf(other).includes("correct-label"));
  assert.equal(newNode(adding(other)).metadata.labels["kubernetes.io/arch"], undefined);
  assert.match(adding(other).commands.at(-1), /^eksctl create nodegroup .* --node-type=m6g.large/);
  const spot = await selecting({ "eks.amazonaws.com/capacityType": "SPOT" });
  assert.ok(!kindsOf(spot).includes("label-node"));
  assert.match(adding(spot).commands.at(-1), / --spot$/);
});

test("a request that EKS injects, and a GPU that no node offers, are explained", async () => {
  const { pods } = await explain(caseFile("request-added-by-a-webhook"));
  assert.match(Object.values(pods)[0].notes[0].message, /SecurityGroupPolicy/);
  const gpu = { "nvidia.com/gpu": "1" };
  const found = await diagnose(
    gke("a", "gpu", "b", { labels: { "cloud.google.com/gke-accelerator": "nvidia-l4" } }),
    web({ container: { resources: { requests: gpu, limits: gpu } } }),
  );
  assert.match(found.summary, /a has a GPU by its labels, but offers none/);
});

test("a new pool's command gives it the name, the GPU and the system that the pod selects", async () => {
  const command = async (nodes, nodeSelector) =>
    adding(await diagnose(full(nodes), web({ nodeSelector }))).commands.at(-1);
  assert.match(
    await command(aks("a", "user", "1"), { agentpool: "batch" }),
    / --name=batch .*--node-vm-size=Standard_D2s_v5 /,
  );
  assert.match(
    await command(aks("a", "user", "1"), { "kubernetes.io/os": "windows" }),
    / --os-type=Windows$/,
  );
  assert.match(
    await command(gke("a", "main", "b"), { "cloud.google.com/gke-accelerator": "nvidia-l4" }),
    / --accelerator=type=nvidia-l4,count="\$\{GPUS:\?\}"/,
  );
});

test("a Windows node is no model for a pod that does not ask for one, and a fix that leads there says so", async () => {
  const windows = aks("win", "npwin", "1", { labels: { "kubernetes.io/os": "windows" } });
  const nodeSelector = { tier: "batch" };
  const found = await diagnose(windows, full(aks("tux", "user", "1")), web({ nodeSelector }));
  assert.match(found.fixes[0].summary, /add a node like tux /);
  const there = allFixes(found).filter(({ node }) => node === "win");
  assert.ok(there.length > 0);
  for (const { sideEffects } of there) assert.match(sideEffects.join(), /win runs Windows/);
});
