import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "schedscope";
import {
  allFixes,
  budget,
  claim,
  claiming,
  devices,
  explainAndReplay,
  HOSTNAME,
  mounting,
  node,
  ownedBy,
  pod,
  storageClass,
  taint,
  volume,
  WEB,
  ZONE,
} from "./clusters.mjs";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const inZone = (name, zone, more) => node(name, { labels: { [ZONE]: zone }, ...more });
const app = { labels: { app: "web" } };
const near = (side, value, topologyKey) => ({
  [side]: { [REQUIRED]: [{ labelSelector: { matchLabels: { app: value } }, topologyKey }] },
});
const spread = (topologyKey, more) => [
  {
    maxSkew: 1,
    topologyKey,
    whenUnsatisfiable: "DoNotSchedule",
    labelSelector: { matchLabels: app.labels },
    ...more,
  },
];
const port = { ports: [{ containerPort: 80, hostPort: 80 }] };
const dns = {
  ports: ["UDP", "TCP"].map((protocol) => ({ containerPort: 53, hostPort: 53, protocol })),
};
const gpu = (name) => ({ resources: { limits: { [name]: "1" } } });

/** A cluster, its best fix, and others that must be among the rest. */
const CASES = {
  "a request that is a little too large": [
    [node("a"), pod("old", { cpu: "500m", nodeName: "a" }), pod("web", { cpu: "1600m" })],
    /^Lower the cpu request from 1600m to 1500m$/,
    /^Add a node like a/,
    /new PriorityClass/,
  ],
  "a priority class that only other pods show": [
    [
      node("a"),
      pod("old", { cpu: "1900m", nodeName: "a", metadata: { finalizers: ["example.com/hold"] } }),
      pod("vip", { nodeName: "a", priority: 50, priorityClassName: "high" }),
      pod("web", { cpu: "1" }),
    ],
    /^Add a node/,
    /PriorityClass high \(50\)/,
  ],
  "a rival that takes the first new node": [
    [
      node("a"),
      pod("old", { cpu: "2", nodeName: "a" }),
      pod("rival", { cpu: "2" }),
      pod("web", { cpu: "2" }),
    ],
    /^Add 2 nodes/,
  ],
  "a pod too large for any node, on a cluster with no pod slot": [
    [
      node("a", { more: { pods: "1" } }),
      pod("old", { nodeName: "a", priority: 2e9 }),
      pod("web", { cpu: "3" }),
    ],
    /^Add a node like a .*, but with 3 cpu$/,
  ],
  "cores where millicores were meant": [
    [node("a"), pod("web", { cpu: "500" })],
    /^Correct the unit of the cpu request from 500 to 500m$/,
  ],
  "gibibytes where mebibytes were meant": [
    [node("a"), pod("web", { container: { resources: { limits: { memory: "512Gi" } } } })],
    /^Correct the unit of the memory request from 512Gi to 512Mi$/,
  ],
  "many cores that may well be meant": [
    [node("a"), pod("web", { cpu: "16" })],
    /^Add a node like a .*, but with 16 cpu$/,
  ],
  "a request that no node could hold": [
    [node("a"), pod("web", { cpu: "4" })],
    /^Lower the cpu request from 4 to 2$/,
    /but with 4 cpu$/,
  ],
  "a node whose zone is mistyped": [
    [
      inZone("a", "west"),
      inZone("b", "wset", { taints: [taint("reserved")] }),
      pod("old", { nodeName: "a", metadata: app }),
      pod("web", { metadata: app, topologySpreadConstraints: spread(ZONE) }),
    ],
    /^Correct the label of b from \S+zone=wset to west$/,
  ],
  "two spread constraints on one key": [
    [
      inZone("a", "eu-1a"),
      inZone("b", "eu-1b", { cpu: "0" }),
      pod("old", { nodeName: "a", metadata: app }),
      pod("web", {
        metadata: app,
        topologySpreadConstraints: [
          ...spread(ZONE, { whenUnsatisfiable: "ScheduleAnyway" }),
          ...spread(ZONE),
        ],
      }),
    ],
    /^Raise maxSkew to 2/,
  ],
  "a host port on two protocols": [
    [
      node("a"),
      pod("old", { nodeName: "a", container: dns }),
      pod("web", { container: dns, metadata: { uid: undefined } }),
    ],
    /^Move host port 53 to 8053$/,
  ],
  "a cordon": [
    [
      node("a", { unschedulable: true, taints: [taint("node.kubernetes.io/unschedulable")] }),
      pod("web"),
    ],
    /^Uncordon a$/,
  ],
  "a cordon and too little room": [
    [node("a", { unschedulable: true }), pod("web", { cpu: "2100m" })],
    /^Uncordon a, and lower the cpu request/,
  ],
  "a GPU taint, for a pod that wants the GPU": [
    [
      node("a", { taints: [taint("nvidia.com/gpu", "present")], more: { "nvidia.com/gpu": "1" } }),
      pod("web", { container: gpu("nvidia.com/gpu") }),
    ],
    /^Tolerate nvidia.com\/gpu=present:NoSchedule$/,
  ],
  "a misspelt resource": [
    [
      node("a", { more: { "nvidia.com/gpu": "1" } }),
      pod("web", { container: gpu("nvidia.com/gpus") }),
    ],
    /^Request nvidia.com\/gpu instead/,
  ],
  "the control plane's taint": [
    [node("a", { taints: [taint("node-role.kubernetes.io/control-plane")] }), pod("web")],
    /^Add a node .* without its taints/,
    /^Tolerate/,
  ],
  "a node that is not ready": [
    [node("a", { taints: [taint("node.kubernetes.io/not-ready")] }), pod("web")],
    /^Add a node/,
    /^Repair a/,
  ],
  "a typo in a node selector": [
    [node("a", { labels: { disk: "ssd" } }), pod("web", { nodeSelector: { disk: "SSD" } })],
    /^Correct the nodeSelector from disk=SSD to disk=ssd$/,
    /^Drop disk=SSD/,
  ],
  "a label that no node has": [
    [node("a"), pod("web", { nodeSelector: { tier: "gold" } })],
    /^Label a with tier=gold$/,
  ],
  "a typo in node affinity": [
    [
      inZone("a", "west"),
      pod("web", {
        affinity: {
          nodeAffinity: {
            [REQUIRED]: {
              nodeSelectorTerms: [
                { matchExpressions: [{ key: ZONE, operator: "In", values: ["wset"] }] },
              ],
            },
          },
        },
      }),
    ],
    /^Correct the node affinity/,
    /node affinity a preference/,
  ],
  "a host port": [
    [node("a"), pod("old", { nodeName: "a", container: port }), pod("web", { container: port })],
    /^Move host port 80 to 8080$/,
  ],
  "a typo in pod affinity": [
    [
      node("a"),
      pod("old", { nodeName: "a", metadata: { labels: { app: "cache" } } }),
      pod("web", { affinity: near("podAffinity", "cahce", HOSTNAME) }),
    ],
    /^Correct the pod affinity from app=cahce to app=cache$/,
    /pod affinity a preference/,
  ],
  "pod affinity that looks in the wrong namespace": [
    [
      node("a"),
      pod("old", { nodeName: "a", metadata: { namespace: "data", labels: { app: "cache" } } }),
      pod("web", { affinity: near("podAffinity", "cache", HOSTNAME) }),
    ],
    /^Point the pod affinity at the namespace data/,
  ],
  "replicas that repel each other": [
    [
      inZone("a", "west"),
      ...[["web-1", "a"], ["web"]].map(([name, nodeName]) =>
        pod(name, {
          nodeName,
          metadata: ownedBy("StatefulSet", "web", app.labels),
          affinity: near("podAntiAffinity", "web", ZONE),
        }),
      ),
    ],
    /anti-affinity a preference in every replica$/,
  ],
  "another pod's anti-affinity": [
    [
      inZone("a", "west"),
      pod("old", { nodeName: "a", affinity: near("podAntiAffinity", "web", ZONE) }),
      pod("web", { metadata: app }),
    ],
    /^Delete shop\/old/,
  ],
  "a tainted zone in a spread": [
    [
      inZone("a", "west"),
      inZone("b", "east", { taints: [taint("dedicated", "db")] }),
      pod("old", { nodeName: "a", metadata: app }),
      pod("web", { metadata: app, topologySpreadConstraints: spread(ZONE) }),
    ],
    /nodeTaintsPolicy: Honor/,
  ],
  "a typo in a topology key": [
    [inZone("a", "west"), pod("web", { topologySpreadConstraints: spread(`${ZONE}s`) })],
    /^Correct the topologyKey/,
    /ScheduleAnyway/,
  ],
  "a gate, and too little room behind it": [
    [node("a"), pod("web", { cpu: "2100m", schedulingGates: [{ name: "example.com/quota" }] })],
    /^Remove the scheduling gate example.com\/quota, and lower/,
  ],
  "a volume in a zone without nodes": [
    [
      inZone("a", "west"),
      claim("data", { volumeName: "disk" }),
      volume("disk", "east"),
      pod("web", { volumes: mounting("data") }),
    ],
    /^Add a node like a .*, in east\)$/,
    /new, empty volume/,
  ],
  "a typo in a claim's name": [
    [
      node("a"),
      claim("data", { volumeName: "disk" }),
      volume("disk"),
      pod("web", { volumes: mounting("date") }),
    ],
    /^Mount the claim data instead of date$/,
  ],
  "a typo in a storage class": [
    [
      node("a"),
      storageClass("fast"),
      claim("data", { storageClassName: "fats" }),
      pod("web", { volumes: mounting("data") }),
    ],
    /again with the StorageClass fast$/,
  ],
  "too little room for a pod whose volume is yet to be made": [
    [
      inZone("a", "west"),
      storageClass("fast"),
      claim("data", { storageClassName: "fast" }),
      pod("web", { cpu: "2100m", volumes: mounting("data") }),
    ],
    /^Lower the cpu request/,
  ],
  "a claim for one pod only": [
    [
      node("a"),
      claim("data", { volumeName: "disk", accessModes: ["ReadWriteOncePod"] }),
      volume("disk"),
      pod("old", { nodeName: "a", volumes: mounting("data") }),
      pod("web", { volumes: mounting("data") }),
    ],
    /^Delete shop\/old/,
  ],
  "a typo in a device class": [
    [node("a"), ...devices("acelerator"), pod("web", claiming("mine"))],
    /again with the DeviceClass accelerator$/,
  ],
  "a device in use": [
    [
      node("a"),
      ...devices("accelerator", {
        allocation: {
          devices: {
            results: [{ request: "r", driver: "gpu.example.com", pool: "a", device: "one" }],
          },
        },
        reservedFor: [{ resource: "pods", name: "old", uid: "Pod-old" }],
      }),
      pod("old", { nodeName: "a", ...claiming("theirs") }),
      pod("web", claiming("mine")),
    ],
    /^Add a node/,
    /^Delete shop\/old, which holds devices/,
  ],
};

