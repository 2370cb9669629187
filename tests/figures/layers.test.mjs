// What each layer lets a reader see, read from the still of a small cluster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../../web/src/base/reason.ts";
import { narrate } from "../../web/src/model/narration/narrate.ts";
import { whyNotThere } from "../../web/src/model/narration/why-not-there.ts";
import { sceneAt } from "../../web/src/model/store/scene.ts";
import { viewModelAt } from "../../web/src/model/store/view-model.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { asInPicture } from "../../web/src/views/picture/names.ts";
import { placesIn } from "../../web/src/views/picture/pieces.ts";
import { svgOf } from "../../web/src/views/picture/svg-file.ts";
import { ICON_PATHS } from "../../web/src/views/widgets/icon-paths.ts";
import { node, pod } from "../contract/cordon.mjs";
import { example, scenarioIn } from "../support/store.mjs";
import { play, read, stillOf } from "./pictures.mjs";

const merged = (base, more) =>
  Object.entries(more).reduce((whole, [key, value]) => {
    const isObject = value?.constructor === Object && whole[key];
    return { ...whole, [key]: isObject ? merged(whole[key], value) : value };
  }, base);
const nodeWith = (name, labels = {}, more = {}) =>
  merged(node(name), { metadata: { labels }, ...more });
const podWith = (name, spec = {}, labels = {}, requests = undefined) =>
  merged(pod(name, requests), { metadata: { labels }, spec });
const still = (cluster, options) => stillOf(scenarioIn(cluster), 0, options);

test("resources: the one that decides is drawn to one scale, whatever its name", async () => {
  const withFpgas = (name, count) =>
    nodeWith(name, {}, { status: { capacity: { "acme.io/fpga": count } } });
  const wanting = pod("encode");
  wanting.spec.containers[0].resources = { limits: { "acme.io/fpga": 3 } };
  const picture = await still([
    withFpgas("small", 2),
    withFpgas("large", 4),
    node("plain"),
    wanting,
  ]);
  assert.match(read(picture), /^Placed encode requests 3 fpga/);
  assert.equal(read(picture, "node small"), "small fpga 0 / 2 encode 1 fpga short");
  assert.equal(read(picture, "node large"), "large fpga 0+3 / 4 encode chosen: the only fit");
  assert.match(read(picture, "node plain"), /has no fpga$/);
  assert.doesNotMatch(read(picture), /cpu|memory/);

  const outlines = [...placesIn(picture)].filter(
    ({ piece }) => piece.mark?.stroke === "muted" && piece.mark.tag === "rect",
  );
  const [large, small] = outlines.map(({ piece }) => piece.width);
  assert.equal(large, 2 * small);
});

test("resources: a request is the sum of the parts that count", async () => {
  const container = (name, cpu, more) => ({
    name,
    image: "a",
    resources: { requests: { cpu } },
    ...more,
  });
  const initContainers = [
    container("proxy", "250m", { restartPolicy: "Always" }),
    container("load", "1500m"),
  ];
  assert.match(
    read(await still([node("a"), podWith("shop", { initContainers })])),
    /sidecar proxy: 0.25 \+ init container load: 1.5 = 1.75 cpu .*Not running then: container app: 1 /,
  );
});

test("selectors: only the labels that the pod asks about", async () => {
  const nodes = [nodeWith("a", { disk: "hdd", team: "x" }), nodeWith("b", { team: "x" })];
  const picture = await still([...nodes, podWith("db", { nodeSelector: { disk: "ssd" } })]);
  assert.match(read(picture), /^Pending db needs a node with disk=ssd/);
  assert.equal(read(picture, "node a"), "a disk=hdd labels do not match");
  assert.equal(read(picture, "node b"), "b no disk label labels do not match");
});

test("two ideas compose, and a node shows each reason although a cycle stops at the first", async () => {
  const tainted = nodeWith("a", {}, { spec: { taints: [{ key: "gpu", effect: "NoSchedule" }] } });
  const picture = await still([tainted, podWith("big", {}, {}, { cpu: "3" })]);
  assert.match(
    read(picture, "node a"),
    /taint gpu:NoSchedule not tolerated.*a taint keeps it off 1 cpu short$/,
  );
});

