// Storage: volumes that are already bound, volumes to be matched or provisioned, and the limits on attaching them.
import { HOSTNAME, LABELS, ZONE } from "./nodes.mjs";

const STORAGE = "storage.k8s.io/v1";
const DRIVERS = ["disk.example.com", "pd.csi.storage.gke.io"];
const BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
const BOUND_CLAIMS = 7;

const zones = (random) => random.some(LABELS[ZONE], 1, 2);
const someHost = (random) => `node-${random.int(1, 4)}`;

function reach(random) {
  const requirement = random.chance(0.5)
    ? { key: ZONE, values: zones(random) }
    : { key: HOSTNAME, values: [someHost(random)] };
  return {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ ...requirement, operator: "In" }] }] },
  };
}

function mount(pod, source) {
  const volumes = (pod.spec.volumes ??= []);
  volumes.push({ name: `volume-${volumes.length}`, ...source });
}

const has = (draft, kind, name) =>
  draft.all(kind, ({ metadata }) => metadata.name === name).length > 0;

function addBoundVolume(draft, index) {
  const { random } = draft;
  const name = `disk-${index}`;
  if (has(draft, "PersistentVolume", name)) return;
  const labels = random.maybe(0.35, {
    [random.pick([ZONE, ZONE, BETA_ZONE])]: zones(random).join("__"),
  });
  const source = random.weighted([
    [8, { csi: { driver: random.pick([DRIVERS[0], ...DRIVERS]), volumeHandle: name } }],
    [1, { nfs: { server: "files", path: "/" } }],
    [1, { gcePersistentDisk: { pdName: name } }],
  ]);
  const spec = {
    capacity: { storage: "10Gi" },
    accessModes: ["ReadWriteOnce"],
    ...source,
    nodeAffinity: random.maybe(0.3, reach(random)),
  };
  draft.add("v1", "PersistentVolume", { name, labels }, { spec });
}

function addBoundClaim(draft, index) {
  const { random } = draft;
  const name = `data-${index}`;
  if (has(draft, "PersistentVolumeClaim", name)) return;
  const annotations = random.maybe(0.93, { "pv.kubernetes.io/bind-completed": "yes" });
  const spec = {
    accessModes: [random.chance(0.3) ? "ReadWriteOncePod" : "ReadWriteOnce"],
    resources: { requests: { storage: "1Gi" } },
    volumeName: `disk-${index}`,
  };
  draft.add("v1", "PersistentVolumeClaim", { name, annotations }, { spec });
}

export function addBoundPairs(draft) {
  for (let index = 1; index <= BOUND_CLAIMS; index++) {
    if (draft.random.chance(0.88)) addBoundVolume(draft, index);
    if (draft.random.chance(0.88)) addBoundClaim(draft, index);
  }
}

export function supplyMissingHalf(draft) {
  const before = draft.scenario.steps.length;
  for (const index of draft.random.some([1, 2, 3, 4, 5, 6, 7, 8], 8, 8)) {
    if (draft.scenario.steps.length === before)
      draft.random.pick([addBoundVolume, addBoundClaim])(draft, index);
  }
}

export function usesBoundClaims({ random }, pod) {
  for (const index of random.some([1, 2, 3, 4, 5, 6, 7], 1, random.chance(0.4) ? 2 : 1))
    mount(pod, { persistentVolumeClaim: { claimName: `data-${index}` } });
}

export function usesInlineDisk({ random }, pod) {
  const readOnly = random.chance(0.4);
  mount(
    pod,
    random.weighted([
      [3, { gcePersistentDisk: { pdName: random.pick(["a", "b"]), readOnly } }],
      [
        2,
        { iscsi: { targetPortal: "10.0.0.9", iqn: "iqn.2025-01.com.example:a", lun: 0, readOnly } },
      ],
      [1, { awsElasticBlockStore: { volumeID: "vol-a", readOnly } }],
      [
        1,
        {
          rbd: {
            monitors: random.some(["m1", "m2"], 1, 2),
            image: "a",
            pool: random.maybe(0.5, "rbd"),
            readOnly,
          },
        },
      ],
      [1, { emptyDir: {} }],
      [
        0.4,
        {
          ephemeral: {
            volumeClaimTemplate: {
              spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
            },
          },
        },
      ],
    ]),
  );
}

