// The columns of `kubectl get` that follow NAME, by kind.
import type { Manifest } from "../../../engine/scenario.ts";
import { at, conditionOf, list, map, show, text } from "../json.ts";
import { labelsText, selectorText } from "../selectors.ts";
import { age } from "./layout.ts";
import { accessModes, jobStatus, nodeRoles, nodeStatus, quotaItems } from "./status.ts";
import { podGroupStatus, podReadiness, podRestarts, podStatus } from "./status.ts";

type Cell = (object: Manifest, now: number) => string;
export type Columns = Record<string, Cell>;

const NONE = "<none>";
const field =
  (path: string, fallback = ""): Cell =>
  (object) =>
    text(object, path, fallback);
const count = (path: string) => field(path, "0");
const each =
  (path: string, key: string, fallback = ""): Cell =>
  (object) =>
    list(object, path)
      .map((item) => (key ? text(item, key) : show(item)))
      .join(",") || fallback;
const address =
  (type: string): Cell =>
  (node) =>
    text(
      list(node, "status.addresses").find((one) => at(one, "type") === type),
      "address",
      NONE,
    );
const phase =
  (fallback: string): Cell =>
  (object) =>
    at(object, "metadata.deletionTimestamp")
      ? "Terminating"
      : text(object, "status.phase", fallback);

const usage =
  (ofLimits: boolean): Cell =>
  (quota) =>
    quotaItems(quota)
      .filter(([name]) => name.startsWith("limits.") === ofLimits)
      .map(([name, used, hard]) => `${name}: ${used}/${hard}`)
      .join(", ");

const AGE: Cell = (object, now) => age(text(object, "metadata.creationTimestamp"), now);
const DATA: Cell = (object) => String(Object.keys(map(object, "data")).length);
const CREATED = { "CREATED AT": field("metadata.creationTimestamp") };
const READY: Cell = (object) =>
  `${text(object, "status.readyReplicas", "0")}/${text(object, "spec.replicas", "1")}`;
const REPLICAS = {
  DESIRED: field("spec.replicas", "1"),
  CURRENT: count("status.replicas"),
  READY: count("status.readyReplicas"),
  AGE,
};
const TEMPLATE = {
  CONTAINERS: each("spec.template.spec.containers", "name"),
  IMAGES: each("spec.template.spec.containers", "image"),
};
const WORKLOAD: Columns = {
  ...TEMPLATE,
  SELECTOR: (one) => selectorText(at(one, "spec.selector")),
};
const PLAIN_SELECTOR: Columns = { SELECTOR: (one) => labelsText(map(one, "spec.selector")) };
const VOLUME_CLASSES = {
  STORAGECLASS: field("spec.storageClassName"),
  VOLUMEATTRIBUTESCLASS: field("spec.volumeAttributesClassName", "<unset>"),
};
const VOLUME_MODE = { VOLUMEMODE: field("spec.volumeMode", "Filesystem") };