test("spread: a box for each domain of any key, nested for two, with the sum", async () => {
  const at = (name, hall, rack) => nodeWith(name, { hall, rack });
  const by = (topologyKey, maxSkew) => ({
    topologyKey,
    maxSkew,
    whenUnsatisfiable: "DoNotSchedule",
    labelSelector: { matchLabels: { app: "web" } },
  });
  const picture = await still([
    at("a", "north", "r1"),
    at("b", "north", "r2"),
    at("c", "south", "r3"),
    podWith("web-1", { nodeName: "a" }, { app: "web" }),
    podWith("web-2", { topologySpreadConstraints: [by("rack", 2), by("hall", 1)] }, { app: "web" }),
  ]);
  assert.match(
    read(picture, "domain hall=north"),
    /rack=r1 a .*within maxSkew 2 rack=r2 b .*1 matching pod 1 \+ 1 − 0 = skew 2 over maxSkew 1$/,
  );
  assert.match(
    read(picture, "domain hall=south"),
    /c web-2 chosen: the only fit.*skew 1 within maxSkew 1$/,
  );
});

test("scores: only the plugins that differ, and a tie as a tie", async () => {
  const preference = { matchExpressions: [{ key: "disk", operator: "In", values: ["ssd"] }] };
  const affinity = {
    nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 30, preference }] },
  };
  const nodes = [nodeWith("a", { disk: "ssd" }), node("b")];
  const picture = await still([...nodes, podWith("db", { affinity })]);
  assert.match(read(picture, "node a"), /disk=ssd db (\d+) labels 200 \d+ chosen: highest score/);
  assert.deepEqual(read(picture).match(/\(\w+\)/g), ["(NodeAffinity)"]);
  const tied = [...nodes, pod("db")];
  assert.match(read(await still(tied)), /chosen: won a tie-break by node order/);
  assert.match(
    read(await still({ kubernetes: "1.34", cluster: tied })),
    /chosen: won a random tie-break/,
  );
});

const classOf = (value) => ({
  apiVersion: "scheduling.k8s.io/v1",
  kind: "PriorityClass",
  metadata: { name: `p${value}` },
  value,
});
const ranked = (name, value, nodeName) =>
  podWith(name, { priorityClassName: `p${value}`, nodeName }, {}, { cpu: "2" });

test("preemption: the other pods that wait have their priorities too", async () => {
  const pods = [ranked("top", 9, "a"), ranked("low", 1), ranked("mid", 5)];
  const picture = await still([...[1, 5, 9].map(classOf), node("a"), ...pods]);
  assert.match(read(picture), /^Pending low .*priority 1 Also Pending: mid priority 5/);
});

test("a still shows the attempt, and not the empty node that a victim leaves later", async () => {
  const cluster = [...[1, 9].map(classOf), node("a"), ranked("low", 1, "a")];
  const steps = [{ apply: ranked("api", 9), wait: "5s" }, { apply: node("b") }];
  const picture = await stillOf(scenarioOf(cluster, { steps }), 2);
  assert.match(read(picture, "node a"), /low victim .*2 cpu short$/);
  assert.match(read(picture, "node b"), /api chosen: the only fit$/);
});

test("without the queue, an event about a pod shows only if a rejector hears it", async () => {
  const cluster = [node("a"), pod("first", { cpu: "2" }), pod("second", { cpu: "2" })];
  const steps = [{ delete: { kind: "Pod", name: "first" } }];
  const run = await play(scenarioOf(cluster, { kubernetes: "1.36", steps }));
  const pictureOf = async (isIt, queue) => {
    const beat = run.beats.findIndex(({ lead }) => lead.answers?.some(isIt));
    return read(draw(await sceneAt(run, { beat }, "second"), { width: 900, queue }));
  };
  const isForOthers = ({ why }) => why === "OtherSubscribers";
  assert.doesNotMatch(await pictureOf(isForOthers, false), /AssignedPod|woken/i);
  assert.match(await pictureOf(isForOthers, true), /AssignedPodAdd.*Not woken/);
  assert.match(await pictureOf(({ woken }) => woken, false), /AssignedPodDelete.*Woken/);
});

