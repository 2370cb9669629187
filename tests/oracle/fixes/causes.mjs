// The reasons for which the pods of `web` wait. Each edits a draft (see stuck-cluster.mjs).
import {
  claim,
  claimSpec,
  DRIVER,
  HOSTNAME,
  near,
  object,
  podSpec,
  REQUIRED,
  spread,
  storageClass,
  volumeIn,
  workload,
  ZONE,
} from "./objects.mjs";

const taint = (key, value) => ({ key, value, effect: "NoSchedule" });
const resourcesOf = (draft) => draft.spec.containers[0].resources;

/** Another application's pod. */
function addTenant(draft, name, spec, isBare = draft.random.chance(0.3)) {
  draft.others.push(
    isBare
      ? object("v1", "Pod", name, { spec }, { labels: { app: name } })
      : workload("ReplicaSet", name, {}, spec, { replicas: 1 }),
  );
}

/** Leaves each node the same room. */
function fill(draft, requests) {
  const isBare = draft.random.chance(0.3);
  for (const { metadata } of draft.nodes) {
    const spec = { ...podSpec(requests), nodeSelector: { [HOSTNAME]: metadata.name } };
    addTenant(draft, `tenant-${metadata.name}`, spec, isBare);
  }
}

function mount(draft, source, ...objects) {
  draft.replicas = 1;
  draft.spec.volumes = [{ name: "data", ...source }];
  draft.spec.containers[0].volumeMounts = [{ name: "data", mountPath: "/data" }];
  const storage = (kind, name, spec) => object("storage.k8s.io/v1", kind, name, { spec });
  draft.others.push(
    storageClass("fast"),
    storage("CSIDriver", DRIVER, {}),
    ...draft.nodes.map(({ metadata: { name } }) =>
      storage("CSINode", name, { drivers: [{ name: DRIVER, nodeID: name }] }),
    ),
    ...objects,
  );
}
const named = (claimName) => ({ persistentVolumeClaim: { claimName } });

function claimDevice(draft, kind) {
  const device = (kind, name, spec) => object("resource.k8s.io/v1", kind, name, { spec });
  const wish = {
    devices: { requests: [{ name: "one", exactly: { deviceClassName: "acelerator" } }] },
  };
  const isTemplate = kind === "ResourceClaimTemplate";
  draft.replicas = 1;
  draft.spec.resourceClaims = [
    { name: "gpu", [isTemplate ? "resourceClaimTemplateName" : "resourceClaimName"]: "gpu" },
  ];
  draft.others.push(
    device("DeviceClass", "accelerator", {}),
    device("ResourceSlice", "a", {
      driver: "gpu.example.com",
      nodeName: "a",
      pool: { name: "a", generation: 1, resourceSliceCount: 1 },
      devices: [{ name: "one" }],
    }),
    device(kind, "gpu", isTemplate ? { spec: wish } : wish),
  );
}

/** These can hold up a DaemonSet's pod, too. */
export const CAUSES_ON_ANY_NODE = {
  "too little cpu"(draft) {
    resourcesOf(draft).requests.cpu = "1";
    fill(draft, { cpu: `${draft.random.int(31, 36)}00m` });
  },
  "too little memory"(draft) {
    resourcesOf(draft).requests.memory = "2Gi";
    fill(draft, { memory: `${draft.random.int(63, 70)}00Mi` });
  },
  "larger than any node"(draft) {
    resourcesOf(draft).requests.cpu = "5";
    draft.replicas = 1;
  },
  "a wrong unit"(draft) {
    Object.assign(
      resourcesOf(draft).requests,
      draft.random.pick([{ cpu: "500" }, { memory: "512Gi" }]),
    );
  },
  "a host port in use"(draft) {
    const ports = [{ containerPort: 80, hostPort: 80 }];
    draft.spec.containers[0].ports = ports;
    draft.replicas = 1;
    draft.nodes[1].spec.taints = [taint("dedicated", "db")];
    draft.nodes.length = 2;
    // It can move away; `web` cannot.
    const affinity = {
      nodeAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [
          {
            weight: 100,
            preference: { matchExpressions: [{ key: HOSTNAME, operator: "In", values: ["a"] }] },
          },
        ],
      },
    };
    addTenant(draft, "tenant", {
      ...podSpec({}, { ports }),
      affinity,
      tolerations: [{ key: "dedicated", operator: "Exists" }],
    });
  },
  "a gate"(draft) {
    draft.spec.schedulingGates = [{ name: "example.com/queue" }];
  },
  "a gate, and a wrong unit"(draft) {
    draft.spec.schedulingGates = [{ name: "example.com/queue" }];
    resourcesOf(draft).requests.cpu = "500";
  },
  "a scheduler that is not running"(draft) {
    draft.spec.schedulerName = "gang";
  },
  "a template that was corrected too late"(draft) {
    draft.later = structuredClone(draft.spec.containers);
    resourcesOf(draft).requests.cpu = "6";
  },
};

