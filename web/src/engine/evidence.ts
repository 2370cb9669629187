// What the built-in plugins look at when they judge one pod, and what they find on each node.
// Figures draw this, so that they need no rule of their own.
import type { Amounts, RequestBreakdown } from "./protocol.ts";
import type { PodKey, Rejection } from "./trace.ts";

export interface Evidence {
  pod: PodKey;
  request: RequestBreakdown;
  /** How NodeResourcesFit scores, and the resources that it weighs. */
  scoring?: { strategy: string; resources: string[] };
  /** The profile's built-in filters. JavaScript and scripted plugins are never asked. */
  plugins: string[];
  /** Each of these holds for every node. */
  preFilter: Rejection[];
  nodeTerms: NodeTerm[];
  /** What a node must have in `status.declaredFeatures`, if anything. */
  features?: string[];
  /** As text, such as `gpu=true:NoSchedule`, `sla>900` or `*:NoExecute for 60s`. Those that admission gives every pod are left out, unless they answer a taint. */
  tolerations: string[];
  podTerms: PodTerm[];
  spread: Spread[];
  claims: Claim[];
  deviceRequests: DeviceRequest[];
  /** Extended resources that a DeviceClass provides, on the nodes that have none of their own. */
  providedResources?: { resource: string; count: number; deviceClass: string }[];
  /** Such as `8080/TCP`. */
  hostPorts: string[];
  /** The profile has DefaultPreemption at PostFilter. */
  preemptionRuns: boolean;
  /** False with `preemptionPolicy: Never`. */
  mayPreempt: boolean;
  /** Every node that the scheduler knows, by name. */
  nodes: Record<string, NodeEvidence>;
}

/** Pods that are taken to hold these nodes, in this order, as a group's members do on trial. */
export type Supposition = { pod: PodKey; node: string }[];

/** Its requirements must all be met. Of the `required` terms one must be, and so of the profile's. */
export interface NodeTerm {
  source: "nodeSelector" | "required" | "preferred" | "profile";
  weight?: number;
  /** `text` is short: `disk=ssd`, `zone in (a,b)`, `!spot`. A field's key is `metadata.name`. An empty term, which no node meets, has one with no key: `{}`. */
  requirements: { key: string; text: string }[];
}

/** A term of pod affinity or anti-affinity: the pod's own, or one of placed pods that matches it. */
export interface PodTerm {
  kind: "affinity" | "antiAffinity";
  /** The term is not the pod's own: `pods` have it. Like terms are merged. */
  ofOthers?: true;
  /** Absent if it is required. */
  weight?: number;
  topologyKey: string;
  /** `app=web`, and the namespaces if they are not the pod's. */
  selector: string;
  /** The placed pods that attract or repel. */
  pods: PodKey[];
  /** Placed pods that the selector would take, but for their namespace. */
  inOtherNamespaces?: PodKey[];
  /** No pod matches yet, and the pod matches itself, so it may be the first. */
  startsGroup?: true;
}

export interface Spread {
  topologyKey: string;
  maxSkew: number;
  whenUnsatisfiable: "DoNotSchedule" | "ScheduleAnyway";
  selector: string;
  /** It is the scheduler's default, and not in the pod. */
  byDefault?: true;
  /** Set only if there are fewer domains than this, which makes `fewest` 0. */
  missedMinDomains?: number;
  /** 1 if the pod matches its own selector, and otherwise 0. */
  adds: number;
  fewest: number;
  /**
   * Those that count, by the key's value. `skew` is `count + adds - fewest`. Only DoNotSchedule has
   * `overMaxSkew`. It also counts the pods nominated to a node, but only when it judges that node, so
   * a domain has the figures of its most favourable node, with its own `fewest` if that differs.
   */
  domains: Record<string, { count: number; fewest?: number; skew: number; overMaxSkew?: true }>;
  /** The pods that are counted. */
  pods: PodKey[];
  /** Placed pods that the selector would take, but for their namespace. */
  inOtherNamespaces?: PodKey[];
}

/** A PersistentVolumeClaim that the pod mounts. */
export interface Claim {
  name: string;
  /** It `waits` for its first consumer. An `unbound` one must be bound before the pod is tried. */
  state: "bound" | "waits" | "unbound" | "missing";
  /** As a quantity. */
  size?: string;
  storageClass?: string;
  /** Of one that is not bound: the volume that it asks for by name. */
  namedVolume?: string;
  /** Of one that names no volume: why none will be made for it. */
  noneIsMade?: "noClass" | "noSuchClass" | "noProvisioner";
  /** The volume that it names, or else free ones of its class: the best for each node, and the first few others. */
  volumes: Volume[];
  /** While it waits: where its class can make a volume. */
  provisioning?: Reach;
  /** The pod that has this ReadWriteOncePod claim already. */
  heldBy?: PodKey;
}

