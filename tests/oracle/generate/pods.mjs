// Pods, what they ask for, and the steps that change them.
import { EFFECTS, FPGA, GPU, TAINT_KEYS } from "./nodes.mjs";

export const APPS = ["web", "db", "cache"];
export const VERSIONS = ["v1", "v2"];
const IMAGES = [
  "app:1",
  "model",
  "model:latest",
  "registry.example.com:5000/tools",
  "proxy:2",
  "docker.io/library/app:1",
];

const cpu = (random, scale = 1) => `${random.int(2, 24) * 50 * scale}m`;
const memory = (random, scale = 1) =>
  `${random.int(2, 30) * 64 * scale}${random.pick(["Mi", "Mi", "M"])}`;
const amounts = (random, scale) => ({
  cpu: random.maybe(0.9, cpu(random, scale)),
  memory: random.maybe(0.85, memory(random, scale)),
});
const container = (random, name) => ({
  name,
  image: "app:1",
  resources: { [random.chance(0.15) ? "limits" : "requests"]: amounts(random) },
});
const containersOf = ({ spec }) => [...spec.containers, ...(spec.initContainers ?? [])];

function newPod(draft, prefix) {
  const { random } = draft;
  const namespace = random.chance(0.25) ? draft.any("Namespace")?.metadata.name : undefined;
  const labels = { app: random.pick(APPS), version: random.maybe(0.7, random.pick(VERSIONS)) };
  return {
    metadata: { name: draft.name(prefix), namespace, labels },
    spec: { containers: [container(random, "app")] },
  };
}

export function addPendingPod(draft) {
  const { metadata, ...fields } = draft.decorate(newPod(draft, "pod"), draft.family.podTraits);
  return draft.add("v1", "Pod", metadata, fields);
}

export function addRunningPod(draft) {
  const pod = newPod(draft, "old");
  pod.spec.nodeName = draft.any("Node").metadata.name;
  // Victims of equal priority are ordered by start time, so no two are alike.
  const startTime = new Date(Date.UTC(2025, 0, 1, draft.random.int(0, 23), draft.serial("start")))
    .toISOString()
    .replace(".000", "");
  pod.status = { phase: "Running", startTime };
  const { metadata, ...fields } = draft.decorate(pod, draft.family.podTraits);
  const added = draft.add("v1", "Pod", metadata, fields);
  if (pod.spec.terminationGracePeriodSeconds === 0) draft.forget(added);
}

export function large({ random }, pod) {
  pod.spec.containers[0].resources = {
    requests: amounts(random, pod.spec.nodeName ? 3 : random.int(3, 8)),
  };
}

export function bestEffort(_, pod) {
  pod.spec.containers[0].resources = undefined;
}

export function oddQuantities({ random }, pod) {
  const requests = {
    cpu: random.pick(["0", "0.0001", "1.2345", "1e0", "1500u", ".5"]),
    memory: random.pick(["0", "1.5Gi", "129e6", "400m", "1234567Ki", "0.3G"]),
  };
  pod.spec.containers[0].resources = { requests };
}

export function secondContainer({ random }, pod) {
  pod.spec.containers.push(
    random.chance(0.3) ? { name: "helper", image: "proxy:2" } : container(random, "helper"),
  );
}

export function initContainers({ random }, pod) {
  pod.spec.initContainers = random.times(1, 3, (index) => ({
    name: `init-${index}`,
    image: "app:1",
    restartPolicy: random.maybe(0.5, "Always"),
    resources: random.maybe(0.85, { requests: amounts(random, random.int(1, 2)) }),
  }));
}

export function extraRequests({ random }, pod) {
  const choices = [
    { [GPU]: `${random.int(1, 3)}` },
    { [FPGA]: "1" },
    { "ephemeral-storage": `${random.int(1, 14)}Gi` },
    { "hugepages-2Mi": "256Mi" },
  ];
  const target = random.pick(containersOf(pod));
  target.resources = {
    requests: { cpu: cpu(random), ...JSON.parse(JSON.stringify(target.resources?.requests ?? {})) },
    limits: Object.assign({}, ...random.some(choices, 1, 2)),
  };
}

/** At least what the containers ask for in sum, as validation demands. */
export function podLevelResources({ random }, pod) {
  pod.spec.containers = pod.spec.containers.map(({ name, image }) => ({
    name,
    image,
    resources: random.maybe(0.5, {
      requests: { cpu: random.maybe(0.7, "200m"), memory: random.maybe(0.5, "100Mi") },
    }),
  }));
  pod.spec.initContainers = undefined;
  const total = {
    cpu: random.maybe(0.8, `${random.int(5, 60) * 100}m`),
    memory: random.maybe(0.7, `${random.int(2, 40) * 256}Mi`),
  };
  pod.spec.resources = { [random.pick(["requests", "requests", "limits"])]: total };
}

