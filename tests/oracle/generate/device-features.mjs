// What devices gained by 1.36, which also searches pools in a fixed order: taints, counters, shared
// capacity, extended resources, and broken pools.
//
// A request for all devices is an error if it meets a broken pool or a constraint, and an error is
// retried without end. So only a family that `asksForAll` has such requests, and its pools stay whole.
import * as devices from "./devices.mjs";
import * as nodes from "./nodes.mjs";
import * as pods from "./pods.mjs";
import { deleteAny } from "./volumes.mjs";

const API = "resource.k8s.io/v1";
const DRIVER = "gpu.example.com";
const RESOURCE = "example.com/accelerator";
const SIZES = { small: "10Gi", half: "20Gi", whole: "40Gi" };

const repeated = (low, high, add) => (draft) => draft.random.times(low, high, () => add(draft));

function taint(random) {
  return {
    key: random.pick(["hot", "old"]),
    value: random.maybe(0.5, "yes"),
    effect: random.pick(["NoSchedule", "NoExecute", "None"]),
  };
}

function toleration(random) {
  const how = random.pick([{ operator: "Exists" }, { value: "yes" }, {}]);
  const effect = random.maybe(0.3, random.pick(["NoSchedule", "NoExecute"]));
  return { key: random.maybe(0.8, random.pick(["hot", "old"])), ...how, effect };
}

function policy(random) {
  return random.pick([
    undefined,
    { default: "8Gi" },
    { default: "10Gi", validValues: ["10Gi", "16Gi", "24Gi"] },
    { default: "4Gi", validRange: { min: "4Gi", step: "6Gi", max: random.maybe(0.5, "22Gi") } },
  ]);
}

function device(draft, name, { hasCounters, isPerDevice }) {
  const { random } = draft;
  const size = random.pick(Object.keys(SIZES));
  const isShared = random.chance(0.3);
  const memory = isShared
    ? { value: "40Gi", requestPolicy: policy(random) }
    : { value: SIZES[size] };
  const consumed = { counterSet: "card", counters: { memory: { value: SIZES[size] } } };
  const nodeName = draft.any("Node")?.metadata.name;
  return {
    name,
    attributes: { size: { string: size }, numa: { int: random.int(0, 2) } },
    capacity: random.maybe(0.9, { memory }),
    allowMultipleAllocations: isShared || undefined,
    taints: random.maybe(0.25, [taint(random)]),
    consumesCounters: hasCounters ? random.maybe(0.85, [consumed]) : undefined,
    ...(isPerDevice && (nodeName && random.chance(0.8) ? { nodeName } : { allNodes: true })),
  };
}

/** A node may reach several pools. A few are incomplete, or name a device twice. */
function addPool(draft) {
  const { random } = draft;
  const name = draft.name("pool");
  const nodeName = draft.any("Node")?.metadata.name;
  const traits = { hasCounters: random.chance(0.5), isPerDevice: !nodeName || random.chance(0.2) };
  const listing = (prefix) => ({
    devices: random.times(1, 4, (index) => device(draft, `${prefix}-${index}`, traits)),
  });
  const counters = { memory: { value: random.pick(["40Gi", "50Gi"]) } };
  const mayBreak = !draft.family.asksForAll;
  const parts = [
    listing("a"),
    random.maybe(0.25, listing(random.chance(0.2) && mayBreak ? "a" : "b")),
    traits.hasCounters && { sharedCounters: [{ name: "card", counters }] },
  ].filter(Boolean);
  const resourceSliceCount = parts.length + (random.chance(0.06) && mayBreak ? 1 : 0);
  // Each slice is a step, and the pool is incomplete until the last.
  if (draft.started && parts.length > 1 && !mayBreak) return;
  const where = traits.isPerDevice ? { perDeviceNodeSelection: true } : { nodeName };
  for (const [index, part] of parts.entries()) {
    draft.add(API, "ResourceSlice", `${name}-${index}`, {
      spec: {
        driver: DRIVER,
        pool: { name, generation: 1, resourceSliceCount },
        ...where,
        ...part,
      },
    });
  }
}

function retaint(draft) {
  const slice = draft.any("ResourceSlice", ({ spec }) => spec.devices);
  const { random } = draft;
  const anew = (each) => ({ ...each, taints: random.maybe(0.2, [taint(random)]) });
  if (slice) draft.patch(slice, { spec: { devices: slice.spec.devices.map(anew) } });
}

function addClass(draft) {
  if (draft.all("DeviceClass").length > 0) return;
  const extendedResourceName = draft.random.maybe(0.85, RESOURCE);
  draft.add(API, "DeviceClass", "gpu", { spec: { extendedResourceName } });
}