export interface Volume extends Reach {
  name: string;
  size: string;
  /** A free volume that the claim cannot take, and which of the claim's wishes it misses. */
  unsuitable?: "size" | "accessModes" | "volumeMode" | "selector" | "other";
}

export interface Reach {
  /** The nodes that can use it. */
  nodes: string[];
  /** Where one node label ties it down: that label, and its values, even those that no node has. */
  topology?: { key: string; values: string[] };
}

export interface DeviceRequest {
  claim: string;
  deviceClass: string;
  /** Absent for all that match. */
  count?: number;
  /** The CEL of its own selectors. */
  selectors: string[];
  /** Its tolerations, as text. */
  tolerates?: string[];
  /** The amounts that it asks of a device's capacities. */
  capacity?: Record<string, string>;
  /** An entry of `firstAvailable` that is tried only if the one before it cannot be met. */
  fallback?: true;
}

export interface Device {
  name: string;
  /** The attributes and capacities that the pod's selectors and constraints name: `memory=80Gi`. */
  traits: string[];
  /** One of the pod's requests accepts it. */
  matches: boolean;
  /** Absent if it is free, or is only shared. */
  holder?: DeviceHolder;
  /** The pod would get it on this node, or has it already. */
  picked?: true;
  /** The code of what keeps the pod from it although it matches, such as `Device.Tainted`. */
  obstacle?: string;
  taints?: { taint: string; tolerated: boolean }[];
  /** Its binding conditions, and those of its failure conditions that are true. */
  conditions?: { type: string; state: "awaited" | "met" | "failed" }[];
  /** Only if several claims may share it. */
  capacities?: Gauge[];
}

/** A claim, and its pods. */
export interface DeviceHolder {
  claim: string;
  pods: PodKey[];
}

/** A capacity of a shared device, or a counter that devices share. Amounts are quantities. */
export interface Gauge {
  name: string;
  total: string;
  /** What the other claims leave. */
  left: string;
  held: (GaugePart & { holder: DeviceHolder })[];
  /** What the pod takes of it, or would at the least. */
  wanted?: GaugePart;
  /** The pod cannot have that much. */
  short?: true;
}

export interface GaugePart {
  amount: string;
  /** Of the total. */
  thousandths: number;
}

export interface Comparison {
  operator?: "Gt" | "Lt";
  bound?: string;
  /** The taint's value is not a plain whole number, so it is in no range. */
  notANumber?: true;
}

/** A list that would be empty is absent. */
export interface NodeEvidence {
  /** From every built-in filter, although a real cycle stops at the first. A cordon's taint is no second reason. */
  rejections?: Rejection[];
  /** What other pods leave of `pods` and of each resource that the pod requests. It may be negative. */
  free?: Amounts;
  /** The resources that the node has too little of. `pods` stands for pod slots. */
  short?: string[];
  /** Pods nominated to the node that count as if they ran there. */
  nominated?: PodKey[];
  /** For each of `nodeTerms`, whether each requirement is met. */
  met?: boolean[][];
  /** Those of `features` that the node does not declare. */
  undeclared?: string[];
  /** For each of the node's taints, the toleration that answers it, or "" for none. */
  toleratedBy?: string[];
  /** If the pod has a Gt or Lt toleration: for each taint, the number that it is compared with, if any. */
  comparisons?: Comparison[];
  /** Every host port that is in use. */
  ports?: { port: string; holder: PodKey; conflicts?: true }[];
  /** Only if the pod asks for devices. */
  devices?: Device[];
  /** What those devices consume. `set` names the counter set. */
  counters?: (Gauge & { set: string })[];
  /** For the drivers of the pod's volumes that have a limit here. */
  attachments?: { driver: string; limit: number; used: number; wanted: number }[];
  /** The pod's images that the node has. */
  images?: { name: string; size: number }[];
  preemption?: {
    /** The pods here that have a lower priority. */
    evictable: PodKey[];
    /** Preemption runs, and built-in filters refuse the node only for reasons that it could remove. */
    resolvable?: true;
    /** If it is resolvable and has such pods: why it would refuse the pod even without them. */
    obstacle?: Rejection;
  };
}
