// Pods and updates on either side of what the API server accepts.
import { GPU, HOSTNAME, ZONE } from "./nodes.mjs";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const SELECTOR = { matchLabels: { app: "web" } };
const SPREAD = {
  maxSkew: 1,
  topologyKey: ZONE,
  whenUnsatisfiable: "DoNotSchedule",
  labelSelector: SELECTOR,
};

const container = (fields) => ({ containers: [{ name: "app", image: "app:1", ...fields }] });
const resources = (requests, limits) => container({ resources: { requests, limits } });
const tolerating = (toleration) => ({ tolerations: [toleration] });
const nodeTerms = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } },
});
const nodeRequirement = (operator, values, key = "rack") =>
  nodeTerms({ matchExpressions: [{ key, operator, values }] });
const nodeField = (key, operator, values) =>
  nodeTerms({ matchFields: [{ key, operator, values }] });
const nodePreference = (weight) => ({
  affinity: {
    nodeAffinity: {
      [PREFERRED]: [
        { weight, preference: { matchExpressions: [{ key: "disk", operator: "Exists" }] } },
      ],
    },
  },
});
const podTerm = (fields) => ({
  affinity: {
    podAntiAffinity: {
      [REQUIRED]: [{ topologyKey: HOSTNAME, labelSelector: SELECTOR, ...fields }],
    },
  },
});
const spreading = (...changes) => ({
  topologySpreadConstraints: changes.map((change) => ({ ...SPREAD, ...change })),
});
const ports = (...list) => container({ ports: list });

export const DOUBTFUL_SPECS = [
  { containers: [] },
  { initContainers: [{ name: "app", image: "app:1" }] },
  { initContainers: [{ name: "init", image: "app:1", restartPolicy: "Sometimes" }] },
  resources({ cpu: "2" }, { cpu: "1" }),
  resources({ cpu: "-1" }),
  resources({ memory: "1GB" }),
  resources({ gpu: "1" }),
  resources({ pods: "1" }),
  resources({ [GPU]: "1" }),
  resources({ [GPU]: "1" }, { [GPU]: "2" }),
  resources(undefined, { [GPU]: "500m" }),
  resources(undefined, { "hugepages-2Mi": "4Mi" }),
  resources({ cpu: "1" }, { "hugepages-2Mi": "3Mi" }),
  resources({ "kubernetes.io/batteries": "1" }),
  { ...resources({ cpu: "2" }), resources: { requests: { cpu: "1" } } },
  { ...resources({ cpu: "1" }, { cpu: "3" }), resources: { limits: { cpu: "2" } } },
  { resources: { limits: { [GPU]: "1" } } },
  { overhead: { cpu: "1" } },
  { runtimeClassName: "missing" },
  { runtimeClassName: "kata", overhead: { cpu: "7m" } },
  { runtimeClassName: "kata", nodeSelector: { disk: "hdd" } },
  { priorityClassName: "missing" },
  { priority: 7 },
  { priority: 500, priorityClassName: "high" },
  { preemptionPolicy: "Never" },
  { priorityClassName: "system-node-critical" },
  { nodeSelector: { disk: "not a value" } },
  { nodeSelector: { "not a key": "ssd" } },
  { nodeName: "node-1", schedulingGates: [{ name: "example.com/quota" }] },
  { schedulingGates: [{ name: "a" }, { name: "a" }] },
  { schedulingGates: [{ name: "not a name" }] },
  tolerating({ operator: "Equal", value: "a" }),
  tolerating({ key: "spot", operator: "Exists", value: "a" }),
  tolerating({ key: "spot", operator: "In" }),
  tolerating({ key: "spot", effect: "NoScheduling" }),
  tolerating({ key: "spot", effect: "NoSchedule", tolerationSeconds: 5 }),
  nodeTerms(),
  nodeRequirement("In", []),
  nodeRequirement("In", ["not a value"]),
  nodeRequirement("Exists", ["1"]),
  nodeRequirement("Gt", ["1", "2"]),
  nodeRequirement("Gt", ["x"]),
  nodeRequirement("Equals", ["1"]),
  nodeRequirement("Exists", undefined, "not a key"),
  nodeField("metadata.name", "In", ["node-1", "node-2"]),
  nodeField("metadata.name", "Exists"),
  nodeField("spec.podCIDR", "In", ["a"]),
  nodePreference(0),
  nodePreference(101),
  podTerm({ topologyKey: "" }),
  podTerm({ namespaces: ["Not_A_Name"] }),
  podTerm({ labelSelector: { matchExpressions: [{ key: "app", operator: "Gt", values: ["1"] }] } }),
  podTerm({ labelSelector: undefined, matchLabelKeys: ["version"] }),
  podTerm({ matchLabelKeys: ["app"] }),
  podTerm({ matchLabelKeys: ["version"], mismatchLabelKeys: ["version"] }),
  spreading({ maxSkew: 0 }),
  spreading({ topologyKey: "" }),
  spreading({ whenUnsatisfiable: undefined }),
  spreading({}, { maxSkew: 2 }),
  spreading({}, { whenUnsatisfiable: "ScheduleAnyway" }),
  spreading({ minDomains: 0 }),
  spreading({ minDomains: 2, whenUnsatisfiable: "ScheduleAnyway" }),
  spreading({ nodeTaintsPolicy: "Honour" }),
  spreading({ matchLabelKeys: ["app"] }),
  spreading({ labelSelector: undefined, matchLabelKeys: ["version"] }),
  ports({ containerPort: 80, hostPort: 70000 }),
  ports({ containerPort: 80, hostPort: 80, protocol: "HTTP" }),
  ports({ containerPort: 80, hostPort: 80 }, { containerPort: 81, hostPort: 80 }),
  ports({ hostPort: 80 }),
  { hostNetwork: true, ...ports({ containerPort: 80, hostPort: 81 }) },
  { volumes: [{ name: "data", persistentVolumeClaim: {} }] },
  {
    volumes: [
      { name: "data", emptyDir: {} },
      { name: "data", emptyDir: {} },
    ],
  },
];