test("resources: a request that is cut off ends in an arrow", async () => {
  const iconsFor = async (cpu) =>
    [...placesIn(await still([node("a"), pod("web", { cpu })]))].filter(
      ({ piece }) => piece.mark?.d === ICON_PATHS.arrow,
    ).length;
  assert.deepEqual([await iconsFor("4"), await iconsFor("40")], [0, 1]);
});

test("resources: a lone node has a long bar in a narrow picture too", async () => {
  const picture = await still([node("a"), pod("web", { cpu: "1" })], { width: 470 });
  const outline = [...placesIn(picture)].find(({ piece }) => piece.mark?.stroke === "muted");
  assert.ok(outline.piece.width > 400, `${outline.piece.width} px`);
});

test("preemption: priorities, who is safe, and why one node won", async () => {
  const picture = await still([
    ...[1, 5, 7, 9].map(classOf),
    ...["a", "b", "c"].map(node),
    ...[ranked("low", 1, "a"), ranked("mid", 5, "b"), ranked("top", 9, "c"), ranked("api", 7)],
  ]);
  assert.match(
    read(picture, "node a"),
    /low priority 1 .*then api evicts low to fit the lowest priority/,
  );
  assert.match(read(picture, "node b"), /mid priority 5 .*would have to evict mid/);
  assert.match(read(picture, "node c"), /top priority 9 .*no pod of lower priority/);
});

test("volumes: a disk stands in its zone, even where no node does", async () => {
  const spec = { accessModes: ["ReadWriteOnce"], storageClassName: "" };
  const term = { matchExpressions: [{ key: "site", operator: "In", values: ["north"] }] };
  const picture = await still([
    nodeWith("a", { site: "south" }),
    {
      apiVersion: "v1",
      kind: "PersistentVolume",
      metadata: { name: "pv" },
      spec: {
        ...spec,
        capacity: { storage: "5Gi" },
        local: { path: "/d" },
        nodeAffinity: { required: { nodeSelectorTerms: [term] } },
      },
    },
    {
      apiVersion: "v1",
      kind: "PersistentVolumeClaim",
      metadata: { name: "data" },
      spec: { ...spec, resources: { requests: { storage: "5Gi" } } },
    },
    podWith("db", { volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }] }),
  ]);
  assert.equal(
    read(picture, "domain site=north"),
    "site=north no nodes db the 5Gi disk of claim data",
  );
  assert.match(read(picture, "domain site=south"), /cannot reach the disk/);
});

test("volumes: a claim says why it has no disk, and a free disk why it does not suit", async () => {
  const object = (kind, name, spec) => ({ apiVersion: "v1", kind, metadata: { name }, spec });
  const accessModes = ["ReadWriteOnce"];
  const disk = (name, storage, more) =>
    object("PersistentVolume", name, {
      accessModes,
      capacity: { storage },
      hostPath: { path: "/d" },
      ...more,
    });
  const withClaim = async (spec, ...disks) => {
    const resources = { requests: { storage: "5Gi" } };
    const volumes = [{ name: "v", persistentVolumeClaim: { claimName: "data" } }];
    const claim = object("PersistentVolumeClaim", "data", { accessModes, resources, ...spec });
    return read(await still([node("a"), ...disks, claim, podWith("db", { volumes })]));
  };
  assert.match(
    await withClaim({ storageClassName: "fast" }),
    /no disk: its class fast does not exist/,
  );
  assert.match(await withClaim({ volumeName: "old" }), /no disk: it asks for old/);
  assert.match(
    await withClaim({}, disk("one", "1Gi"), disk("two", "9Gi", { accessModes: ["ReadOnlyMany"] })),
    /no free disk suits.*one, 1Gi: too small.*two, 9Gi: other access modes/,
  );
});

