// Each part of the evidence, with the right values, in a small cluster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gang, gangScenario, member, rackNode } from "../support/gangs.mjs";
import { example } from "../support/store.mjs";
import { container, HOST, keys, node, object, play, pod, schedulerWith, ZONE } from "./asking.mjs";

const byNode = ({ nodes }, pick) =>
  Object.fromEntries(Object.entries(nodes).map(([name, found]) => [name, pick(found)]));
const rejectors = (evidence) =>
  byNode(evidence, ({ rejections = [] }) => rejections.map(({ plugin }) => plugin));
const firstSight = async (cluster, rest) =>
  (await play({ cluster, ...rest })).beforeFirstAttempt("p");
const needing = (cpu, spec) => ({ containers: [container("main", { cpu })], ...spec });
const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const oneOf = (key, ...values) => ({ key, operator: "In", values });
const term = (app, topologyKey) => ({ labelSelector: { matchLabels: { app } }, topologyKey });
const ZONED = [node("a", { [ZONE]: "east" }), node("b", { [ZONE]: "west" }), node("c")];

test("every filter is asked, and names what is short", async () => {
  const taints = [{ key: "gpu", effect: "NoSchedule" }];
  const images = [{ names: ["app:1"], sizeBytes: 5000 }];
  const found = await firstSight([node("a", {}, { taints }, { images }), pod("p", needing(5))]);
  assert.deepEqual(rejectors(found), { a: ["TaintToleration", "NodeResourcesFit"] });
  assert.deepEqual(found.nodes.a.short, ["cpu"]);
  assert.deepEqual(found.nodes.a.images, [{ name: "app:1", size: 5000 }]);
  assert.deepEqual(found.scoring, { strategy: "LeastAllocated", resources: ["cpu", "memory"] });
});

test("a placed pod is judged as if off its node, and a stranger is not judged", async () => {
  const cluster = [node("a"), node("b"), pod("p", needing(3, { nodeName: "a" }))];
  const run = await play({ cluster: [...cluster, pod("foreign", { schedulerName: "other" })] });
  const empty = { free: { cpu: 4000, pods: 10 }, preemption: { evictable: [] } };
  assert.deepEqual((await run.atEnd("p")).nodes, { a: empty, b: empty });
  assert.equal(await run.atEnd("foreign"), null);
  assert.equal(await run.atEnd("nobody"), null);
});

test("a part of the request counts for the resources whose peak it is in", async () => {
  const sidecar = (name) => container(name, { cpu: 1, memory: "1Gi" }, { restartPolicy: "Always" });
  const spec = {
    initContainers: [
      sidecar("early"),
      container("setup", { cpu: 3, memory: "1Gi" }),
      sidecar("late"),
    ],
    containers: [container("main", { cpu: 1, memory: "1Gi" })],
  };
  const counted = async (more) =>
    (await firstSight([node("a"), pod("p", { ...spec, ...more })])).request.parts.map(
      ({ counted }) => counted,
    );
  assert.deepEqual(await counted(), [["cpu", "memory"], ["cpu"], ["memory"], ["memory"]]);
  assert.deepEqual(await counted({ resources: { requests: { cpu: 4 } } }), [
    ["memory"],
    [],
    ["memory"],
    ["memory"],
    ["cpu"],
  ]);
});

test("node terms of every source, and which requirements each node meets", async () => {
  const only = (...nodeSelectorTerms) => ({ [REQUIRED]: { nodeSelectorTerms } });
  const nodeAffinity = {
    ...only(
      { matchExpressions: [oneOf("zone", "x", "y")], matchFields: [oneOf("metadata.name", "b")] },
      {},
    ),
    [PREFERRED]: [
      { weight: 7, preference: { matchExpressions: [{ key: "spot", operator: "DoesNotExist" }] } },
    ],
  };
  const addedAffinity = only({ matchExpressions: [oneOf("zone", "x")] });
  const found = await firstSight(
    [
      node("a", { disk: "ssd", zone: "x" }),
      node("b", { spot: "1" }),
      pod("p", { nodeSelector: { disk: "ssd" }, affinity: { nodeAffinity } }),
    ],
    {
      scheduler: schedulerWith({
        pluginConfig: [{ name: "NodeAffinity", args: { addedAffinity } }],
      }),
    },
  );
  assert.deepEqual(
    found.nodeTerms.map(({ source, weight, requirements }) => [
      source,
      weight,
      ...requirements.map(({ text }) => text),
    ]),
    [
      ["nodeSelector", undefined, "disk=ssd"],
      ["required", undefined, "zone in (x,y)", "metadata.name=b"],
      ["required", undefined, "{}"],
      ["profile", undefined, "zone=x"],
      ["preferred", 7, "!spot"],
    ],
  );
  assert.deepEqual(
    byNode(found, ({ met }) => met),
    {
      a: [[true], [true, false], [false], [true], [true]],
      b: [[false], [false, true], [false], [false], [false]],
    },
  );
});

