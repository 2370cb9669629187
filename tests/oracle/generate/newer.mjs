// What releases since 1.33 read or decide differently, as traits and changes.
import { isAtLeast } from "../lanes.mjs";
import { GPU, HOSTNAME, LABELS, ZONE } from "./nodes.mjs";
import { addPendingPod } from "./pods.mjs";

const REGION = "topology.kubernetes.io/region";
const REGIONS = ["us", "eu"];
const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

const isRunning = ({ spec }) => spec.nodeName;
const wasPending = ({ spec }) => !spec.nodeName;

/** A setup that switches one of the sets of gates which `setsOn(release)` lists. */
export const switching = (setsOn) => (draft) => {
  draft.scenario.featureGates = draft.random.pick(setsOn(draft.release));
};

function configurePlugin({ scenario: { scheduler } }, name, args) {
  scheduler.profiles ??= [{ schedulerName: "default-scheduler" }];
  (scheduler.profiles[0].pluginConfig ??= []).push({ name, args });
}

// Ties.

export function standardSize({ random }, node) {
  const [cpu, memory] = random.chance(0.7) ? ["4", "8Gi"] : ["8", "16Gi"];
  Object.assign(node.status.allocatable, { cpu, memory });
}

export function standardRequests({ random }, pod) {
  const [cpu, memory] = random.chance(0.7) ? ["1", "2Gi"] : ["3", "2Gi"];
  pod.spec.containers[0].resources = { requests: { cpu, memory } };
}

// Balance.

export function lopsided({ random }, pod) {
  const requests = random.pick([
    { cpu: `${random.int(8, 30) * 100}m`, memory: random.maybe(0.6, "64Mi") },
    { cpu: random.maybe(0.6, "50m"), memory: `${random.int(4, 24) * 256}Mi` },
  ]);
  pod.spec.containers[0].resources = { requests };
}

export function chooseBalancedResources(draft) {
  const names = draft.random.some(["cpu", "memory", "ephemeral-storage", GPU], 2, 4);
  const resources = names.map((name) => ({ name, weight: 1 }));
  if (draft.random.chance(0.6))
    configurePlugin(draft, "NodeResourcesBalancedAllocation", { resources });
}

// The labels that a pod takes from its node.

export function inRegion({ random }, node) {
  node.metadata.labels[REGION] = random.pick(REGIONS);
}

export function claimsZone({ random }, pod) {
  pod.metadata.labels[ZONE] = random.pick(LABELS[ZONE]);
}

function locationSelector(random) {
  const [key, values] = random.chance(0.7) ? [ZONE, LABELS[ZONE]] : [REGION, REGIONS];
  return random.weighted([
    [5, { matchLabels: { [key]: random.pick(values) } }],
    [2, { matchExpressions: [{ key, operator: "NotIn", values: random.some(values, 1, 1) }] }],
    [2, { matchExpressions: [{ key, operator: random.pick(["Exists", "DoesNotExist"]) }] }],
  ]);
}

export function selectsByLocation({ random }, { spec }) {
  const term = {
    labelSelector: locationSelector(random),
    topologyKey: random.pick([HOSTNAME, ZONE]),
  };
  const rules = random.chance(0.6)
    ? { [REQUIRED]: [term] }
    : { [PREFERRED]: [{ weight: random.int(1, 100), podAffinityTerm: term }] };
  const whenUnsatisfiable = random.pick(["DoNotSchedule", "ScheduleAnyway"]);
  if (random.chance(0.3))
    spec.topologySpreadConstraints = [{ ...term, maxSkew: 1, whenUnsatisfiable }];
  else (spec.affinity ??= {})[random.pick(["podAffinity", "podAntiAffinity"])] = rules;
}

export function addBudgetByLocation(draft) {
  draft.add("policy/v1", "PodDisruptionBudget", draft.name("budget"), {
    spec: { minAvailable: 1, selector: locationSelector(draft.random) },
    status: { disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1 },
  });
}

// Hints and nominations.

export function sometimesWithoutPreemption({ random, scenario }) {
  const plugins = { postFilter: { disabled: [{ name: "*" }] } };
  if (random.chance(0.25))
    scenario.scheduler.profiles = [{ schedulerName: "default-scheduler", plugins }];
}