test("devices: a gauge that holds the pod says what it had free before", async () => {
  const picture = await stillOf(example("gallery/device-capacity"));
  assert.match(read(picture, "node node-a"), /memory: 20Gi of 80Gi free/);
  assert.match(read(picture, "node node-b"), /memory: had 50Gi of 80Gi free/);
});

test("a pod that only its namespace keeps from counting says so, whatever the selector", async () => {
  const labelSelector = { matchExpressions: [{ key: "app", operator: "In", values: ["db"] }] };
  const rule = { labelSelector, topologyKey: "rack" };
  const cluster = [
    nodeWith("a", { rack: "1" }),
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } },
    ...["db", "web"].map((app) =>
      merged(podWith(app, { nodeName: "a" }, { app }, {}), { metadata: { namespace: "shop" } }),
    ),
  ];
  for (const spec of [
    { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [rule] } } },
    { topologySpreadConstraints: [{ ...rule, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" }] },
  ]) {
    const picture = await still([...cluster, podWith("api", spec)]);
    assert.match(read(picture), /pods in other namespaces do not count/);
    assert.equal(read(picture, "pod shop/db"), "db namespace shop");
    assert.equal(read(picture, "pod shop/web"), "web");
  }
});

test("a cordon's taint is no second reason, even beside a soft taint, but another taint is", async () => {
  const cordoned = (name, effect) =>
    nodeWith(name, {}, { spec: { unschedulable: true, taints: [{ key: "old", effect }] } });
  const cluster = [cordoned("a", "PreferNoSchedule"), cordoned("b", "NoSchedule")];
  const picture = await stillOf(scenarioIn({ cluster, steps: [{ apply: pod("web") }] }), 1);
  assert.doesNotMatch(read(picture), /unschedulable:NoSchedule/);
  assert.doesNotMatch(read(picture, "node a"), /keeps it off/);
  assert.match(read(picture, "node b"), /cordoned a taint keeps it off$/);
});

test("a pod that names its node says that the scheduler never saw it", async () => {
  const after = async (spec, requests) =>
    read(
      await stillOf(
        scenarioOf([node("a")], { steps: [{ apply: podWith("db", spec, {}, requests) }] }),
        1,
      ),
    );
  assert.match(await after({ nodeName: "a" }), /^db came with nodeName a, so the scheduler never/);
  assert.match(await after({ nodeName: "a" }, { cpu: 9 }), /^db came with .* that node refused it/);
  assert.doesNotMatch(await after({}), /nodeName/);
});

test("the inspector follows a pod that names its node, as the picture does", async () => {
  const steps = [{ apply: podWith("debug", { nodeName: "a" }) }];
  const run = await play(scenarioOf([node("a"), pod("cache")], { steps }));
  const { inspected } = await viewModelAt(run, { beat: run.lastBeat });
  assert.equal(inspected.subject.key, "default/debug");
});

test("only a pod that tolerates a NoExecute taint forever may stay", async () => {
  const picture = await stillOf(example("gallery/toleration-seconds"), 1);
  assert.match(read(picture), /batch terminating db may stay web evicted in 40s/);
});

test("a pod's lock and shield are spoken", async () => {
  const spoken = async (name, id) =>
    [...placesIn(await stillOf(example(`gallery/${name}`)))].find(
      ({ piece }) => piece.about?.pod === `default/${id}`,
    ).piece.about.label;
  assert.equal(await spoken("budget", "web-1"), "web-1, under a disruption budget");
  assert.match(await spoken("preemption", "ledger"), /2000, cannot be evicted for this pod$/);
});

test("a caption names a replica as the picture does, even one that has just gone", async () => {
  const scenario = example("gallery/rollout");
  const steps = [{ delete: { kind: "Deployment", name: "web" }, wait: "1m" }];
  const run = await play({ ...scenario, controls: undefined, steps });
  const isAbout = ({ lead }) => lead.verb === "deleted" && lead.object.kind === "Pod";
  const beat = run.beats.findLastIndex(isAbout);
  const told = narrate(run.beats[beat].lead);
  assert.match(told, / web-\w+-\w{5}\b/);
  assert.match(asInPicture(told, await sceneAt(run, { beat })), / web-\w{5}[:. ]/);
});

