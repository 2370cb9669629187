// Nodes, their traits, and the steps that change them.
export const HOSTNAME = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";
export const GPU = "example.com/gpu";
export const FPGA = "vendor.io/fpga";
export const LABELS = {
  [ZONE]: ["east", "west", "north"],
  disk: ["ssd", "hdd"],
  rack: ["1", "2", "7", "x"],
};
export const TAINT_KEYS = ["dedicated", "maintenance", "spot"];
export const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
const IMAGE_MEBIBYTES = {
  "app:1": 310,
  "model:latest": 2400,
  "registry.example.com:5000/tools:latest": 870,
  "proxy:2": 45,
};

export function addNode(draft) {
  const { random } = draft;
  const name = draft.name("node");
  const labels = { [HOSTNAME]: name };
  for (const [key, values] of Object.entries(LABELS))
    labels[key] = random.maybe(key === ZONE ? 0.88 : 0.6, random.pick(values));
  // Uneven sizes keep scores from tying.
  const allocatable = {
    cpu: `${random.int(20, 90) * 100}m`,
    memory: `${random.int(12, 64) * 256}Mi`,
    pods: "110",
  };
  const { metadata, ...fields } = draft.decorate(
    { metadata: { name, labels }, spec: {}, status: { allocatable } },
    draft.family.nodeTraits,
  );
  return draft.add("v1", "Node", metadata, fields);
}

export function tainted({ random }, node) {
  node.spec.taints = random.some(TAINT_KEYS, 1, 2).map((key) => ({
    key,
    value: random.pick([undefined, "a", "b"]),
    effect: random.pick(EFFECTS),
  }));
}

export function cordoned(_, node) {
  node.spec.unschedulable = true;
}

export function extraResources({ random }, node) {
  Object.assign(node.status.allocatable, {
    [GPU]: random.maybe(0.7, `${random.int(0, 4)}`),
    [FPGA]: random.maybe(0.4, `${random.int(1, 3)}`),
    "ephemeral-storage": random.maybe(0.8, `${random.int(4, 30)}G`),
    "hugepages-2Mi": random.maybe(0.5, `${random.int(1, 8) * 128}Mi`),
  });
}

export function fewPodSlots({ random }, node) {
  node.status.allocatable.pods = `${random.int(1, 3)}`;
}

export function onlyCapacity(_, node) {
  node.status = { ...node.status, capacity: node.status.allocatable, allocatable: undefined };
}

export function cachedImages({ random }, node) {
  node.status.images = random
    .some(Object.entries(IMAGE_MEBIBYTES), 0, 3)
    .map(([name, size]) => ({ names: [name], sizeBytes: size * 2 ** 20 }));
}

export function relabelNode(draft) {
  const { random } = draft;
  const [key, values] = random.pick(Object.entries(LABELS));
  draft.patch(draft.any("Node"), {
    metadata: { labels: { [key]: random.chance(0.2) ? null : random.pick(values) } },
  });
}

export function retaintNode(draft) {
  const node = draft.any("Node", ({ spec }) => spec.taints?.length);
  if (node && draft.random.chance(0.7))
    return draft.patch(node, { spec: { taints: node.spec.taints.slice(1) } });
  const change = { spec: {} };
  tainted(draft, change);
  draft.patch(draft.any("Node"), change);
}

export function toggleCordon(draft) {
  const node = draft.any("Node", ({ spec }) => spec.unschedulable) ?? draft.any("Node");
  draft.patch(node, { spec: { unschedulable: !node.spec.unschedulable } });
}

export function resizeNode(draft) {
  const { random } = draft;
  const allocatable = random.weighted([
    [4, { cpu: `${random.int(20, 140) * 100}m` }],
    [3, { memory: `${random.int(12, 96) * 256}Mi` }],
    [1, { pods: `${random.int(2, 9)}` }],
    [1, { [GPU]: `${random.int(0, 6)}` }],
  ]);
  draft.patch(draft.any("Node", ({ status }) => status.allocatable) ?? addNode(draft), {
    status: { allocatable },
  });
}

export function pullImages(draft) {
  const change = { status: {} };
  cachedImages(draft, change);
  draft.patch(draft.any("Node"), change);
}

/** A change that should wake nobody. */
export function touchNode(draft) {
  const annotation = { metadata: { annotations: { note: draft.name("note") } } };
  const condition = {
    status: { conditions: [{ type: "Ready", status: draft.random.pick(["True", "False"]) }] },
  };
  draft.patch(draft.any("Node"), draft.random.pick([annotation, condition]));
}

export function deleteNode(draft) {
  // With no nodes a pod is retried without end.
  if (draft.all("Node").length > 2) draft.delete(draft.any("Node"));
}