/** Required terms, which reject often. With two, hints that test all terms differ from those that test any. */
export function strictAffinity({ random }, { spec }) {
  const terms = random.times(1, 2, () => ({
    labelSelector: {
      matchLabels: random.pick([{ app: "web" }, { app: "web" }, { app: "db" }, { version: "v1" }]),
    },
    topologyKey: random.pick([HOSTNAME, ZONE]),
  }));
  const kind = random.chance(0.75) ? "podAntiAffinity" : "podAffinity";
  (spec.affinity ??= {})[kind] = { [REQUIRED]: terms };
}

export function relabelWaitingPod(draft) {
  const pod = draft.any("Pod", wasPending);
  if (pod) draft.patch(pod, { metadata: { labels: { app: draft.random.pick(["web", "db"]) } } });
}

// Image volumes, restart rules and declared features.

export function mountsImages({ random }, { spec }) {
  const references = [
    "model",
    "model:latest",
    "app:1",
    "registry.example.com:5000/tools",
    "data:3",
  ];
  spec.volumes = random.times(1, 2, (index) => ({
    name: `image-${index}`,
    image: { reference: random.pick(references) },
  }));
}

export function restartRules({ random }, { spec }) {
  const container = random.pick([...spec.containers, ...(spec.initContainers ?? [])]);
  const action = random.pick(["Restart", "RestartAllContainers", "RestartAllContainers"]);
  container.restartPolicy = random.pick(["Never", "OnFailure", "Always"]);
  container.restartPolicyRules = random.maybe(0.85, [
    { action, exitCodes: { operator: "In", values: [42] } },
  ]);
}

const FEATURES = [
  "ExtendWebSocketsToKubelet",
  "InPlacePodLevelResourcesVerticalScaling",
  "InPlacePodVerticalScalingInitContainers",
  "RestartAllContainersOnContainerExits",
];

export function declaresFeatures({ random }, node) {
  node.status.declaredFeatures = random.some(FEATURES, 1, 3).sort();
}

export function redeclareFeatures(draft) {
  const change = { status: {} };
  declaresFeatures(draft, change);
  draft.patch(draft.any("Node"), change);
}

/** Resizes what only some nodes can. The draft does not follow, as many are refused. */
export function resizeBeyondContainers(draft) {
  const canResize = ({ spec }) => spec.resources?.requests?.cpu || spec.initContainers;
  const pod = draft.any("Pod", (each) => isRunning(each) && canResize(each));
  if (!pod) return;
  const { containers, initContainers, resources } = structuredClone(pod.spec);
  const requests = resources?.requests ?? initContainers[0].resources?.requests;
  if (!requests?.cpu) return;
  requests.cpu = `${draft.random.int(3, 50) * 100}m`;
  const merge = { spec: { containers, initContainers, resources } };
  draft.scenario.steps.push({ patch: { kind: "Pod", name: pod.metadata.name, merge } });
}

/** What a kubelet says of a whole pod's size. */
export function reportPodSize(draft) {
  const { random } = draft;
  const pod = draft.any("Pod", (each) => isRunning(each) && each.spec.resources);
  if (!pod) return;
  const size = () => ({
    cpu: `${random.int(5, 60) * 100}m`,
    memory: `${random.int(2, 30) * 256}Mi`,
  });
  const infeasible = { type: "PodResizePending", status: "True", reason: "Infeasible" };
  draft.patch(pod, {
    status: {
      resources: { requests: size() },
      allocatedResources: random.maybe(0.6, size()),
      conditions: random.chance(0.25) ? [infeasible] : [],
    },
  });
}

// Tolerations that compare numbers.

const GRADES = ["sla", "generation"];

export function graded({ random }, node) {
  node.spec.taints = random.some(GRADES, 1, 2).map((key) => ({
    key,
    value: random.pick(["0", "5", "5", "90", "950", "950", "007", "high", "9223372036854775808"]),
    effect: random.pick(["NoSchedule", "NoSchedule", "PreferNoSchedule", "NoExecute"]),
  }));
}

