// Dynamic resource allocation: devices in slices, the classes and claims that select them, and CEL.
import { LABELS, ZONE } from "./nodes.mjs";

const API = "resource.k8s.io/v1";
const DRIVERS = { gpu: "gpu.example.com", link: "link.example.com" };
const MODELS = ["a100", "h100", "t4"];
const CLAIMS = 9;

const has = (draft, kind, name) =>
  draft.all(kind, ({ metadata }) => metadata.name === name).length > 0;

function devices(random) {
  return random.times(1, 4, (index) => ({
    name: `device-${index}`,
    attributes: {
      model: { string: random.pick(MODELS) },
      cores: { int: random.pick([16, 32, 64]) },
      shared: { bool: random.chance(0.5) },
      firmware: { version: random.pick(["1.2.0", "1.10.3", "2.0.0"]) },
      "example.com/numa": random.maybe(0.85, { int: random.int(0, 1) }),
    },
    capacity: { memory: { value: random.pick(["16Gi", "40Gi", "80G"]) } },
  }));
}

function addPool(draft, name, driver, where) {
  draft.add(API, "ResourceSlice", name, {
    spec: {
      driver,
      pool: { name, generation: 1, resourceSliceCount: 1 },
      ...where,
      devices: devices(draft.random),
    },
  });
}

/** Pools are searched in arbitrary order, so a node sees one pool of each driver at most. */
export function addNodeSlice(draft) {
  const nodeName = draft.any("Node", ({ metadata }) => !has(draft, "ResourceSlice", metadata.name))
    ?.metadata.name;
  if (nodeName) addPool(draft, nodeName, DRIVERS.gpu, { nodeName });
}

export function addNetworkSlice(draft) {
  const { random } = draft;
  const nodeSelector = {
    nodeSelectorTerms: [
      {
        matchExpressions: [{ key: ZONE, operator: "In", values: random.some(LABELS[ZONE], 1, 2) }],
      },
    ],
  };
  if (!has(draft, "ResourceSlice", "network"))
    addPool(
      draft,
      "network",
      DRIVERS.link,
      random.chance(0.3) ? { allNodes: true } : { nodeSelector },
    );
}

export function addDeviceClass(draft) {
  const name = Object.keys(DRIVERS).find((each) => !has(draft, "DeviceClass", each));
  if (name)
    draft.add(API, "DeviceClass", name, {
      spec: { selectors: [{ cel: { expression: `device.driver == "${DRIVERS[name]}"` } }] },
    });
}

function condition(random, driver, depth = 0) {
  const attributes = `device.attributes["${driver}"]`;
  const order = () => random.pick(["<", "<=", ">", ">=", ">=", "==", "!="]);
  if (depth < 2 && random.chance(0.3))
    return `(${condition(random, driver, depth + 1)} ${random.pick(["&&", "||", "||"])} ${condition(random, driver, depth + 1)})`;
  return random.pick([
    `${attributes}.model ${random.pick(["==", "!="])} "${random.pick(MODELS)}"`,
    `${attributes}["model"] in ${JSON.stringify(random.some(MODELS, 1, 2))}`,
    `${attributes}.model.${random.pick(["endsWith('100')", "startsWith('h')", "contains('4')", "matches('^[ah][0-9]+$')"])}`,
    `${attributes}.cores ${order()} ${random.pick([16, 32, 48])}`,
    `${random.pick(["", "!"])}${attributes}.shared`,
    `${attributes}.firmware.${random.pick(["isGreaterThan", "isLessThan"])}(semver("1.9.0"))`,
    `device.capacity["${driver}"].memory.compareTo(quantity("${random.pick(["16Gi", "40Gi", "75Gi"])}")) ${order()} 0`,
    `device.capacity["${driver}"].memory.isGreaterThan(quantity("20G"))`,
    `("numa" in device.attributes["example.com"] && device.attributes["example.com"].numa == ${random.int(0, 1)})`,
    `has(device.attributes["example.com"].numa)`,
    `cel.bind(own, ${attributes}, own.cores > 16 ? true : own.shared)`,
  ]);
}

function demand(random) {
  const deviceClassName = random.chance(0.8) ? "gpu" : "link";
  const amount = random.weighted([
    [6, {}],
    [2, { count: 2 }],
    [1, { allocationMode: "All" }],
  ]);
  return {
    deviceClassName,
    ...amount,
    selectors: random.maybe(0.6, [
      { cel: { expression: condition(random, DRIVERS[deviceClassName]) } },
    ]),
  };
}

export function addDeviceClaim(draft) {
  const { random } = draft;
  const requests = random.times(1, random.chance(0.35) ? 2 : 1, (index) => ({
    name: `request-${index}`,
    ...(random.chance(0.15)
      ? { firstAvailable: ["best", "fallback"].map((name) => ({ name, ...demand(random) })) }
      : { exactly: demand(random) }),
  }));
  const constraints = random.maybe(0.25, [
    { matchAttribute: random.pick(["example.com/numa", `${DRIVERS.gpu}/model`]) },
  ]);
  draft.add(API, "ResourceClaim", draft.name("devices"), {
    spec: { devices: { requests, constraints } },
  });
}

export function addDeviceClaims(draft) {
  draft.random.times(CLAIMS - 2, CLAIMS, () => addDeviceClaim(draft));
}

export function usesDevices({ random }, pod) {
  if (pod.spec.nodeName) return;
  const numbers = random.some(
    Array.from({ length: CLAIMS }, (_, index) => index + 1),
    1,
    random.chance(0.2) ? 2 : 1,
  );
  pod.spec.resourceClaims = numbers.map((number) => ({
    name: `claim-${number}`,
    resourceClaimName: `devices-${number}`,
  }));
}

export function replaceDevices(draft) {
  const slice = draft.any("ResourceSlice");
  if (slice)
    draft.patch(slice, {
      spec: {
        pool: { generation: slice.spec.pool.generation + 1 },
        devices: devices(draft.random),
      },
    });
}

/** What the claim controller does once a claim's pods are gone: the first frees its devices, the second only its reservation. */
export function releaseClaim(draft) {
  const { kind, metadata } = draft.any("ResourceClaim");
  const status = draft.random.pick([
    { allocation: null, reservedFor: null },
    { reservedFor: null },
  ]);
  draft.scenario.steps.push({ patch: { kind, name: metadata.name, merge: { status } } });
}