test("the framework: a pod that is refused after its node was chosen stops at that point", async () => {
  const scenario = example("permit");
  assert.match(
    read(await stillOf(scenario, 0)),
    /solver Reserve .*loses its place on node-a.*no licence yet.*then refused/,
  );
  assert.match(
    read(await stillOf(scenario, 1)),
    /solver Permit .*waits for Approval.*times out in 50s/,
  );
});

const scenarioOf = (cluster, more) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  cluster,
  ...more,
});
const HIGH = {
  apiVersion: "scheduling.k8s.io/v1",
  kind: "PriorityClass",
  metadata: { name: "high" },
  value: 9,
};
const important = (labels) => podWith("urgent", { priorityClassName: "high" }, labels);
const filling = (node) => podWith(`on-${node}`, { nodeName: node }, {}, { cpu: "2" });
const withPlugins = (plugins) => ({
  scheduler: { profiles: [{ schedulerName: "default-scheduler", plugins }] },
});

test("preemption: nothing is said of lower pods where it does not run, or a scenario's plugin refuses", async () => {
  const cluster = [HIGH, node("a"), filling("a"), important()];
  const figure = { layers: ["preemption"] };
  const off = withPlugins({ postFilter: { disabled: [{ name: "*" }] } });
  const plugins = [{ name: "Own", filter: { status: "Unschedulable", message: "no" } }];
  for (const scenario of [
    scenarioOf(cluster, { ...off, figure }),
    scenarioOf(cluster, { plugins, figure }),
  ])
    assert.doesNotMatch(read(await stillOf(scenario)), /lower priority/);
  assert.match(
    read(await stillOf(scenarioOf([node("a"), filling("a"), pod("web")], { figure }))),
    /no pod of lower priority/,
  );
});

test("preemption: the still of a cluster whose attempts are abridged shows it too", async () => {
  const names = Array.from({ length: 30 }, (_, i) => `n${i}`);
  const cluster = [HIGH, ...names.flatMap((name) => [node(name), filling(name)]), important()];
  assert.match(read(await stillOf(scenarioOf(cluster))), /evicts on-n\d+/);
});

test("a nominated pod counts in the sum of a spread, and in a shortage", async () => {
  const web = { app: "web" };
  const topologySpreadConstraints = [
    {
      topologyKey: "z",
      maxSkew: 1,
      whenUnsatisfiable: "DoNotSchedule",
      labelSelector: { matchLabels: web },
    },
  ];
  const barred = (name, z) =>
    nodeWith(name, { z }, { spec: { taints: [{ key: "x", effect: "NoSchedule" }] } });
  const late = podWith("late", { topologySpreadConstraints }, web, { cpu: "500m" });
  const stillWith = async (...nodes) => {
    const cluster = [HIGH, nodeWith("a", { z: "1" }), ...nodes, filling("a"), important(web)];
    const more = {
      clusterWait: "2s",
      steps: [{ apply: late, wait: "1s" }],
      figure: { pod: "late" },
    };
    return read(await stillOf(scenarioOf(cluster, more), 1));
  };
  const alone = await stillWith(barred("b", "2"));
  assert.match(alone, /1 \+ 1 . 0 = skew 2/);
  assert.match(alone, /1\.5 cpu short/);
  assert.match(await stillWith(barred("b", "2"), barred("c", "1")), /counting what is nominated/);
});

test("taints: a default toleration shows when it answers one, and none without the plugin", async () => {
  const tainted = (key) => ({ spec: { taints: [{ key, effect: "NoExecute" }] } });
  const merge = tainted("node.kubernetes.io/unreachable");
  const steps = [{ patch: { kind: "Node", name: "a", merge }, wait: "10s" }];
  const lost = scenarioOf([node("a"), pod("web")], { controllers: ["node-lifecycle"], steps });
  assert.match(read(await stillOf(lost, 1)), /unreachable:NoExecute for 300s/);
  const off = withPlugins({ multiPoint: { disabled: [{ name: "TaintToleration" }] } });
  const cluster = [nodeWith("a", {}, tainted("x")), pod("web")];
  const ignored = scenarioOf(cluster, { ...off, controllers: [], figure: { layers: ["taints"] } });
  assert.doesNotMatch(read(await stillOf(ignored)), /tolerat/);
});