test("each taint has the toleration that answers it", async () => {
  const taints = [
    { key: "gpu", value: "true", effect: "NoSchedule" },
    { key: "old", effect: "NoExecute" },
    { key: "slow", effect: "PreferNoSchedule" },
  ];
  const tolerations = [
    taints[0],
    { operator: "Exists", effect: "NoExecute", tolerationSeconds: 60 },
  ];
  const texts = ["gpu=true:NoSchedule", "*:NoExecute for 60s"];
  const run = await play({
    cluster: [node("a", {}, { taints }), pod("p", { tolerations }), pod("plain")],
  });
  const found = await run.beforeFirstAttempt("p");
  assert.deepEqual(found.tolerations, texts);
  assert.deepEqual(found.nodes.a.toleratedBy, [...texts, ""]);
  assert.deepEqual((await run.atEnd("plain")).tolerations, []);
});

test("pod terms run both ways, required and preferred", async () => {
  const liking = (weight, podAffinityTerm) => ({ [PREFERRED]: [{ weight, podAffinityTerm }] });
  const own = {
    podAffinity: {
      [REQUIRED]: [term("web", ZONE)],
      ...liking(5, { ...term("none", HOST), namespaces: ["x"] }),
    },
    podAntiAffinity: liking(9, term("db", ZONE)),
  };
  const theirs = {
    podAntiAffinity: { [REQUIRED]: [term("web", HOST)] },
    podAffinity: liking(3, term("web", ZONE)),
  };
  const found = await firstSight([
    ...ZONED,
    pod("db", { nodeName: "a", affinity: theirs }, { app: "db" }),
    pod("p", { affinity: own }, { app: "web" }),
  ]);
  const pods = keys("db");
  assert.deepEqual(found.podTerms, [
    { kind: "affinity", topologyKey: ZONE, selector: "app=web", pods: [], startsGroup: true },
    { kind: "antiAffinity", ofOthers: true, topologyKey: HOST, selector: "app=web", pods },
    {
      kind: "affinity",
      weight: 5,
      topologyKey: HOST,
      selector: "app=none; namespaces=x",
      pods: [],
    },
    { kind: "antiAffinity", weight: 9, topologyKey: ZONE, selector: "app=db", pods },
    { kind: "affinity", ofOthers: true, weight: 3, topologyKey: ZONE, selector: "app=web", pods },
  ]);
});

test("spread has the count and skew of each domain that counts", async () => {
  const web = (name, spec) => pod(name, spec, { app: "web" });
  const placed = [..."aabc"].map((nodeName, i) => web(`web-${i}`, { nodeName }));
  const rule = (key, whenUnsatisfiable, rest) => ({
    ...term("web", key),
    maxSkew: 1,
    whenUnsatisfiable,
    ...rest,
  });
  const spreadOf = async (...topologySpreadConstraints) =>
    (await firstSight([...ZONED, ...placed, web("p", { topologySpreadConstraints })])).spread;

  const [hard, soft] = await spreadOf(rule(ZONE, "DoNotSchedule"), rule(HOST, "ScheduleAnyway"));
  assert.deepEqual(hard, {
    topologyKey: ZONE,
    maxSkew: 1,
    whenUnsatisfiable: "DoNotSchedule",
    selector: "app=web",
    adds: 1,
    fewest: 1,
    domains: { east: { count: 2, skew: 2, overMaxSkew: true }, west: { count: 1, skew: 1 } },
    pods: keys("web-0", "web-1", "web-2"),
  });
  assert.deepEqual(soft.domains, {
    a: { count: 2, skew: 2 },
    b: { count: 1, skew: 1 },
    c: { count: 1, skew: 1 },
  });

  const [few] = await spreadOf(rule(ZONE, "DoNotSchedule", { minDomains: 3 }));
  assert.deepEqual([few.missedMinDomains, few.fewest, few.domains.west.skew], [3, 0, 2]);
});

test("a Service brings the default constraints, for the keys that nodes have", async () => {
  const service = object("v1", "Service", "web", {
    spec: { selector: { app: "web" }, ports: [{ port: 80 }] },
  });
  const { spread } = await firstSight([node("a"), service, pod("p", {}, { app: "web" })]);
  assert.deepEqual(
    spread.map(({ topologyKey, maxSkew, byDefault }) => [topologyKey, maxSkew, byDefault]),
    [[HOST, 3, true]],
  );
});