export function addAttachLimit(draft) {
  const { random } = draft;
  const name = draft.any("Node", ({ metadata }) => !has(draft, "CSINode", metadata.name))?.metadata
    .name;
  if (!name) return;
  const annotations = random.maybe(0.5, {
    "storage.alpha.kubernetes.io/migrated-plugins": "kubernetes.io/gce-pd",
  });
  const drivers = DRIVERS.map((driver) => ({
    name: driver,
    nodeID: name,
    allocatable: random.maybe(0.9, { count: random.pick([0, 1, 1, 1, 2]) }),
  }));
  draft.add(STORAGE, "CSINode", { name, annotations }, { spec: { drivers } });
}

export function addAttachment(draft) {
  const volume = draft.any("PersistentVolume", ({ spec }) => spec.csi);
  if (!volume) return;
  const spec = {
    attacher: volume.spec.csi.driver,
    nodeName: draft.any("Node").metadata.name,
    source: { persistentVolumeName: volume.metadata.name },
  };
  draft.add(STORAGE, "VolumeAttachment", draft.name("attachment"), { spec });
}

export function relabelVolume(draft) {
  const volume = draft.any("PersistentVolume");
  const labels = draft.random.pick([
    { [ZONE]: zones(draft.random).join("__") },
    { [ZONE]: null, [BETA_ZONE]: null },
    { grade: "fast" },
  ]);
  if (volume) draft.patch(volume, { metadata: { labels } });
}

/** A step that deletes some object of one of these kinds. */
export function deleteAny(...kinds) {
  return (draft) => {
    const object = draft.any(draft.random.pick(kinds));
    if (object) draft.delete(object);
  };
}

export function annotateClaim(draft) {
  const claim = draft.any("PersistentVolumeClaim");
  if (claim) draft.patch(claim, { metadata: { annotations: { note: draft.name("note") } } });
}

export function addLocalClasses(draft) {
  draft.scenario.controllers = ["volume-binder"];
  const annotations = draft.random.maybe(0.6, {
    "storageclass.kubernetes.io/is-default-class": "true",
  });
  draft.add(
    STORAGE,
    "StorageClass",
    { name: "local", annotations },
    { provisioner: "kubernetes.io/no-provisioner", volumeBindingMode: "WaitForFirstConsumer" },
  );
  draft.add(STORAGE, "StorageClass", "eager", { provisioner: "kubernetes.io/no-provisioner" });
}

/** No two are of one size, since the choice among equals is arbitrary. */
export function addFreeVolume(draft) {
  const { random } = draft;
  const name = draft.name("free");
  const spec = {
    capacity: { storage: `${random.int(1, 8) * 5120 + draft.serial("size")}Mi` },
    accessModes: random.pick([["ReadWriteOnce"], ["ReadWriteOnce", "ReadWriteMany"]]),
    volumeMode: random.maybe(0.08, "Block"),
    storageClassName: random.chance(0.85) ? "local" : "eager",
    csi: { driver: DRIVERS[0], volumeHandle: name },
    nodeAffinity: random.maybe(0.85, reach(random)),
  };
  draft.add(
    "v1",
    "PersistentVolume",
    { name, labels: random.maybe(0.5, { grade: "fast" }) },
    { spec },
  );
}

function addClaim(draft, storageClassName, fields) {
  const resources = {
    requests: { storage: `${draft.random.int(1, 6) * 4096 + draft.serial("size")}Mi` },
  };
  draft.add("v1", "PersistentVolumeClaim", draft.name("claim"), {
    spec: { accessModes: ["ReadWriteOnce"], resources, storageClassName, ...fields },
  });
}