test("the framework: a plugin at several points is blamed at the one where it refused", async () => {
  const passes = {
    reserve: { status: "Success" },
    permit: { status: "Success" },
    preBind: { status: "Success" },
  };
  const refusal = { status: "Unschedulable", message: "no" };
  for (const [point, answer] of [
    ["Reserve", { reserve: refusal }],
    ["Permit", { permit: refusal }],
    ["Permit", { permit: { status: "Wait", timeout: "1s" } }],
    ["PreBind", { preBind: refusal }],
  ]) {
    const plugins = [{ name: "Own", ...passes, ...answer, events: [] }];
    const run = await play(scenarioOf([node("a"), pod("web")], { plugins, clusterWait: "1500ms" }));
    assert.equal((await sceneAt(run, { beat: run.lastBeat })).focus.setback.point, point);
  }
});

test("a rollout has its limits, and a failed pod its reason", async () => {
  assert.match(read(await stillOf(example("gallery/rollout"), 1)), /maxSurge 1.*maxUnavailable 0/);
  const steps = [{ apply: podWith("db", { nodeName: "a" }, {}, { cpu: 99 }) }];
  assert.match(read(await stillOf(scenarioOf([node("a")], { steps }), 1)), /failed: OutOfcpu/);
});

test("a rollout shows the new pod that is not ready, until it is", async () => {
  const stalled = read(await stillOf(example("never-ready"), 1));
  assert.match(stalled, /web-\w+ not ready new .*2 old, 1 new, 0 Pending 1 new pod is not ready/);
  assert.doesNotMatch(read(await stillOf(example("never-ready"), 2)), /not ready/);
});

test("a lost node's still is of the outage, with each workload's ready pods", async () => {
  assert.match(
    read(await stillOf(example("survival"), 1)),
    /Deployment\/cart: no ready pod Deployment\/web: 1 of 2 ready$/,
  );
  assert.doesNotMatch(read(await stillOf(example("survival"), 0)), /ready/);

  const { cluster, steps } = example("survival");
  const carts = ["a", "b", "c"].map((name) => ({ ...cluster[2], metadata: { name } }));
  const crowded = scenarioOf([...cluster, ...carts], { steps: [{ patch: steps[0].patch }] });
  assert.match(read(await stillOf(crowded, 1)), /no ready pod and \d more$/);
});

test("a pod that an event wakes is shown to leave, and no longer counts down to the flush", async () => {
  const run = await play(example("cordon"));
  const beat = run.beats.findIndex(({ lead }) => lead.answers?.some(({ woken }) => woken));
  const at = async (beat) => read(draw(await sceneAt(run, { beat }), { width: 1400 }));
  assert.match(await at(beat - 1), /NodeUnschedulable flush in/);
  assert.match(await at(beat), /NodeUnschedulable leaves now A plugin/);
});

test("the queue's names are whole on a phone, beside an event's wire", async () => {
  assert.match(read(await stillOf(example("cordon"), 1, { width: 280 })), /^Backoff 0 Active 0/);
});

test("an author's layers replace those that the stage picks, except the ones around the nodes", async () => {
  const cluster = [
    nodeWith("a", { disk: "hdd" }),
    podWith("db", { nodeSelector: { disk: "ssd" } }),
  ];
  assert.match(
    read(await still(cluster, { layers: ["resources"] }), "node a"),
    /^a cpu 0 \/ 2 has room wants disk/,
  );
  assert.match(
    read(await still(cluster, { layers: ["queue"] })),
    /^Backoff 0.*a disk=hdd labels do not match$/,
  );
});