export const OTHER_CAUSES = {
  "room for all replicas but one"(draft) {
    draft.replicas = draft.nodes.length + 1;
    resourcesOf(draft).requests.cpu = "2200m";
  },
  "a surge that cannot fit"(draft) {
    draft.replicas = draft.nodes.length;
    resourcesOf(draft).requests.cpu = "2500m";
    draft.later = [{ name: "app", image: "app:2" }];
  },
  "a surge that the old replicas repel"(draft) {
    draft.replicas = draft.nodes.length;
    draft.spec.affinity = near("podAntiAffinity", "web", HOSTNAME);
    draft.later = [{ name: "app", image: "app:2" }];
  },
  "a typo in a node selector"(draft) {
    draft.spec.nodeSelector = { disk: "ssd-fats" };
  },
  "a label that no node has"(draft) {
    draft.spec.nodeSelector = { tier: "gold" };
  },
  "a typo in node affinity"(draft) {
    const matchExpressions = [{ key: ZONE, operator: "In", values: ["wset"] }];
    draft.spec.affinity = {
      nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [{ matchExpressions }] } },
    };
  },
  "a taint"(draft) {
    for (const { spec, metadata } of draft.nodes) {
      spec.taints = [taint("pool", "batch")];
      metadata.labels.pool = "batch";
    }
    draft.spec.nodeSelector = draft.random.maybe(0.6, { pool: "batch" });
    draft.spec.tolerations = draft.random.maybe(0.5, [{ key: "spot", operator: "Exists" }]);
  },
  "a cordon"(draft) {
    for (const { spec } of draft.nodes) spec.unschedulable = true;
  },
  "a cordon, and a typo"(draft) {
    for (const { spec } of draft.nodes) spec.unschedulable = true;
    draft.spec.nodeSelector = { disk: "SSD-fast" };
  },
  "nodes that are not ready"(draft) {
    for (const { spec } of draft.nodes) spec.taints = [taint("node.kubernetes.io/not-ready")];
  },
  "replicas that repel each other"(draft) {
    draft.replicas = draft.nodes.length + 1;
    draft.spec.affinity = near("podAntiAffinity", "web", draft.random.pick([HOSTNAME, ZONE]));
  },
  "another pod's anti-affinity"(draft) {
    for (const { metadata } of draft.nodes) metadata.labels[ZONE] = "west";
    addTenant(
      draft,
      "tenant",
      { ...podSpec({}), affinity: near("podAntiAffinity", "web", ZONE) },
      true,
    );
  },
  "a typo in pod affinity"(draft) {
    addTenant(draft, "cache", podSpec({}));
    draft.spec.affinity = near("podAffinity", "cahce", HOSTNAME);
  },
  "a tainted zone in a spread"(draft) {
    draft.replicas = draft.nodes.length;
    draft.nodes[1].spec.taints = [taint("dedicated", "db")];
    draft.spec.topologySpreadConstraints = [spread(ZONE)];
  },
  "a typo in a topology key"(draft) {
    draft.spec.topologySpreadConstraints = [spread(`${ZONE}s`)];
  },
  "no GPU"(draft) {
    draft.replicas = 1;
    resourcesOf(draft).limits = { "nvidia.com/gpu": "1" };
  },
  "a typo in a resource"(draft) {
    for (const { status } of draft.nodes) status.capacity["nvidia.com/gpu"] = "2";
    resourcesOf(draft).limits = { "nvidia.com/gpus": "1" };
  },
  "preemption under way"(draft) {
    draft.others.push(object("scheduling.k8s.io/v1", "PriorityClass", "urgent", { value: 5000 }));
    Object.assign(draft, { replicas: 1, holdsPods: true });
    draft.spec.priorityClassName = "urgent";
    resourcesOf(draft).requests.cpu = "1";
    fill(draft, { cpu: "3400m" });
  },
  "a missing claim": (draft) => mount(draft, named("data")),
  "a typo in a claim's name": (draft) => mount(draft, named("ledgre"), claim("ledger", "fast")),
  "a typo in a storage class": (draft) => mount(draft, named("data"), claim("data", "fats")),
  "a typo in the class of an ephemeral volume": (draft) =>
    mount(draft, { ephemeral: { volumeClaimTemplate: { spec: claimSpec("fats") } } }),
  "a volume in a zone without nodes": (draft) =>
    mount(
      draft,
      named("data"),
      volumeIn("disk", "south", { storageClassName: "fast" }),
      claim("data", "fast", { volumeName: "disk" }),
    ),
  "a driver that no node has": (draft) =>
    mount(draft, named("data"), storageClass("slow", "tape.example.com"), claim("data", "slow")),
  "a typo in a device class": (draft) => claimDevice(draft, "ResourceClaim"),
  "a typo in the device class of a template": (draft) =>
    claimDevice(draft, "ResourceClaimTemplate"),
};
