// Dumps for each question that `explain` and `upgrade` answer. All in one grows with its `n` nodes.
const HOST = "kubernetes.io/hostname";
const ZONE = "topology.kubernetes.io/zone";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const among = (app) => ({ matchLabels: { app } });

function dumped(apiVersion, kind, metadata, rest) {
  const uid = [kind, metadata.namespace, metadata.name].join("-");
  return { apiVersion, kind, metadata: { uid, ...metadata }, ...rest };
}

const inShop = (name) => ({ name, namespace: "shop" });

function nodes(n, specOf = () => ({})) {
  return times(n, (index) => {
    const name = `node-${index}`;
    const labels = { [HOST]: name, [ZONE]: `zone-${index % 3}` };
    const status = { allocatable: { cpu: "16", memory: "64Gi", pods: "60" } };
    return dumped("v1", "Node", { name, labels }, { spec: specOf(index), status });
  });
}

function podSpec(cpu, rules) {
  const resources = { requests: { cpu, memory: "256Mi" } };
  return { containers: [{ name: "main", image: "shop:2", resources }], ...rules };
}

function pod(app, index, cpu, rules, status = { phase: "Pending" }) {
  const uid = `ReplicaSet-shop-${app}`;
  const owner = { apiVersion: "apps/v1", kind: "ReplicaSet", name: app, uid, controller: true };
  const metadata = { ...inShop(`${app}-${index}`), labels: { app }, ownerReferences: [owner] };
  return dumped("v1", "Pod", metadata, { spec: podSpec(cpu, rules), status });
}

function running(app, index, cpu, node, rules) {
  const status = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
  return pod(app, index, cpu, { nodeName: `node-${node}`, ...rules }, status);
}

/** Five pods on each node, of `n` owners. */
function cluster(n, cpu, specOf) {
  const replicas = (app) =>
    times(5, (index) => running(`app${app}`, index, cpu, (app + index) % n));
  return [...nodes(n, specOf), ...times(n, replicas)];
}
const roomy = (n, specOf) => cluster(n, "1", specOf);
const full = (n) => cluster(n, "3");

function workload(kind, app, replicas, cpu, namespace = "shop") {
  const template = { metadata: { labels: { app } }, spec: podSpec(cpu) };
  const spec = { replicas, selector: among(app), template };
  return dumped("apps/v1", kind, { name: app, namespace }, { spec });
}

const handWritten = ({ metadata, ...rest }) => ({
  ...rest,
  metadata: { ...metadata, uid: undefined },
});

function budget(app) {
  const status = { disruptionsAllowed: 1, currentHealthy: 5, desiredHealthy: 4, expectedPods: 5 };
  const spec = { maxUnavailable: 1, selector: among(`app${app}`) };
  return dumped("policy/v1", "PodDisruptionBudget", inShop(`app${app}`), { spec, status });
}

const ONE_A_HOST = {
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: among("cache"), topologyKey: HOST },
      ],
    },
  },
};

const EVEN_ZONES = {
  topologySpreadConstraints: [
    {
      labelSelector: among("web"),
      topologyKey: ZONE,
      maxSkew: 1,
      whenUnsatisfiable: "DoNotSchedule",
    },
  ],
};

/** A pod whose disk is in a zone that has no nodes. */
function podWithLostDisk(index) {
  const name = `data-${index}`;
  const size = { storage: "8Gi" };
  const accessModes = ["ReadWriteOnce"];
  const zone = { matchExpressions: [{ key: ZONE, operator: "In", values: ["zone-9"] }] };
  const volume = {
    accessModes,
    capacity: size,
    csi: { driver: "disk.example.com", volumeHandle: name },
    claimRef: inShop(name),
    nodeAffinity: { required: { nodeSelectorTerms: [zone] } },
  };
  const annotations = { "pv.kubernetes.io/bind-completed": "yes" };
  const claim = { accessModes, resources: { requests: size }, volumeName: name };
  const status = { phase: "Bound" };
  return [
    dumped("v1", "PersistentVolume", { name }, { spec: volume, status }),
    dumped(
      "v1",
      "PersistentVolumeClaim",
      { ...inShop(name), annotations },
      { spec: claim, status },
    ),
    pod(`db${index}`, 0, "1", {
      volumes: [{ name: "data", persistentVolumeClaim: { claimName: name } }],
    }),
  ];
}

/** A node's one device, and a pod that needs two. */
function deviceAndPod(index) {
  const [name, nodeName] = [`pair-${index}`, `node-${index}`];
  const pool = { name: nodeName, generation: 1, resourceSliceCount: 1 };
  const slice = { driver: "gpu.example.com", nodeName, pool, devices: [{ name: "gpu" }] };
  const requests = [{ name: "gpus", exactly: { deviceClassName: "gpu", count: 2 } }];
  return [
    dumped("resource.k8s.io/v1", "ResourceSlice", { name: nodeName }, { spec: slice }),
    dumped("resource.k8s.io/v1", "ResourceClaim", inShop(name), {
      spec: { devices: { requests } },
    }),
    pod("train", index, "1", { resourceClaims: [{ name: "gpus", resourceClaimName: name }] }),
  ];
}