const DOUBTFUL_POD_UPDATES = [
  { nodeSelector: { disk: "ssd" } },
  { nodeSelector: { disk: "hdd" } },
  { nodeSelector: null },
  { nodeName: "node-1" },
  { schedulerName: "other" },
  { priorityClassName: "high" },
  { tolerations: [] },
  { schedulingGates: [{ name: "example.com/late" }] },
  { affinity: null },
  { activeDeadlineSeconds: 600 },
  nodeRequirement("In", ["1"]),
  nodePreference(10),
  podTerm({}),
  spreading({}),
];

const DOUBTFUL_NODE_UPDATES = [
  { spec: { taints: [{ key: "spot" }] } },
  { spec: { taints: [{ effect: "NoSchedule" }] } },
  { spec: { taints: [{ key: "spot", value: "not a value", effect: "NoSchedule" }] } },
  { spec: { taints: ["a", "b"].map((value) => ({ key: "spot", value, effect: "NoSchedule" })) } },
  { spec: { taints: ["NoSchedule", "NoExecute"].map((effect) => ({ key: "spot", effect })) } },
  { metadata: { labels: { disk: "not a value" } } },
  { status: { allocatable: { cpu: "-1" } } },
  { status: { allocatable: { pods: "1500m" } } },
];

export function doubtful(draft, pod) {
  if (draft.started) Object.assign(pod.spec, structuredClone(draft.random.pick(DOUBTFUL_SPECS)));
}

/** The draft does not follow these updates, as most are refused. */
function attempt(draft, object, merge) {
  if (object)
    draft.scenario.steps.push({ patch: { kind: object.kind, name: object.metadata.name, merge } });
}

export function updatePodDoubtfully(draft) {
  const pod =
    (draft.random.chance(0.6) && draft.any("Pod", ({ spec }) => spec.schedulingGates?.length)) ||
    draft.any("Pod");
  attempt(draft, pod, { spec: draft.random.pick(DOUBTFUL_POD_UPDATES) });
}

export function updateNodeDoubtfully(draft) {
  attempt(draft, draft.any("Node"), draft.random.pick(DOUBTFUL_NODE_UPDATES));
}
