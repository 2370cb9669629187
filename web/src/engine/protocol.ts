// What `Engine.request` takes and returns. These types are the one description of it:
// tests/engines/protocol.test.mjs holds the replies of `core/wire` to them.
import type { Catalogue } from "../base/reason.ts";
import type { DiagnosisOperations } from "./diagnosis.ts";
import type { Evidence, Supposition } from "./evidence.ts";
import type { IllustrationOperations } from "./illustration.ts";
import type { KubectlOperations } from "./kubectl-protocol.ts";
import type { LargeOperations } from "./large-protocol.ts";
import type { MessageOperations } from "./messages.ts";
import type { InstanceShape, NodeGroups } from "./node-groups.ts";
import type { Thrown } from "./plugins/messages.ts";
import type { GroupKey, PodGroupView } from "./pod-groups.ts";
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { Refusal } from "./refusal.ts";
import type { ExpectationResult, KubernetesEvent, Report, ResolvedRelease } from "./report.ts";
import type { Summary } from "./summary.ts";
import type { Manifest, Scenario } from "./scenario.ts";
import type { PodKey, QueueName, TraceRecord } from "./trace.ts";
import type { SizingOperations } from "./sizing.ts";
import type { UpgradeOperations } from "./upgrade.ts";

/** Cpu in millicores; everything else in whole units. */
export type Amounts = Record<string, number>;

/** One indivisible move of the simulation, and what it recorded. Frames count from 0. */
export interface Frame {
  time: number;
  step: number;
  /** Never empty. An attempt has `chosen` here; a later `binding` record tells how it ended. */
  records: TraceRecord[];
}

export interface Taint {
  key: string;
  value?: string;
  effect: string;
  /** It only repeats that the node is cordoned. */
  ofCordon?: true;
}

export interface NodeView {
  name: string;
  zone?: string;
  labels: Record<string, string>;
  taints: Taint[];
  unschedulable: boolean;
  /** False only if the Ready condition is present and not True. */
  ready: boolean;
  allocatable: Amounts;
  /** Assumed pods included. `pods` is their number. */
  requested: Amounts;
}

export type PodState =
  | QueueName
  /** Popped; its cycle has not ended. */
  | "Scheduling"
  /** Assumed on `node` and waiting at Permit. */
  | "Permit"
  /** Assumed on `node`; the binding is under way. */
  | "Binding"
  | "Bound"
  /** Succeeded or Failed, and so invisible to the scheduler. */
  | "Finished"
  /** No profile has its schedulerName, or it is terminating without a node. */
  | "Ignored";

export interface PodView {
  key: PodKey;
  name: string;
  namespace: string;
  state: PodState;
  phase: string;
  /** The top-most controller that exists: `Deployment/web`. */
  workload?: string;
  /** The PodGroup that it names, which may not exist. */
  group?: GroupKey;
  labels: Record<string, string>;
  priority: number;
  requests: Amounts;
  /** Bound or assumed there. It may name a node that does not exist. */
  node?: string;
  nominatedNode?: string;
  terminating?: true;
  /** Evicted by preemption. */
  victim?: true;
  /** It has a node, and its Ready condition is not True. */
  notReady?: true;
  attempts?: number;
  rejectedBy?: string[];
  /** The last failure, or the gate's message. */
  message?: string;
  /** In Backoff: the failure that started it, and when the flush will release the pod. */
  backoff?: { since: number; until: number };
  /** In Unschedulable: when the five-minute flush will move it. */
  flushAt?: number;
  /** In Permit: when its wait times out. */
  permitUntil?: number;
  /** The `status.reason` of a Failed pod: `OutOfcpu`, `NodeAffinity`, ... */
  failedFor?: string;
  /** Its `schedulingGates`. */
  gates?: string[];
  /** When a NoExecute taint will evict it, and that taint as text. */
  evictAt?: number;
  evictedFor?: string;
  /** Its node has NoExecute taints, and it tolerates them all forever. */
  mayStay?: true;
  /** The name of the budget for which a drain that is under way cannot evict it. */
  evictionRefused?: string;
  /**
   * Only while its Deployment, StatefulSet or DaemonSet has pods of an outdated template, or pods of
   * a changed one that wait for a node.
   */
  revision?: "old" | "new";
}

