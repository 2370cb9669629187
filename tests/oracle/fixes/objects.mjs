// The objects that stuck clusters are made of. Those that need a namespace get it when they are loaded.

export const ZONE = "topology.kubernetes.io/zone";
export const HOSTNAME = "kubernetes.io/hostname";
export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const DRIVER = "disk.example.com";
export const SIDECAR = {
  name: "proxy",
  image: "proxy:1",
  resources: { requests: { cpu: "100m" } },
};
/** schedscope never sees its value, and no fix may lose it. */
export const ENV = [{ name: "TOKEN", value: 'it\'s "kept" $HOME' }];

export const object = (apiVersion, kind, name, fields, metadata) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...fields,
});

export const node = (name, zone, kubeletVersion) =>
  object(
    "v1",
    "Node",
    name,
    {
      spec: {},
      status: {
        capacity: { cpu: "4", memory: "8Gi", pods: "30" },
        conditions: [{ type: "Ready", status: "True" }],
        nodeInfo: { kubeletVersion },
      },
    },
    { labels: { [HOSTNAME]: name, [ZONE]: zone, disk: "ssd-fast" } },
  );

export const podSpec = (requests, container) => ({
  containers: [{ name: "app", image: "app:1", env: ENV, resources: { requests }, ...container }],
});

export const workload = (kind, name, labels, spec, fields) =>
  object(kind === "ReplicationController" ? "v1" : "apps/v1", kind, name, {
    spec: {
      selector: kind === "ReplicationController" ? { app: name } : { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name, ...labels } }, spec },
      ...fields,
    },
  });

export const near = (side, app, topologyKey) => ({
  [side]: { [REQUIRED]: [{ labelSelector: { matchLabels: { app } }, topologyKey }] },
});

export const spread = (topologyKey, more) => ({
  maxSkew: 1,
  topologyKey,
  whenUnsatisfiable: "DoNotSchedule",
  labelSelector: { matchLabels: { app: "web" } },
  ...more,
});

export const storageClass = (name, provisioner = DRIVER) =>
  object("storage.k8s.io/v1", "StorageClass", name, {
    provisioner,
    volumeBindingMode: "WaitForFirstConsumer",
  });

export const claimSpec = (storageClassName, more) => ({
  accessModes: ["ReadWriteOnce"],
  storageClassName,
  resources: { requests: { storage: "10Gi" } },
  ...more,
});

export const claim = (name, ...spec) =>
  object("v1", "PersistentVolumeClaim", name, { spec: claimSpec(...spec) });

export const volumeIn = (name, zone, more) =>
  object("v1", "PersistentVolume", name, {
    spec: {
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "10Gi" },
      csi: { driver: DRIVER, volumeHandle: name },
      nodeAffinity: {
        required: {
          nodeSelectorTerms: [
            { matchExpressions: [{ key: ZONE, operator: "In", values: [zone] }] },
          ],
        },
      },
      ...more,
    },
  });