const listening = (...ports) => ({
  containers: [
    container(
      "main",
      {},
      { ports: ports.map((port) => ({ containerPort: port, hostPort: port })) },
    ),
  ],
});

test("host ports have holders", async () => {
  const found = await firstSight([
    node("a"),
    pod("old", { ...listening(80, 443), nodeName: "a" }),
    pod("p", listening(80)),
  ]);
  assert.deepEqual(found.hostPorts, ["80/TCP"]);
  assert.deepEqual(found.nodes.a.ports, [
    { port: "80/TCP", holder: "default/old", conflicts: true },
    { port: "443/TCP", holder: "default/old" },
  ]);
});

test("preemption names who may go, what would remain, and who is nominated", async () => {
  const high = object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 10 });
  const important = (name, cpu, spec) =>
    pod(name, needing(cpu, { priorityClassName: "high", ...spec }));
  const run = await play({
    cluster: [
      high,
      node("a"),
      node("b"),
      pod("low", needing(4, { nodeName: "a" })),
      important("peer", 2, { nodeName: "b" }),
      important("p", 3),
    ],
    clusterWait: "1s",
    steps: [{ apply: important("late", 3), wait: "1s" }],
  });
  const { nodes, mayPreempt } = await run.beforeFirstAttempt("p");
  assert.ok(mayPreempt);
  assert.deepEqual(nodes.a.preemption, { evictable: keys("low"), resolvable: true });
  assert.deepEqual(nodes.b.preemption, { evictable: [], resolvable: true });

  const { a } = (await run.beforeFirstAttempt("late")).nodes;
  assert.deepEqual(a.nominated, keys("p"));
  assert.deepEqual(a.free, { cpu: -3000, pods: 8 });
  assert.equal(a.preemption.obstacle.detail, "needs 3 cpu, 1 of 4 free");
});

test("an obstacle to preemption is never a pod that would be evicted", async () => {
  const high = object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 10 });
  const affinity = { podAntiAffinity: { [REQUIRED]: [term("db", ZONE)] } };
  const { nodes } = await firstSight([
    high,
    ...["a", "b"].flatMap((name) => [
      node(name, { [ZONE]: "east" }),
      pod(`on-${name}`, { nodeName: name }, { app: "db" }),
    ]),
    pod("p", { affinity, priorityClassName: "high" }),
  ]);
  assert.deepEqual(
    byNode({ nodes }, ({ preemption }) => preemption.obstacle.operands.pod),
    { a: "default/on-b", b: "default/on-a" },
  );
});

const claim = (name, spec) =>
  object("v1", "PersistentVolumeClaim", name, {
    spec: {
      accessModes: ["ReadWriteOnce"],
      storageClassName: "zonal",
      resources: { requests: { storage: "5Gi" } },
      ...spec,
    },
  });
const volume = (name, storage, zone, spec) =>
  object("v1", "PersistentVolume", name, {
    spec: {
      accessModes: ["ReadWriteOnce"],
      storageClassName: "zonal",
      capacity: { storage },
      csi: { driver: "disk.example.com", volumeHandle: name },
      nodeAffinity: {
        required: { nodeSelectorTerms: [{ matchExpressions: [oneOf(ZONE, zone)] }] },
      },
      ...spec,
    },
  });
const mounting = (...names) => ({
  volumes: names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
});
const ZONAL = object("storage.k8s.io/v1", "StorageClass", "zonal", {
  provisioner: "disk.example.com",
  volumeBindingMode: "WaitForFirstConsumer",
  allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: ["west", "north"] }] }],
});
const inZones = (...values) => ({ key: ZONE, values });

test("a waiting claim has free volumes, and places where one can be made", async () => {
  const limits = object("storage.k8s.io/v1", "CSINode", "a", {
    spec: { drivers: [{ name: "disk.example.com", nodeID: "a", allocatable: { count: 2 } }] },
  });
  const found = await firstSight(
    [
      ...ZONED,
      ZONAL,
      limits,
      volume("large", "9Gi", "east"),
      volume("small", "1Gi", "west"),
      claim("data"),
    ],
    { steps: [{ apply: pod("p", mounting("data")) }] },
  );
  assert.deepEqual(found.claims, [
    {
      name: "data",
      state: "waits",
      size: "5Gi",
      storageClass: "zonal",
      volumes: [
        { name: "large", size: "9Gi", nodes: ["a"], topology: inZones("east") },
        { name: "small", size: "1Gi", unsuitable: "size", nodes: ["b"], topology: inZones("west") },
      ],
      provisioning: { nodes: ["b"], topology: inZones("west", "north") },
    },
  ]);
  assert.deepEqual(rejectors(found), { a: [], b: [], c: ["VolumeBinding"] });
  assert.deepEqual(found.nodes.a.attachments, [
    { driver: "disk.example.com", limit: 2, used: 0, wanted: 1 },
  ]);
});