/** Only one is Immediate: the binder would serve several in any order. */
export function addLocalClaims(draft) {
  const { random } = draft;
  random.times(6, 8, (index) =>
    addClaim(draft, index === 0 ? "eager" : random.maybe(0.8, "local"), {
      accessModes: [random.chance(0.15) ? "ReadWriteMany" : "ReadWriteOnce"],
      selector: random.maybe(0.15, { matchLabels: { grade: "fast" } }),
      volumeMode: random.maybe(0.05, "Block"),
    }),
  );
}

export function usesOpenClaims(draft, pod) {
  const { random } = draft;
  if (pod.spec.nodeName) return;
  const claims = random.some(draft.all("PersistentVolumeClaim"), 1, random.chance(0.3) ? 2 : 1);
  for (const { metadata } of claims)
    mount(pod, { persistentVolumeClaim: { claimName: metadata.name } });
}

const CLASSES = ["fast", "slow", "late"];

export function addProvisionedClass(draft) {
  const { random } = draft;
  const name = CLASSES.find((each) => !has(draft, "StorageClass", each));
  if (!name) return;
  const allowedTopologies = random.maybe(0.45, [
    { matchLabelExpressions: [{ key: ZONE, values: zones(random) }] },
  ]);
  draft.add(STORAGE, "StorageClass", name, {
    provisioner: random.pick(DRIVERS),
    volumeBindingMode: random.chance(0.88) ? "WaitForFirstConsumer" : "Immediate",
    allowedTopologies,
  });
}

/** No provisioner runs, so PreBind would wait in vain. Without it, the choice of node still shows. */
export function prepareProvisioning(draft) {
  const { random } = draft;
  draft.scenario.scheduler.profiles = [
    {
      schedulerName: "default-scheduler",
      plugins: { preBind: { disabled: [{ name: "VolumeBinding" }] } },
    },
  ];
  for (const driver of DRIVERS)
    draft.add(STORAGE, "CSIDriver", driver, { spec: { storageCapacity: random.chance(0.6) } });
  random.times(2, 2, () => addProvisionedClass(draft));
  random.times(7, 9, () => addClaim(draft, random.pick([...CLASSES, "fast", "slow"])));
}

export function addCapacity(draft) {
  const { random } = draft;
  const nodeTopology = random.weighted([
    [5, { matchLabels: { [ZONE]: random.pick(LABELS[ZONE]) } }],
    [3, { matchLabels: { [HOSTNAME]: someHost(random) } }],
    [1, {}],
    [0.5, undefined],
  ]);
  const sizes = {
    capacity: random.maybe(0.92, `${random.int(4, 40)}Gi`),
    maximumVolumeSize: random.maybe(0.3, `${random.int(4, 30)}Gi`),
  };
  draft.add(STORAGE, "CSIStorageCapacity", draft.name("capacity"), {
    storageClassName: random.pick([...CLASSES, "fast", "slow"]),
    nodeTopology,
    ...sizes,
  });
}

export function changeCapacity(draft) {
  const capacity = draft.any("CSIStorageCapacity");
  if (capacity)
    draft.patch(capacity, {
      [draft.random.pick(["capacity", "capacity", "maximumVolumeSize"])]:
        `${draft.random.int(2, 50)}Gi`,
    });
}

export function toggleCapacityTracking(draft) {
  const driver = draft.any("CSIDriver");
  draft.patch(driver, { spec: { storageCapacity: !driver.spec.storageCapacity } });
}

export function changeClass(draft) {
  const allowedTopologies = [
    { matchLabelExpressions: [{ key: ZONE, values: zones(draft.random) }] },
  ];
  draft.patch(
    draft.any("StorageClass"),
    draft.random.pick([
      { allowedTopologies },
      { allowedTopologies: null },
      { allowVolumeExpansion: true },
    ]),
  );
}