/** A PodDisruptionBudget, with the figures of its status. */
export interface BudgetView {
  name: string;
  namespace: string;
  /** `minAvailable 2` or `maxUnavailable 25%`; empty if it has neither. */
  rule: string;
  healthy: number;
  needed: number;
  allowed: number;
  pods: PodKey[];
}

export interface View {
  time: number;
  /** Milliseconds since 1970 at time 0, which is after every time that the input mentions. */
  epoch: number;
  step: number;
  /** By name. */
  nodes: NodeView[];
  /** Active and Backoff pods first, in the order they would be popped; then the rest by key. */
  pods: PodView[];
  budgets: BudgetView[];
  /** By key. Absent if there are none. */
  podGroups?: PodGroupView[];
  /** The workloads whose pods have a `revision`. `limits` are in the spec's words: `maxSurge 25%`, `Recreate`, `paused`. */
  rollouts: { workload: string; namespace: string; limits: string[] }[];
  /** Labels of the events kept for pods in mid-attempt. */
  inFlightEvents: string[];
  /** When something next happens by itself, the five-minute flush included. */
  nextTimer?: number;
}

export interface Subscription extends ReasonOf<"when"> {
  plugin: string;
  /** `Node`, `Pod`, `storage.k8s.io/StorageClass`, ... */
  resource: string;
  /** `Add`, `UpdateNodeTaint`, ... */
  actions: string[];
  /** False where every such event answers Queue. */
  hinted: boolean;
  /** When the answer is Queue, as a phrase: "the pod tolerates the node's taints, and did not before". */
  when: string;
  /** The framework added it; the plugin did not ask. */
  implicit?: true;
}

export interface ProfileView {
  name: string;
  /** Plugin names in running order, by extension point: `preEnqueue`, `filter`, `score`, ... */
  points: Record<string, string[]>;
  weights: Record<string, number>;
  subscriptions: Subscription[];
}

/** How a pod's request follows from its parts. */
export interface RequestBreakdown {
  parts: {
    role: "container" | "sidecar" | "init" | "pod" | "overhead";
    name?: string;
    requests: Amounts;
    /** The resources for which this part is in the sum that makes the total. */
    counted: string[];
  }[];
  total: Amounts;
  nonZero: Amounts;
}

export interface NodeInfoView {
  name: string;
  generation: number;
  allocatable: Amounts;
  requested: Amounts;
  nonZeroRequested: Amounts;
  hostPorts: { ip: string; protocol: string; port: number }[];
  images: { name: string; size: number; nodes: number }[];
  /** Pods using each PersistentVolumeClaim, by `namespace/name`. */
  claimCounts: Record<string, number>;
  pods: { key: PodKey; assumed: boolean; request: RequestBreakdown }[];
  nominated: PodKey[];
}

export interface PodDetail {
  profile?: string;
  request: RequestBreakdown;
  /** The subscriptions of the plugins that rejected or gate the pod: all that can wake it. */
  wakeUps: Subscription[];
  /** It failed with no rejecting plugin, so any subscribed event wakes it. */
  wokenByAnything?: true;
}

export interface KnownRelease extends Pick<ResolvedRelease, "name" | "unrecorded"> {
  /** Those that a scenario may set, with their defaults. */
  featureGates: Record<string, boolean>;
  lockedFeatureGates: Record<string, boolean>;
}

/** What a scenario may name, and what it gets if it does not. */
export interface Capabilities {
  /** Newest first. */
  releases: KnownRelease[];
  /** Of a scenario that names none. */
  defaultRelease: string;
  /** The newest that recordings check. */
  newestRelease: string;
  /** The feature gate that turns queueing hints on, in the releases that have it. */
  queueingHintsGate: string;
  schedulerDefaults: {
    schedulerName: string;
    scoringStrategy: string;
    podInitialBackoffSeconds: number;
    podMaxBackoffSeconds: number;
  };
  controllers: string[];
  /** What a NodeGroup's `shape` may name. The embed's lean engine has none. */
  shapes?: InstanceShape[];
}

interface InRun {
  /** The caller's name for a loaded scenario. An engine holds any number of them. */
  run: string;
}