test("a question's picture gives no answer away", async () => {
  const cluster = [
    nodeWith("a", { disk: "hdd" }),
    podWith("db", { nodeSelector: { disk: "ssd" } }),
  ];
  assert.equal(
    read(await still(cluster, { hidesVerdicts: true }), "node a"),
    "a disk=hdd cpu 0 / 2",
  );
});

test("the picture explains a pod by the cluster as it is, once its attempt is out of date", async () => {
  const run = await play(example("cordon"));
  const beat = run.beats.findIndex(({ step, lead }) => step === 1 && lead.type === "event");
  const picture = draw(await sceneAt(run, { beat }), { width: 1400 });
  assert.match(read(picture, "node node-c"), /would fit now, 5 cpu left/);
});

test("pointing at a node says why the pod is not there, or by how much the node lost", async () => {
  const roomy = nodeWith("roomy", {}, { status: { capacity: { cpu: "8" } } });
  const tainted = nodeWith(
    "tainted",
    {},
    { spec: { taints: [{ key: "gpu", effect: "NoSchedule" }] } },
  );
  const cluster = [
    roomy,
    node("small"),
    tainted,
    pod("web"),
    podWith("huge", {}, {}, { cpu: "9" }),
  ];
  const run = await play(scenarioIn({ cluster, steps: [{ apply: node("late") }] }));
  const position = { run, beat: run.lastBeat, view: await run.view(run.frameOf(run.lastBeat)) };
  const ask = async (name, where) =>
    sentence(await whyNotThere(position, `default/${name}`, where));
  assert.equal(await ask("web", "roomy"), "web is on roomy.");
  assert.match(
    await ask("web", "small"),
    /^small fits, but lost to roomy by 37, .*19 in NodeResourcesFit/,
  );
  assert.match(
    await ask("web", "tainted"),
    /^When web was placed, tainted rejected it: does not tolerate gpu/,
  );
  assert.equal(await ask("web", "late"), "late did not exist when web was placed.");
  assert.match(
    await ask("huge", "tainted"),
    /\(TaintToleration\); needs 9 cpu, 2 of 2 free \(NodeResourcesFit\)\.$/,
  );
});

test("a key that differs only in its prefix is written in full", async () => {
  const zoned = nodeWith(
    "a",
    { "topology.kubernetes.io/zone": "x" },
    { status: { capacity: { "amd.com/gpu": 4 } } },
  );
  const wanting = podWith("train", { nodeSelector: { zone: "x" } });
  wanting.spec.containers[0].resources = { limits: { "nvidia.com/gpu": 1 } };
  assert.match(
    read(await still([zoned, wanting]), "node a"),
    /no zone label, only topology.kubernetes.io\/zone.*has no nvidia.com\/gpu/,
  );
});

test("a label may have any key, and a small shortage has a unit that suits it", async () => {
  const picture = await still([
    node("a"),
    podWith("db", { nodeSelector: { constructor: "x" } }, {}, { memory: "4097Mi" }),
  ]);
  assert.match(read(picture, "node a"), /no constructor label.* 1Mi memory short/);
});

test("among many terms, the one that is met is drawn", async () => {
  const term = (value) => ({
    matchExpressions: [{ key: "rack", operator: "In", values: [value] }],
  });
  const nodeSelectorTerms = [..."abcdef"].map(term);
  const affinity = {
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
  };
  assert.match(
    read(await still([nodeWith("n", { rack: "f" }), podWith("db", { affinity })])),
    /or with \(6\) rack=f; or 1 more term.*\(6\) rack=f db chosen/,
  );
});

test("among many nodes, the one where something happens is drawn, and unlike ones are not called alike", async () => {
  const tainted = (n) =>
    nodeWith(
      `n${n}`,
      {},
      { spec: { taints: [{ key: "team", value: `t${n}`, effect: "NoExecute" }] } },
    );
  const nodes = Array.from({ length: 15 }, (_, n) => tainted(n));
  const tolerations = [
    { key: "team", operator: "Exists", effect: "NoExecute", tolerationSeconds: 60 },
  ];
  const picture = await stillOf(
    scenarioIn({
      cluster: [...nodes, podWith("web", { nodeName: "n5", tolerations })],
      clusterWait: "10s",
    }),
  );
  assert.match(read(picture, "node n5"), /web evicted in 50s/);
  assert.match(read(picture), /and 13 more nodes with this answer/);
});