for (const [name, [objects, best, ...others]] of Object.entries(CASES)) {
  test(`fixes replay for ${name}`, async () => {
    const found = (await explainAndReplay(objects)).pods[WEB];
    const summaries = allFixes(found).map(({ summary }) => summary);
    assert.match(summaries[0] ?? "none", best, summaries.join("\n"));
    for (const other of others) assert.match(summaries.slice(1).join("\n"), new RegExp(other, "m"));
  });
}

test("a value that differs on purpose is no typo", async () => {
  for (const [key, wanted, held, isTypo] of [
    [ZONE, "eu-1c", "eu-1a", false],
    [ZONE, "us-east-1a", "us-west-1a", false],
    ["env", "prod2", "prod1", false],
    ["env", "Prod1", "prod1", true],
    [ZONE, "eu-1A", "eu-1a", true],
    [ZONE, "wset", "west", true],
    ["disk", "sdd", "ssd", true],
  ]) {
    const objects = [
      node("a", { labels: { [key]: held } }),
      pod("web", { nodeSelector: { [key]: wanted } }),
    ];
    const { fixes } = (await explain(objects)).pods[WEB];
    assert.equal(
      fixes.some(({ kinds }) => kinds.includes("correct-label")),
      isTypo,
      wanted,
    );
  }
});