function gang(name, members) {
  const spec = { schedulingPolicy: { gang: { minCount: members } } };
  return [
    dumped("scheduling.k8s.io/v1alpha2", "PodGroup", inShop(name), { spec }),
    ...times(members, (index) =>
      pod(name, index, "2", { schedulingGroup: { podGroupName: name } }),
    ),
  ];
}

const withGangs = (objects) => ({
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  kubernetes: "1.36",
  featureGates: { GenericWorkload: true, GangScheduling: true },
  cluster: objects,
});

/** A ReplicaSet whose namespace has no quota left. */
function refusedOwner(index) {
  const namespace = `team-${index}`;
  const hard = { "requests.cpu": "1" };
  const status = { hard, used: { "requests.cpu": "0" } };
  return [
    dumped("v1", "ResourceQuota", { name: "cpu", namespace }, { spec: { hard }, status }),
    workload("ReplicaSet", "api", 2, "2", namespace),
  ];
}

const reservedFor = (team) => ({ taints: [{ key: "team", value: team, effect: "NoSchedule" }] });

const WHY = ["explain", "--json"];
const shape = (size, command, input) => ({ size, command, input });

export const QUESTION_SHAPES = {
  replicas: shape(150, WHY, (n) => [...full(n), ...times(n, (i) => pod("web", i, "2"))]),
  distinct: shape(150, WHY, (n) => [
    ...full(n),
    ...times(n, (i) => pod(`web${i}`, 0, `${2000 + i}m`)),
  ]),
  "anti-affinity": shape(150, WHY, (n) => [
    ...roomy(n),
    ...times(n, (i) => [
      running("cache", i, "1", i, ONE_A_HOST),
      pod("cache", n + i, "1", ONE_A_HOST),
    ]),
  ]),
  spread: shape(150, WHY, (n) => [
    ...roomy(n, (i) => ({ unschedulable: i % 3 === 0 })),
    ...times(n, (i) => pod("web", i, "1", EVEN_ZONES)),
  ]),
  taints: shape(150, WHY, (n) => [
    ...roomy(n, (i) => reservedFor(`team-${i % 4}`)),
    ...times(n, (i) => pod("web", i, "1")),
  ]),
  "own-taints": shape(60, WHY, (n) => [
    ...roomy(n, (i) => reservedFor(`team-${i}`)),
    ...times(n, (i) => pod("web", i, "1")),
  ]),
  volumes: shape(150, WHY, (n) => [...roomy(n), ...times(n, podWithLostDisk)]),
  devices: shape(110, WHY, (n) => [
    ...roomy(n),
    dumped("resource.k8s.io/v1", "DeviceClass", { name: "gpu" }, { spec: {} }),
    ...times(n, deviceAndPod),
  ]),
  preemption: shape(110, WHY, (n) => [
    ...full(n),
    ...times(n, (i) => pod("urgent", i, "2", { priority: 1000 })),
  ]),
  "one-gang": shape(110, WHY, (n) => withGangs([...full(n), ...gang("train", n)])),
  gangs: shape(30, WHY, (n) =>
    withGangs([...full(n), ...times(Math.ceil(n / 4), (i) => gang(`train${i}`, 4))]),
  ),
  quotas: shape(150, WHY, (n) => [...roomy(n), ...times(n, refusedOwner)]),
  manifests: shape(150, WHY, (n) =>
    [...nodes(n), workload("Deployment", "web", 2 * n, "10")].map(handWritten),
  ),
  "one-pod": shape(500, [...WHY, "--pod", "shop/web-0"], (n) => [...full(n), pod("web", 0, "2")]),
  "why-that-node": shape(500, [...WHY, "--pod", "shop/app0-0"], roomy),
  capacity: shape(500, [...WHY, "--capacity", "shop/app0-0"], roomy),
  drain: shape(300, [...WHY, "--drain-zone", "zone-0"], (n) => [...roomy(n), ...times(n, budget)]),
  "drain-full": shape(300, [...WHY, "--drain-zone", "zone-0"], full),
  "least-nodes": shape(100, [...WHY, "--least-nodes", "node-0"], full),
  "spare-nodes": shape(50, [...WHY, "--spare-nodes"], roomy),
  upgrade: shape(150, ["upgrade", "--json", "--kubernetes", "1.32", "--to", "1.36"], (n) => [
    ...full(n),
    ...times(n, (i) => pod("web", i, "2")),
  ]),
};
