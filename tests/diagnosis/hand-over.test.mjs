// A hand-over, played, gives the original's answer, and has none of its names. SEEDS=50 runs more.
import assert from "node:assert/strict";

import { test } from "node:test";
import { runScenario } from "schedscope";

import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { FAMILIES } from "../oracle/generate/families.mjs";

import { newEngine } from "../support/engines.mjs";
import {
  caseFile,
  claim,
  csiNode,
  generatedAtOnce,
  claiming,
  devices,
  HOSTNAME,
  storageClass,
  mounting,
  node,
  object,
  ownedBy,
  pod,
  taint,
  volume,
  WEB,
  ZONE,
} from "./clusters.mjs";

const SEEDS = Number(process.env.SEEDS ?? 2);
const [theirs, ours] = [newEngine(), newEngine()];

async function open(engine, content) {
  const { scenario } = await readKeptFields([{ content }]);
  const { waiting } = await engine.request("openCase", { case: "input", scenario });
  return waiting;
}

/** The status, and which plugins refuse together, each with the field of the pod that it blames. */
async function answerOf(engine, key) {
  const found = await engine.request("diagnose", { case: "input", pod: key, thorough: true });
  const causes = (blockers = []) => blockers.map(({ plugin }) => plugin).join(" + ");
  const nodes = (found.groups ?? []).flatMap(({ nodes }) => nodes);
  const all = [causes(found.podBlockers), ...nodes.map(({ blockers }) => causes(blockers))];
  return { status: found.status, causes: [...new Set(all)].filter(Boolean).sort() };
}

/** Of the case that is open. Returns the hand-over's text, and the answer. */
async function handOver(key) {
  const answer = await answerOf(theirs, key);
  if (["fits", "unjudged", "terminating"].includes(answer.status)) return { answer };
  const small = await theirs.request("handOver", { case: "input", pod: key });
  assert.ok(small, `there is no hand-over of ${key}: ${JSON.stringify(answer)}`);
  const text = JSON.stringify(small.scenario);
  await open(ours, text);
  assert.deepEqual(await answerOf(ours, small.pod), answer, key);
  const { pods } = await runScenario(text, { trace: false });
  assert.equal(pods[small.pod].node, undefined, key);
  return { text, answer };
}

test("[slow] on generated clusters, every kind of cause is handed over with the same answer", async () => {
  const seen = new Set();
  for (const family of Object.keys(FAMILIES)) {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { cluster, scheduler } = generatedAtOnce(family, seed);
      // Some families have objects that are meant to be refused.
      const waiting = await open(theirs, { cluster, scheduler }).catch(() => []);
      for (const key of waiting) {
        const { answer } = await handOver(key).catch((cause) => {
          throw new Error(`${family} ${seed}`, { cause });
        });
        for (const plugin of answer.causes.flatMap((one) => one.split(" + "))) seen.add(plugin);
        seen.add(answer.status);
      }
    }
  }
  const kinds = `NodeResourcesFit NodeAffinity TaintToleration NodeUnschedulable NodePorts
    InterPodAffinity PodTopologySpread VolumeBinding VolumeZone VolumeRestrictions NodeVolumeLimits
    DynamicResources gated other-scheduler`;
  assert.deepEqual(
    kinds.split(/\s+/).filter((kind) => !seen.has(kind)),
    [],
  );
});

const onNode = (name) => ({ nodeSelector: { [HOSTNAME]: name } });
const unwritten = (name) => ({ profiles: [{ plugins: { preBind: { disabled: [{ name }] } } }] });
const shared = [
  node("a"),
  node("b"),
  claim("data", { storageClassName: "fast" }),
  pod("first", { volumes: mounting("data"), ...onNode("a") }),
  pod("web", { volumes: mounting("data"), ...onNode("b") }),
];

const localClass = { ...storageClass("fast"), provisioner: "kubernetes.io/no-provisioner" };

function localVolume(more) {
  const disk = volume("disk");
  const matchExpressions = [{ key: HOSTNAME, operator: "In", values: ["a"] }];
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions }] } };
  Object.assign(disk.spec, { storageClassName: "fast", nodeAffinity, ...more });
  return { ...disk, status: { phase: "Available" } };
}

for (const [what, [cause, cluster, scheduler]] of Object.entries({
  "a node that only the scheduler knows it chose for a claim": [
    "VolumeBinding",
    [storageClass("fast"), ...shared],
    unwritten("VolumeBinding"),
  ],
  "a volume that only the scheduler knows it chose": [
    "VolumeBinding",
    [localClass, localVolume(), ...shared],
    unwritten("VolumeBinding"),
  ],
  "a volume that is set aside for the claim": [
    "NodeAffinity",
    [
      localClass,
      localVolume({ claimRef: { namespace: "shop", name: "data" } }),
      ...shared.filter(({ metadata }) => metadata.name !== "first"),
    ],
  ],
  "a device that only the scheduler knows it chose": [
    "DynamicResources",
    [
      node("a"),
      ...devices("accelerator", {}),
      pod("first", claiming("theirs")),
      pod("web", claiming("mine")),
    ],
    unwritten("DynamicResources"),
  ],
})) {
  test(`${what} is handed over`, async () => {
    await open(theirs, JSON.stringify({ cluster, scheduler }));
    assert.ok((await handOver(WEB)).answer.causes.includes(cause));
  });
}

test("a pod whose claim waits for a provisioner does so in its hand-over too", async () => {
  const [a, , data, first] = shared;
  await open(theirs, JSON.stringify([a, csiNode("a"), storageClass("fast"), data, first]));
  assert.equal((await handOver("shop/first")).answer.status, "provisioning");
});

test("a pod with a ResourceClaim is handed over, without the names in its requests", async () => {
  await open(theirs, caseFile("hand-over-with-a-claim"));
  const { text, answer } = await handOver(WEB);
  assert.deepEqual(answer.causes, ["NodeResourcesFit"]);
  assert.doesNotMatch(text, /"(gpu|dev|r)"/);
});

test("no owner, no key of the user's, and nothing of an extender is handed over", async () => {
  const owner = ownedBy("AcmeBase", "acme", { app: "acme" }, "db.acme.example/v1");
  const data = claim("data", { volumeName: "disk" });
  const labels = { "node.kubernetes.io/acme": "acme", [ZONE]: "acme-west" };
  const addedAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: {
      nodeSelectorTerms: [{ matchExpressions: [{ key: "acme-pool", operator: "Exists" }] }],
    },
  };
  await open(theirs, [
    node("a", { labels, taints: [taint("node.kubernetes.io/acme-only", "acme")] }),
    pod("web", { metadata: owner, volumes: mounting("data"), schedulerName: "acme" }),
    { ...data, metadata: { ...data.metadata, ...owner } },
    volume("disk"),
    {
      ...object("kubescheduler.config.k8s.io/v1", "KubeSchedulerConfiguration", "acme"),
      extenders: [{ urlPrefix: "https://acme", bindVerb: "acme", tlsConfig: { keyData: "acme" } }],
      profiles: [
        {
          schedulerName: "acme",
          pluginConfig: [
            { name: "NodeAffinity", args: { addedAffinity } },
            { name: "AcmePlugin", args: { acme: "acme" } },
          ],
        },
      ],
    },
  ]);
  const { text, answer } = await handOver(WEB);
  assert.deepEqual(answer.causes, ["TaintToleration + NodeAffinity"]);
  assert.doesNotMatch(text, /acme/i);
  assert.ok(text.includes(ZONE));
});