test("a node is not moved out of a zone of its own", async () => {
  for (const zones of [
    ["a", "b"],
    ["eu-1a", "eu-1b"],
    ["zone1", "zone2"],
  ]) {
    const [, , ...pods] = CASES["a node whose zone is mistyped"][0];
    const nodes = [inZone("a", zones[0]), inZone("b", zones[1], { cpu: "0" })];
    const { fixes } = (await explain([...nodes, ...pods])).pods[WEB];
    assert.doesNotMatch(fixes.map(({ kinds }) => kinds).join(), /label-node/, zones.join());
  }
});

test("a fix that defeats a guard is never first, even if there is no other", async () => {
  const pinned = {
    nodeAffinity: {
      [REQUIRED]: {
        nodeSelectorTerms: [
          { matchFields: [{ key: "metadata.name", operator: "In", values: ["a"] }] },
        ],
      },
    },
  };
  const objects = [
    node("a", { taints: [taint("dedicated", "db")] }),
    pod("web", { affinity: pinned, metadata: ownedBy("DaemonSet", "web") }),
  ];
  const { fixes, lastResorts } = (await explainAndReplay(objects)).pods[WEB];
  assert.deepEqual(fixes, []);
  assert.match(lastResorts[0].guard, /keeps the node for other workloads/);
});