test("in the midst of an attempt a node only passes so far, and the winner is not told that it lost", async () => {
  const run = await play(
    scenarioIn([
      node("small"),
      nodeWith("large", {}, { status: { capacity: { cpu: "4" } } }),
      pod("web", { cpu: "3" }),
    ]),
  );
  const beat = run.beats.findIndex(({ lead }) => lead.type === "attempt");
  assert.match(
    read(draw(await sceneAt(run, { beat, turn: 0 }), { width: 1400 }), "node small"),
    /passes so far$/,
  );
  const { view } = await sceneAt(run, { beat });
  assert.equal(
    sentence(await whyNotThere({ run, beat, view }, "default/web", "large")),
    "The scheduler picks large for web.",
  );
});

test("the still has real text, and needs no script and no other file", async () => {
  const picture = await still([node("a"), pod("web")]);
  const svg = svgOf(picture, { medium: "file", title: "<b>", description: "&" });
  assert.match(svg, /<text [^>]*>requests <tspan font-weight="bold">1 cpu<\/tspan>/);
  assert.doesNotMatch(svg, /<script|href|url\(|@import|<b>/);
});

test("devices: a node's answer is the engine's, also where a pod's own devices use up a counter", async () => {
  const named = (kind, name, spec) => ({
    apiVersion: "resource.k8s.io/v1",
    kind,
    metadata: { name },
    spec,
  });
  const counters = { memory: { value: "40Gi" } };
  const part = (name) => ({ name, consumesCounters: [{ counterSet: "gpu", counters }] });
  const pool = { name: "a", resourceSliceCount: 2 };
  const slice = (name, more) =>
    named("ResourceSlice", name, { driver: "gpu.example.com", nodeName: "a", pool, ...more });
  const answerTo = async (count) => {
    const requests = [{ name: "gpu", exactly: { deviceClassName: "gpu", count } }];
    const cluster = [
      node("a"),
      named("DeviceClass", "gpu", {}),
      slice("counters", { sharedCounters: [{ name: "gpu", counters }] }),
      slice("devices", { devices: [part("one"), part("two")] }),
      named("ResourceClaim", "gpu", { devices: { requests } }),
      podWith("train", { resourceClaims: [{ name: "gpu", resourceClaimName: "gpu" }] }),
    ];
    return read(await stillOf({ ...scenarioIn(cluster), kubernetes: "1.36" }));
  };
  assert.match(await answerTo(2), /too little is left of a shared counter/);
  assert.match(await answerTo(3), /too few: 2 free/);
});

test("budgets: a refused eviction is marked unasked, and no count contradicts the verdict", async () => {
  const budget = {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "keep" },
    spec: { maxUnavailable: 0, selector: { matchLabels: { app: "db" } } },
  };
  const cluster = [node("a"), podWith("db", { nodeName: "a" }, { app: "db" }), budget];
  const steps = [{ evict: { name: "db" } }];
  const picture = await stillOf(
    { apiVersion: "schedscope/v1", kind: "Scenario", cluster, steps },
    1,
  );
  assert.match(read(picture), /db .*eviction refused.* 1 healthy allows no eviction/);
});

test("host ports: TCP is named beside another protocol", async () => {
  const holding = (name, protocol, nodeName) => {
    const ports = [{ containerPort: 53, hostPort: 53, protocol }];
    return podWith(name, { nodeName, containers: [{ name: "app", image: "app", ports }] });
  };
  const cluster = [node("a"), holding("old", "TCP", "a"), holding("dns", "UDP")];
  const picture = await stillOf({ apiVersion: "schedscope/v1", kind: "Scenario", cluster });
  assert.match(read(picture, "node a"), /port 53\/UDP.*port 53\/TCP/);
});