/** The usual columns, and those that `-o wide` adds. */
const COLUMNS: Record<string, [Columns, Columns?]> = {
  Pod: [
    { READY: podReadiness, STATUS: podStatus, RESTARTS: podRestarts, AGE },
    {
      IP: field("status.podIP", NONE),
      NODE: field("spec.nodeName", NONE),
      "NOMINATED NODE": field("status.nominatedNodeName", NONE),
      "READINESS GATES"(pod) {
        const gates = list(pod, "spec.readinessGates").map((gate) => text(gate, "conditionType"));
        const met = gates.filter((type) => at(conditionOf(pod, type), "status") === "True");
        return gates.length ? `${met.length}/${gates.length}` : NONE;
      },
    },
  ],
  Node: [
    { STATUS: nodeStatus, ROLES: nodeRoles, AGE, VERSION: field("status.nodeInfo.kubeletVersion") },
    {
      "INTERNAL-IP": address("InternalIP"),
      "EXTERNAL-IP": address("ExternalIP"),
      "OS-IMAGE": field("status.nodeInfo.osImage", "<unknown>"),
      "KERNEL-VERSION": field("status.nodeInfo.kernelVersion", "<unknown>"),
      "CONTAINER-RUNTIME": field("status.nodeInfo.containerRuntimeVersion", "<unknown>"),
    },
  ],
  Namespace: [{ STATUS: phase("Active"), AGE }],
  Event: [
    {
      "LAST SEEN": (event, now) => age(text(event, "lastTimestamp"), now),
      TYPE: field("type"),
      REASON: field("reason"),
      OBJECT: (event) =>
        `${text(event, "involvedObject.kind").toLowerCase()}/${text(event, "involvedObject.name")}`,
      MESSAGE: field("message"),
    },
    { "FIRST SEEN": AGE, COUNT: field("count"), NAME: field("metadata.name") },
  ],
  Service: [
    {
      TYPE: field("spec.type", "ClusterIP"),
      "CLUSTER-IP": field("spec.clusterIP", NONE),
      "EXTERNAL-IP": each("status.loadBalancer.ingress", "ip", NONE),
      "PORT(S)": (service) =>
        list(service, "spec.ports")
          .map((port) => {
            const numbers = [text(port, "port"), text(port, "nodePort")].filter(Boolean);
            return `${numbers.join(":")}/${text(port, "protocol", "TCP")}`;
          })
          .join(",") || NONE,
      AGE,
    },
    PLAIN_SELECTOR,
  ],
  Deployment: [
    {
      READY,
      "UP-TO-DATE": count("status.updatedReplicas"),
      AVAILABLE: count("status.availableReplicas"),
      AGE,
    },
    WORKLOAD,
  ],
  ReplicaSet: [REPLICAS, WORKLOAD],
  ReplicationController: [REPLICAS, { ...TEMPLATE, ...PLAIN_SELECTOR }],
  StatefulSet: [{ READY, AGE }, TEMPLATE],
  DaemonSet: [
    {
      DESIRED: count("status.desiredNumberScheduled"),
      CURRENT: count("status.currentNumberScheduled"),
      READY: count("status.numberReady"),
      "UP-TO-DATE": count("status.updatedNumberScheduled"),
      AVAILABLE: count("status.numberAvailable"),
      "NODE SELECTOR": (set) => labelsText(map(set, "spec.template.spec.nodeSelector")),
      AGE,
    },
    WORKLOAD,
  ],
  Job: [
    {
      STATUS: jobStatus,
      COMPLETIONS(job) {
        const parallel = at(job, "spec.completions") ? 1 : Number(at(job, "spec.parallelism"));
        const done = `${text(job, "status.succeeded", "0")}/${text(job, "spec.completions", "1")}`;
        return parallel > 1 ? `${done} of ${parallel}` : done;
      },
      DURATION(job, now) {
        const start = text(job, "status.startTime");
        return start && age(start, Date.parse(text(job, "status.completionTime")) || now);
      },
      AGE,
    },
    WORKLOAD,
  ],
  CronJob: [
    {
      SCHEDULE: field("spec.schedule"),
      TIMEZONE: field("spec.timeZone", NONE),
      SUSPEND: (job) => (at(job, "spec.suspend") ? "True" : "False"),
      ACTIVE: (job) => String(list(job, "status.active").length),
      "LAST SCHEDULE": () => NONE,
      AGE,
    },
    {
      CONTAINERS: each("spec.jobTemplate.spec.template.spec.containers", "name"),
      IMAGES: each("spec.jobTemplate.spec.template.spec.containers", "image"),
      SELECTOR: (job) => selectorText(at(job, "spec.jobTemplate.spec.selector")),
    },
  ],
  ConfigMap: [{ DATA, AGE }],
  Secret: [{ TYPE: field("type", "Opaque"), DATA, AGE }],
  ServiceAccount: [{ SECRETS: (account) => String(list(account, "secrets").length), AGE }],
  PodDisruptionBudget: [
    {
      "MIN AVAILABLE": field("spec.minAvailable", "N/A"),
      "MAX UNAVAILABLE": field("spec.maxUnavailable", "N/A"),
      "ALLOWED DISRUPTIONS": count("status.disruptionsAllowed"),
      AGE,
    },
  ],
  PriorityClass: [
    {
      VALUE: count("value"),
      "GLOBAL-DEFAULT": field("globalDefault", "false"),
      AGE,
      PREEMPTIONPOLICY: field("preemptionPolicy", "PreemptLowerPriority"),
    },
  ],
  NodeGroup: [
    {
      SIZE: count("status.size"),
      READY: count("status.ready"),
      BOOTING: count("status.booting"),
      MIN: count("status.min"),
      MAX: count("status.max"),
      AGE,
    },
    { SHAPE: field("spec.shape", NONE), ZONES: each("spec.zones", "", NONE) },
  ],
  PodGroup: [
    {
      POLICY: (group) => (at(group, "spec.schedulingPolicy.gang") ? "Gang" : "Basic"),
      WORKLOAD: (group) =>
        text(group, "spec.podGroupTemplateRef.workload.workloadName") ||
        text(group, "spec.workloadRef.workloadName", NONE),
      STATUS: podGroupStatus,
      AGE,
    },
  ],
  RuntimeClass: [{ HANDLER: field("handler"), AGE }],
  StorageClass: [
    {
      PROVISIONER: field("provisioner"),
      RECLAIMPOLICY: field("reclaimPolicy", "Delete"),
      VOLUMEBINDINGMODE: field("volumeBindingMode", "Immediate"),
      ALLOWVOLUMEEXPANSION: field("allowVolumeExpansion", "false"),
      AGE,
    },
  ],
  PersistentVolume: [
    {
      CAPACITY: (volume) => text(volume, "spec.capacity.storage"),
      "ACCESS MODES": (volume) => accessModes(volume, "spec.accessModes"),
      "RECLAIM POLICY": field("spec.persistentVolumeReclaimPolicy", "Retain"),
      STATUS: phase("Pending"),
      CLAIM(volume) {
        const name = text(volume, "spec.claimRef.name");
        return name && `${text(volume, "spec.claimRef.namespace")}/${name}`;
      },
      ...VOLUME_CLASSES,
      REASON: field("status.reason"),
      AGE,
    },
    VOLUME_MODE,
  ],
  PersistentVolumeClaim: [
    {
      STATUS: phase("Pending"),
      VOLUME: field("spec.volumeName"),
      CAPACITY: (claim) => text(claim, "status.capacity.storage"),
      "ACCESS MODES": (claim) => accessModes(claim, "status.accessModes"),
      ...VOLUME_CLASSES,
      AGE,
    },
    VOLUME_MODE,
  ],
  CSINode: [{ DRIVERS: (node) => String(list(node, "spec.drivers").length), AGE }],
  CSIDriver: [
    {
      ATTACHREQUIRED: field("spec.attachRequired", "true"),
      PODINFOONMOUNT: field("spec.podInfoOnMount", "false"),
      STORAGECAPACITY: field("spec.storageCapacity", "false"),
      TOKENREQUESTS: each("spec.tokenRequests", "audience", "<unset>"),
      REQUIRESREPUBLISH: field("spec.requiresRepublish", "false"),
      MODES: each("spec.volumeLifecycleModes", "", "Persistent"),
      AGE,
    },
  ],
  VolumeAttachment: [
    {
      ATTACHER: field("spec.attacher"),
      PV: field("spec.source.persistentVolumeName"),
      NODE: field("spec.nodeName"),
      ATTACHED: field("status.attached", "false"),
      AGE,
    },
  ],
  ResourceSlice: [
    {
      NODE: field("spec.nodeName"),
      DRIVER: field("spec.driver"),
      POOL: field("spec.pool.name"),
      AGE,
    },
  ],
  ResourceClaim: [
    {
      STATE(claim) {
        const states = [
          at(claim, "metadata.deletionTimestamp") && "deleted",
          at(claim, "status.allocation") && "allocated",
          list(claim, "status.reservedFor").length > 0 && "reserved",
        ];
        return states.filter(Boolean).map(show).join(",") || "pending";
      },
      AGE,
    },
  ],
  LimitRange: [CREATED],
  ResourceQuota: [{ REQUEST: usage(false), LIMIT: usage(true), AGE }],
  CSIStorageCapacity: [CREATED],
  CustomResourceDefinition: [CREATED],
};

export function columnsOf(kind: string, wide: boolean): Columns {
  const [usual, more] = COLUMNS[kind] ?? [{ AGE }];
  return { ...usual, ...(wide && more) };
}