test("other claims are bound, held by another pod, unbound or missing", async () => {
  const once = { accessModes: ["ReadWriteOncePod"] };
  const run = await play({
    cluster: [
      ...ZONED,
      ZONAL,
      volume("disk", "9Gi", "east", once),
      claim("data", { ...once, volumeName: "disk" }),
      claim("loose", { storageClassName: "" }),
    ],
    steps: [
      { apply: pod("first", mounting("data")) },
      { apply: pod("p", mounting("data", "loose", "lost")) },
    ],
  });
  const { claims, preFilter } = await run.atEnd("p");
  assert.deepEqual(
    claims.map(({ state, heldBy, volumes }) => [state, heldBy, volumes.map(({ nodes }) => nodes)]),
    [
      ["bound", "default/first", [["a"]]],
      ["unbound", undefined, []],
      ["missing", undefined, []],
    ],
  );
  assert.equal(preFilter[0].detailCode, "Volumes.NoSuchClaim");
  assert.equal((await run.atEnd("first")).claims[0].heldBy, undefined);
});

test("devices have the traits that the pod asks about, and holders", async () => {
  const run = await play(example("devices"));
  const devicesOf = (evidence) => byNode(evidence, ({ devices }) => devices);
  const large = { name: "gpu-0", traits: ["memory=80Gi"], matches: true };
  const small = [{ name: "gpu-0", traits: ["memory=16Gi"], matches: false }];
  const first = await run.beforeFirstAttempt("train");
  const [{ claim, deviceClass, count, selectors }] = first.deviceRequests;
  assert.deepEqual([deviceClass, count, selectors.length], ["gpu", 1, 1]);
  assert.deepEqual(devicesOf(first), { "node-a": [{ ...large, picked: true }], "node-b": small });
  // Once it is assumed, its own promise is not in its way.
  const assumed = await run.ask("evidence", run.attempts[0].frame, { pod: "default/train" });
  assert.deepEqual(assumed, first);
  assert.deepEqual(devicesOf(await run.beforeFirstAttempt("tune")), {
    "node-a": [{ ...large, holder: { claim, pods: keys("train") }, obstacle: "Device.Taken" }],
    "node-b": small,
  });
});

test("disabled plugins are left out, and a scenario's own are not asked", async () => {
  const spec = {
    ...listening(80),
    ...mounting("lost"),
    nodeSelector: { disk: "ssd" },
    tolerations: [{ key: "x", operator: "Exists" }],
    affinity: { podAffinity: { [REQUIRED]: [term("web", ZONE)] } },
    topologySpreadConstraints: [
      { ...term("web", ZONE), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" },
    ],
  };
  const enabled = ["PrioritySort", "DefaultBinder", "NodeName", "Coded", "Scripted"].map(
    (name) => ({ name }),
  );
  const found = await firstSight(
    [node("a", {}, { taints: [{ key: "y", effect: "NoSchedule" }] }), pod("p", spec)],
    {
      plugins: [
        { name: "Coded", code: "function filter() { return false; }" },
        { name: "Scripted", preFilter: { status: "Unschedulable", message: "no" } },
      ],
      scheduler: schedulerWith({ plugins: { multiPoint: { disabled: [{ name: "*" }], enabled } } }),
    },
  );
  const { plugins, nodes, scoring, ...rest } = found;
  assert.deepEqual(
    [plugins, Object.keys(nodes.a), scoring, found.preemptionRuns],
    [["NodeName"], ["free", "preemption"], undefined, false],
  );
  assert.deepEqual(Object.values(rest).filter(Array.isArray).flat(), []);
});

test("a gated member's nomination holds room against the rest of its group", async () => {
  const gated = member("gated", { gpus: 2, schedulingGates: [{ name: "example.com/hold" }] });
  const run = await play({
    ...gangScenario([rackNode("a"), gang(1), gated]),
    steps: [
      { patch: { kind: "Pod", name: "gated", merge: { status: { nominatedNodeName: "a" } } } },
      { apply: member("p") },
    ],
  });
  assert.deepEqual(run.attempts[0].rejectedBy, ["NodeResourcesFit"]);
  const found = await run.beforeFirstAttempt("p");
  assert.deepEqual(found.nodes.a.nominated, keys("gated"));
  assert.deepEqual(rejectors(found), { a: ["NodeResourcesFit"] });
});