test("victims are named, and overdrawing their budget is a guard", async () => {
  const objects = [
    node("a"),
    pod("old", { cpu: "2", nodeName: "a", metadata: app }),
    budget("web", app.labels, 0),
    pod("web", { cpu: "2" }),
  ];
  const fix = (await explainAndReplay(objects)).pods[WEB].fixes.at(-1);
  assert.deepEqual([fix.kinds, fix.victims], [["raise-priority"], ["shop/old"]]);
  assert.match(fix.guard, /PodDisruptionBudget shop\/web/);
});

test("no fix restates a list of ports that may have names", async () => {
  const named = { ports: dns.ports.map((port, i) => ({ ...port, name: `dns-${i}` })) };
  for (const metadata of [{}, { uid: undefined }]) {
    const web = pod("web", { container: named, metadata });
    const { pods } = await explain([node("a"), pod("old", { nodeName: "a", container: dns }), web]);
    assert.notDeepEqual(allFixes(pods[WEB]), []);
    for (const { summary } of allFixes(pods[WEB])) assert.doesNotMatch(summary, /Move host port/);
  }
});

test("evicting another replica is no fix", async () => {
  const metadata = ownedBy("StatefulSet", "web");
  const objects = [
    node("a"),
    pod("web-1", { cpu: "2", nodeName: "a", metadata }),
    pod("web", { cpu: "2", metadata }),
  ];
  assert.deepEqual(
    (await explain(objects)).pods[WEB].fixes.map(({ kinds }) => kinds),
    [["add-node"]],
  );
});

test("a fix that wakes nobody says so, and waits for the flush", async () => {
  const [objects] = CASES["another pod's anti-affinity"];
  // From 1.36 that pod's deletion does wake it.
  const [fix] = (await explainAndReplay(objects, "1.34")).pods[WEB].lastResorts;
  assert.equal(fix.waitsForFlush, true);
  assert.equal(fix.steps.at(-1).wait, "6m");
});

test("no env value, command or annotation gets into a diagnosis, nor a stand-in for one", async () => {
  const container = { env: [{ name: "KEY", value: "private" }], command: ["private"] };
  const objects = [
    node("a"),
    pod("web", { cpu: "2100m", container, metadata: { annotations: { note: "private" } } }),
  ];
  const diagnosis = await explainAndReplay(objects);
  assert.doesNotMatch(JSON.stringify(diagnosis), /private|removed \d/);
  assert.match(diagnosis.pods[WEB].fixes[0].commands[0], /kubectl replace --force/);
});