export function hostPort({ random }, pod) {
  const port = random.pick([80, 80, 443]);
  const protocol = random.pick([undefined, "TCP", "TCP", "UDP"]);
  pod.spec.hostNetwork = random.maybe(0.2, true);
  const mapping = pod.spec.hostNetwork
    ? {}
    : {
        hostPort: port,
        hostIP: random.pick([undefined, undefined, "0.0.0.0", "10.0.0.1", "10.0.0.2"]),
      };
  random.pick(containersOf(pod)).ports = [{ containerPort: port, protocol, ...mapping }];
}

export function variedImages({ random }, pod) {
  for (const each of containersOf(pod)) each.image = random.pick(IMAGES);
}

function toleration(random) {
  const effect = random.maybe(0.5, random.pick(EFFECTS));
  return random.weighted([
    [4, { key: random.pick(TAINT_KEYS), operator: "Exists", effect }],
    [
      4,
      {
        key: random.pick(TAINT_KEYS),
        operator: random.maybe(0.5, "Equal"),
        value: random.pick([undefined, "a", "b"]),
        effect,
      },
    ],
    [1, { operator: "Exists", effect }],
    [1, { key: "node.kubernetes.io/unschedulable", operator: "Exists", effect }],
  ]);
}

export function tolerant({ random }, pod) {
  pod.spec.tolerations = random.times(1, 2, () => toleration(random));
}

export function gated({ random }, pod) {
  if (!pod.spec.nodeName)
    pod.spec.schedulingGates = random
      .some(["example.com/quota", "example.com/review"], 1, 2)
      .map((name) => ({ name }));
}

/** Such a pod is gone as soon as it is preempted. */
export function noGracePeriod(_, pod) {
  if (pod.spec.nodeName) pod.spec.terminationGracePeriodSeconds = 0;
}

const isRunning = (pod) => pod.spec.nodeName;
const wasPending = (pod) => !pod.spec.nodeName;

export function deletePod(draft) {
  const pod = draft.any("Pod", draft.random.chance(0.55) ? isRunning : wasPending);
  if (pod) draft.delete(pod);
}

export function finishPod(draft) {
  const pod = draft.any("Pod", isRunning);
  if (!pod) return;
  draft.patch(pod, { status: { phase: draft.random.pick(["Succeeded", "Failed"]) } });
  draft.forget(pod);
}

export function relabelPod(draft) {
  const { random } = draft;
  const pod = draft.any("Pod");
  const labels = random.weighted([
    [5, { app: random.pick(APPS) }],
    [2, { version: random.pick([...VERSIONS, null]) }],
    [1, { team: draft.name("team") }],
  ]);
  if (pod) draft.patch(pod, { metadata: { labels } });
}

export function annotatePod(draft) {
  const pod = draft.any("Pod", wasPending);
  if (pod) draft.patch(pod, { metadata: { annotations: { note: draft.name("note") } } });
}

export function addToleration(draft) {
  const pod = draft.any("Pod", (each) => wasPending(each) && !each.spec.runtimeClassName);
  if (pod)
    draft.patch(pod, {
      spec: { tolerations: [...(pod.spec.tolerations ?? []), toleration(draft.random)] },
    });
}

export function liftGate(draft) {
  const pod = draft.any("Pod", ({ spec }) => spec.schedulingGates?.length);
  if (pod) draft.patch(pod, { spec: { schedulingGates: pod.spec.schedulingGates.slice(1) } });
}

const isResizable = ({ spec }) =>
  !spec.resources &&
  spec.containers[0].resources?.requests?.cpu?.endsWith("0m") &&
  !spec.containers[0].resources.limits;

export function resizePod(draft) {
  const pod = draft.any("Pod", isResizable);
  if (!pod || draft.release === "1.32") return;
  const containers = structuredClone(pod.spec.containers);
  Object.assign(
    containers[0].resources.requests,
    draft.random.pick([{ cpu: cpu(draft.random) }, { memory: memory(draft.random) }]),
  );
  draft.patch(pod, { spec: { containers } });
}

/** What a kubelet says of a container's size, which may lag behind a resize or turn it down. */
export function reportSize(draft) {
  const { random } = draft;
  const pod = draft.any("Pod", (each) => isRunning(each) && isResizable(each));
  if (!pod) return;
  const requests = random.chance(0.5)
    ? pod.spec.containers[0].resources.requests
    : { cpu: cpu(random, 2), memory: memory(random, 2) };
  const status = {
    name: "app",
    image: "app:1",
    imageID: "",
    ready: true,
    restartCount: 0,
    state: { running: {} },
    resources: { requests },
    allocatedResources: random.maybe(0.6, requests),
  };
  const conditions = random.chance(0.3)
    ? [
        {
          type: "PodResizePending",
          status: "True",
          reason: random.pick(["Infeasible", "Deferred"]),
        },
      ]
    : [];
  draft.patch(pod, { status: { containerStatuses: [status], conditions } });
}