/** The state just after a frame that `advance` has returned. */
export interface AtFrame extends InRun {
  frame: number;
}

export interface Operations
  extends
    DiagnosisOperations,
    IllustrationOperations,
    KubectlOperations,
    LargeOperations,
    MessageOperations,
    SizingOperations,
    UpgradeOperations {
  /** Plays a whole scenario and keeps nothing. */
  report: { takes: { scenario: Scenario; trace: boolean }; gives: Report };
  /** The same with a trace. A long one is left out, for `tracePart`; its `events` come if asked for. */
  tracedReport: {
    takes: { scenario: Scenario; events: boolean };
    gives: { report: Report; events?: Report["events"] };
  };
  /** The next records of that long trace. The last part warns of the limits that it has met. */
  tracePart: {
    takes: object;
    gives: ReasonsOf<"warnings"> & { records: TraceRecord[]; done: boolean; warnings: string[] };
  };
  capabilities: { takes: object; gives: Capabilities };
  /** Sets the sentences of all later replies. With none, they are English again. */
  catalogue: { takes: { sentences: Catalogue }; gives: null };
  /** Checks the scenario's form and configuration. Objects are checked as `advance` reaches them. */
  load: {
    takes: InRun & {
      scenario: Scenario;
      /** For the Worker: the texts of plugins that it may run from now on. It refuses all others. */
      allowedCode?: string[];
    };
    gives: { release: ResolvedRelease; profiles: ProfileView[] };
  };
  /** Computes up to `frames` more frames. A refused object or step is an error, and closes the run. */
  advance: {
    takes: InRun & { frames: number; mostVerdicts?: number };
    gives: ReasonsOf<"warnings"> & {
      frames: Frame[];
      done: boolean;
      time: number;
      warnings: string[];
      /** Only once `done`. */
      expectations?: ExpectationResult[];
      summary?: Summary;
      figureWarnings?: string[];
    };
  };
  /** A frame's records, with no attempt abridged. */
  records: { takes: AtFrame; gives: TraceRecord[] };
  view: { takes: AtFrame; gives: View };
  /** Of the run up to that frame. */
  summary: { takes: AtFrame; gives: Summary };
  nodeInfo: { takes: AtFrame & { node: string }; gives: NodeInfoView | null };
  pod: { takes: AtFrame & { pod: PodKey }; gives: PodDetail | null };
  /** `pod` is judged too, even if the scheduler has yet to mark it as unschedulable. */
  nodeGroups: { takes: AtFrame & { pod?: PodKey }; gives: NodeGroups };
  /** A pod that has a node is judged as if taken off it. Null if there is no such pod, or no profile for it. */
  evidence: {
    takes: AtFrame & {
      pod: PodKey;
      /** Judges it by the cluster just before the frame, which is what an attempt in the frame saw. */
      beforeAttempt?: boolean;
      suppose?: Supposition;
    };
    gives: Evidence | null;
  };
  /** Stored objects, with defaults and status, by kind and then key. Each field narrows the list. */
  objects: {
    takes: AtFrame & {
      kind?: string;
      namespace?: string;
      name?: string;
      /** For comparing: without defaults and records, and with one spelling of each quantity. */
      meaning?: boolean;
    };
    gives: Manifest[];
  };
  events: { takes: AtFrame; gives: KubernetesEvent[] };
  /**
   * How to act just after `frame`, or at a later `time` before the next frame: keep the first
   * `steps` steps, give the last of them `wait` and `moves` (if `steps` is 0, as `clusterWait` and
   * `clusterMoves`), and append. With `wait` absent, the last step stays as it is.
   */
  cut: {
    takes: AtFrame & { time?: number };
    gives: { steps: number; wait?: string; moves?: number };
  };
  close: { takes: InRun; gives: null };
  /** What a plugin's code threw first since it was last loaded. The plugin host answers, not the core. */
  firstThrow: { takes: { code: string }; gives: Thrown | null };
}

export type Request = {
  [Op in keyof Operations]: { op: Op } & Operations[Op]["takes"];
}[keyof Operations];

/** With `internal`, the fault is the engine's (a broken invariant) and not the input's. */
export type Reply<Result> = { result: Result } | { error: Refusal & { internal?: true } };