function renameResource(draft) {
  const deviceClass = draft.any("DeviceClass");
  const extendedResourceName = draft.random.pick([RESOURCE, RESOURCE, "example.com/other", null]);
  if (deviceClass) draft.patch(deviceClass, { spec: { extendedResourceName } });
}

function demand(random, mayAskForAll) {
  const expression = random.pick([
    `device.attributes["${DRIVER}"].size == "${random.pick(Object.keys(SIZES))}"`,
    `${random.pick(["", "!"])}device.allowMultipleAllocations`,
  ]);
  return {
    deviceClassName: "gpu",
    ...(mayAskForAll && random.chance(0.5)
      ? { allocationMode: "All" }
      : { count: random.pick([undefined, undefined, undefined, 1, 2, 2, 3]) }),
    selectors: random.maybe(0.4, [{ cel: { expression } }]),
    tolerations: random.maybe(0.4, [toleration(random)]),
    capacity: random.maybe(0.4, {
      requests: { memory: random.pick(["3Gi", "11Gi", "20Gi", "30Gi"]) },
    }),
  };
}

function addClaim(draft) {
  const { random } = draft;
  const rule = random.pick(["matchAttribute", "distinctAttribute"]);
  const constraints = random.maybe(0.25, [{ [rule]: `${DRIVER}/numa` }]);
  const wish = () => demand(random, draft.family.asksForAll && !constraints);
  const alternatives = () => random.times(2, 3, (index) => ({ name: `way-${index}`, ...wish() }));
  const requests = random.times(1, random.chance(0.3) ? 2 : 1, (index) => ({
    name: `request-${index}`,
    ...(random.chance(0.3) ? { firstAvailable: alternatives() } : { exactly: wish() }),
  }));
  draft.add(API, "ResourceClaim", draft.name("devices"), {
    spec: { devices: { requests, constraints } },
  });
}

function listsResource({ random }, node) {
  (node.status.allocatable ?? node.status.capacity)[RESOURCE] = String(random.int(0, 3));
}

function asksForResource({ random }, { spec }) {
  const name = random.chance(0.8) ? RESOURCE : "deviceclass.resource.kubernetes.io/gpu";
  for (const container of [...spec.containers, ...(spec.initContainers ?? [])]) {
    container.resources ??= {};
    container.resources.limits = {
      ...container.resources.limits,
      [name]: String(random.int(1, 2)),
    };
  }
}

function scoreResource({ random, scenario }) {
  const resources = ["cpu", "memory", RESOURCE].map((name) => ({ name, weight: 1 }));
  const scoringStrategy = { type: random.pick(["LeastAllocated", "MostAllocated"]), resources };
  const pluginConfig = [
    { name: "NodeResourcesFit", args: { scoringStrategy } },
    { name: "NodeResourcesBalancedAllocation", args: { resources } },
  ];
  scenario.scheduler.profiles = [{ schedulerName: "default-scheduler", pluginConfig }];
}

const CHANGES = [
  [2, pods.deletePod],
  [1, nodes.addNode],
  [0.5, nodes.resizeNode],
  [2.5, addPool],
  [1.5, retaint],
];
const BREAKS_A_POOL = [0.5, deleteAny("ResourceSlice")];

const WITH_CLAIMS = {
  since: "1.36",
  setup: [addClass, repeated(8, 9, addClaim)],
  furnish: [repeated(3, 6, addPool)],
  runningPods: [0, 1],
  podTraits: [[0.95, devices.usesDevices]],
  changes: [...CHANGES, [3, pods.addPendingPod], [1, addClaim], [3, devices.releaseClaim]],
};

export const DEVICE_FAMILIES = {
  "device-features": { ...WITH_CLAIMS, changes: [...WITH_CLAIMS.changes, BREAKS_A_POOL] },
  "all-devices": { ...WITH_CLAIMS, asksForAll: true },
  "device-resources": {
    since: "1.36",
    setup: [addClass, scoreResource],
    furnish: [repeated(3, 6, addPool)],
    runningPods: [0, 1],
    nodeTraits: [[0.35, listsResource]],
    podTraits: [
      [0.2, pods.secondContainer],
      [0.3, pods.initContainers],
      [0.9, asksForResource],
    ],
    changes: [
      ...CHANGES,
      BREAKS_A_POOL,
      [3, pods.addPendingPod],
      [1.5, renameResource],
      [1, addClass],
      [0.4, deleteAny("DeviceClass")],
    ],
  },
};