function comparison(random, key) {
  const value = random.weighted([
    [20, random.pick(["-1", "0", "5", "50", "900", "1000"])],
    [1, random.pick(["05", "+5", "5.0", ""])],
  ]);
  const effect = random.maybe(0.25, random.pick(["NoSchedule", "PreferNoSchedule"]));
  return { key, operator: random.pick(["Gt", "Lt"]), value, effect };
}

export function compares({ random }, pod) {
  if (!isRunning(pod))
    pod.spec.tolerations = random.some(GRADES, 1, 2).map((key) => comparison(random, key));
}

export function addComparison(draft) {
  const { random } = draft;
  const pod = draft.any("Pod", wasPending);
  const added = comparison(random, random.pick(GRADES));
  if (pod) draft.patch(pod, { spec: { tolerations: [...(pod.spec.tolerations ?? []), added] } });
}

export function regradeNode(draft) {
  const change = { spec: {} };
  graded(draft, change);
  draft.patch(draft.any("Node"), change);
}

// Batching.

/** Default spread constraints leave every pod without a signature. */
export function allowBatching(draft) {
  configurePlugin(draft, "PodTopologySpread", { defaultingType: "List" });
  if (draft.random.chance(0.4))
    configurePlugin(draft, "InterPodAffinity", { ignorePreferredTermsOfExistingPods: true });
  if (draft.random.chance(0.3))
    configurePlugin(draft, "NodeResourcesFit", { scoringStrategy: { type: "MostAllocated" } });
  if (draft.random.chance(0.1)) draft.scenario.featureGates = { OpportunisticBatching: false };
}

/** With a port of its own, a pod fills its node for its replicas alone. */
export function onePerNode(draft, { spec }) {
  const port = 8000 + draft.serial("port");
  spec.containers[0].ports = [{ containerPort: port, hostPort: port }];
}

const NEAR_MISSES = [
  (pod) => (pod.metadata.labels.version = "canary"),
  (pod) => (pod.metadata.annotations = { note: "the same to the scheduler" }),
  (pod) => (pod.spec.containers[0].image = "proxy:2"),
  (pod) => (pod.spec.containers[0].name = "renamed"),
  (pod) => (pod.spec.volumes = [{ name: "settings", configMap: { name: "settings" } }]),
  (pod) => (pod.spec.volumes = [{ name: "scratch", emptyDir: {} }]),
  (pod) => (pod.spec.tolerations = [{ key: "other", operator: "Exists" }]),
];

/** One step with a pod and its replicas, some of them nearly equal. */
export function addReplicas(draft) {
  const { random, scenario } = draft;
  const first = scenario.steps.length;
  const model = addPendingPod(draft);
  random.times(1, 3, () => {
    const { metadata, spec } = structuredClone(model);
    const replica = { metadata: { ...metadata, name: draft.name("pod") }, spec };
    if (random.chance(0.25)) random.pick(NEAR_MISSES)(replica);
    draft.add("v1", "Pod", replica.metadata, { spec });
  });
  scenario.steps.push({ apply: scenario.steps.splice(first).map(({ apply }) => apply) });
}

// Storage.

export function addStrictDrivers(draft) {
  const { random } = draft;
  for (const name of random.some(["disk.example.com", "pd.csi.storage.gke.io"], 1, 2)) {
    const prevents = isAtLeast(draft.release, "1.36") ? random.chance(0.75) : undefined;
    draft.add("storage.k8s.io/v1", "CSIDriver", name, {
      spec: { preventPodSchedulingIfMissing: prevents },
    });
  }
}

export function changeAttachLimit(draft) {
  const node = draft.any("CSINode");
  if (!node) return;
  const drivers = node.spec.drivers.map((driver) => ({
    ...driver,
    allocatable: { count: draft.random.int(0, 3) },
  }));
  draft.patch(node, { spec: { drivers } });
}

export function sometimesShapeCapacity(draft) {
  const { random } = draft;
  const utilizations = random.some([0, 20, 50, 80, 100], 2, 3).sort((a, b) => a - b);
  const shape = utilizations.map((utilization) => ({ utilization, score: random.int(0, 10) }));
  if (random.chance(0.4)) configurePlugin(draft, "VolumeBinding", { shape });
}
