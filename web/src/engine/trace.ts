// The records of a run, in the order they happened.

import type { GroupCycle, GroupKey } from "./pod-groups.ts";
import type { Operands, ReasonOf } from "./reason-fields.ts";

/** `namespace/name`. */
export type PodKey = string;

export type QueueName = "Active" | "Backoff" | "Unschedulable" | "Gated";

export type StatusCode =
  | "Success"
  | "Error"
  | "Unschedulable"
  | "UnschedulableAndUnresolvable"
  | "Wait"
  | "Skip"
  | "Pending";

export interface ObjectName {
  kind: string;
  name: string;
  namespace?: string;
}

/** Who changed an object: `user`, `scheduler`, or a controller's name. */
export type Actor = string;

interface Stamped {
  /** 0 for `cluster`; steps count from 1. */
  step: number;
  /** Simulated milliseconds since the start. */
  time: number;
}

/** A step of the scenario begins. */
export interface StepRecord extends Stamped {
  type: "step";
  action:
    | "cluster"
    | "apply"
    | "patch"
    | "delete"
    | "drain"
    | "evict"
    | "wait"
    | "permit"
    | "fault"
    | "loseZone"
    | "restoreZone"
    | "upgradeGroup";
  note?: string;
}

/** The API server stored a change. Bindings and the scheduler's status patches have none. */
export interface ObjectRecord extends Stamped, ReasonOf<"why"> {
  type: "object";
  verb: "created" | "updated" | "terminating" | "deleted";
  object: ObjectName;
  actor: Actor;
  /** A controller's motive, as a phrase: "ReplicaSet web-5d9 wants 3 pods". */
  why?: string;
}

/** The API server refused a request and stored nothing: a controller's create, or a `refused` step. */
export interface RefusalRecord extends Stamped, ReasonOf<"message"> {
  type: "refusal";
  verb: "create" | "update" | "evict";
  /** If its name was yet to be generated, `name` is the `generateName`. */
  object: ObjectName;
  actor: Actor;
  /** The place in the object: `spec.containers[0].resources`. */
  field?: string;
  message: string;
}

interface Move extends Stamped {
  pod: PodKey;
  /** The real scheduler's label: `NodeUpdateNodeTaint`, `BackoffComplete`, ... */
  event: string;
  /** In Backoff: when the flush will release the pod. */
  backoffUntil?: number;
}

/** A pod that failed an attempt leaves the unschedulable pool. */
export interface RequeueRecord extends Move {
  type: "requeue";
  queue: "Active" | "Backoff";
}

/** Every other arrival in a queue: new, gated, ungated, failed, or done backing off. */
export interface EnqueueRecord extends Move {
  type: "enqueue";
  queue: QueueName;
  /** In Gated: the PreEnqueue plugin that holds the pod, and its message. */
  gatedBy?: string;
  message?: string;
}

export interface HintAnswer extends ReasonOf<"reason"> {
  plugin: string;
  /** `Error` counts as `Queue`. */
  answer: "Queue" | "QueueSkip" | "Error";
  /** A phrase: "the node is no longer cordoned". */
  reason: string;
}

export type WokenBecause =
  /** A plugin that rejected the pod answered Queue. */
  | "HintSaidQueue"
  /** The flush, or a forced activation: no hint is asked. */
  | "Wildcard"
  /** The pod failed with no rejecting plugin, so any event of interest wakes it. */
  | "NoRejectors"
  /** Queueing hints are off, and the pod itself changed or an event arrived during its attempt. */
  | "HintsOff";

export type NotWokenBecause =
  /** No plugin at all subscribes to the event. */
  | "NoSubscriber"
  /** Some plugin subscribes, but none that rejected this pod. */
  | "OtherSubscribers"
  /** With hints off, the check before the plugins dropped it. */
  | "PreCheck"
  /** Every hint that was asked said QueueSkip. */
  | "HintSaidSkip"
  /** The pod is gated, and the event cannot remove its gate. */
  | "Gated"
  /** The event is meant for other pods (a freed nomination reaches only equal or lower priority). */
  | "NotAddressed";

export type Answer = { pod: PodKey; hints?: HintAnswer[]; detail?: string } & ReasonOf<"detail"> &
  ({ woken: true; why: WokenBecause } | { woken: false; why: NotWokenBecause });

export type WakeUpCheck =
  /** Some plugin subscribes to the event. */
  | "subscriber"
  /** The scheduler's own quick test, where hints are off. */
  | "preCheck"
  /** A plugin that rejected the pod subscribes to it. */
  | "rejector"
  /** That plugin's hint says Queue. */
  | "hint";

/** A cluster event reaches the queue. The moves that it causes follow as records of their own. */
export interface EventRecord extends Stamped {
  type: "event";
  event: string;
  /** Absent for the flush. */
  object?: ObjectName;
  /** The plugins that registered for it, in any profile. */
  subscribers: string[];
  /** What the event must pass, in this order, to wake a pod that a plugin rejected. With `answers`. */
  checks?: WakeUpCheck[];
  /** One for each pod in the unschedulable pool. */
  answers: Answer[];
  /** Pods in mid-attempt, for which the event is kept until the attempt ends. */
  keptFor?: PodKey[];
  /** The event arrived during an attempt that has now failed, and is judged for that pod alone. */
  replayed?: true;
}

export interface Rejection {
  plugin: string;
  code: StatusCode;
  /** The real scheduler's words. */
  reasons: string[];
  /** Ours, with the operands: "needs 2 cpu, 500m free". */
  detail?: string;
  /** The reason that `detail` tells: its code, and the values in it by name. */
  detailCode?: string;
  operands?: Operands;
  /** The pod's field that is at fault: `spec.nodeSelector`, `spec.containers[*].ports`. */
  field?: string;
}

export interface NodeVerdict {
  node: string;
  /** Absent if the node passed. Filters before `plugin` passed; those after it were not run. */
  rejection?: Rejection;
  /** Pods nominated to the node that were counted as if they ran there. */
  nominated?: PodKey[];
}

export interface ScoreColumn {
  plugin: string;
  weight: number;
  /** By node. The weighted values are in `AttemptRecord.scores`. */
  raw: Record<string, number>;
  normalized: Record<string, number>;
}

export interface PreemptionCandidate {
  node: string;
  victims: PodKey[];
  budgetViolations: number;
}

/** The extension points that can refuse a pod after its node was chosen. */
export type LatePoint = "Reserve" | "Permit" | "PreBind" | "Bind";

/** One scheduling cycle. It is decided at `time` and takes effect when the cycle ends. */
export interface AttemptRecord extends Stamped {
  type: "attempt";
  pod: PodKey;
  /** Counts all cycles of the run, from 1. */
  cycle: number;
  /** Counts this pod's attempts, from 1. */
  attempt: number;
  profile: string;
  /** `Backoff` when an idle scheduler took the pod before its backoff ended. */
  from: "Active" | "Backoff";
  /** The node that the cycle picked, whatever became of the binding. */
  chosen?: string;
  /** The cycle was this group's. Its `groupCycle` record comes first, in the same frame. */
  group?: GroupKey;
  /** The node that it held on trial. It is `chosen` only if the group was then scheduled. */
  trialNode?: string;
  /** Only if the pod was then bound. */
  node?: string;
  /** The real scheduler's message, byte for byte, if the cycle or the binding failed. */
  message?: string;
  rejectedBy?: string[];
  /** If it failed although a node was `chosen`. */
  failedAt?: LatePoint;
  /** Normalised and weighted, by node and plugin. Absent when nothing was scored. */
  scores?: Record<string, Record<string, number>>;
  /** The number of nodes in the cluster, or in the placement where a member was tried. */
  nodeCount: number;
  /** In a frame: all below, and `scores`, was left out for its size. `records` has it. `preemption` lacks only its candidates. */
  abridged?: true;
  /** The profile's filters in running order. Absent, as is all below, past the trace's budget. */
  filters?: { plugin: string; skipped?: true }[];
  /** A PreFilter plugin's refusal, which holds for every node. */
  preFilter?: Rejection;
  /** PreFilter plugins that limited the search to the nodes in `verdicts`. */
  narrowedBy?: string[];
  /** In the order visited. A node that is not listed was not sampled. */
  verdicts?: NodeVerdict[];
  scoring?: ScoreColumn[];
  skippedScorers?: string[];
  /** The nodes that shared the highest total, if several did. */
  tied?: string[];
  /** The order in which the nodes were found broke the tie, and not chance. From 1.35. */
  tieWentByOrder?: true;
  /** From 1.36, by node: the balance without the pod and with it, whose difference is scored. */
  balance?: Record<string, { before: number; after: number }>;
  /** The pod's nominated node was tried first and fitted. */
  usedNomination?: true;
  /** Batching proposed a node from an earlier pod's ranking. If it is `taken`, nothing is scored. */
  batchHint?: { node: string; rankedFor: PodKey; taken: boolean };
  preemption?: {
    candidates: PreemptionCandidate[];
    node?: string;
    decidedBy?: string;
  } & ReasonOf<"decidedBy">;
}

/** An `attempt` for each member follows, with the verdicts and scores of the reported placement. */
export interface GroupCycleRecord extends Stamped, GroupCycle {
  type: "groupCycle";
}

export interface PreemptRecord extends Stamped {
  type: "preempt";
  pod: PodKey;
  /** The whole group preempts. Each victim then has one record for each waiting member. */
  group?: GroupKey;
  victim: PodKey;
  node: string;
}

/** A pod gains a nominated node, or loses it (`node` absent). */
export interface NominateRecord extends Stamped {
  type: "nominate";
  pod: PodKey;
  node?: string;
  /** The pod has won the node already, and its binding will take a while. */
  forExpectation?: true;
}

/** A step between choosing a node and being bound to it. */
export interface BindingRecord extends Stamped, ReasonOf<"message"> {
  type: "binding";
  pod: PodKey;
  cycle: number;
  node: string;
  stage: "assumed" | "waiting" | "allowed" | "preBind" | "bound" | "failed";
  /** The plugins waited for, or the one that failed. */
  plugins?: string[];
  failedAt?: LatePoint;
  message?: string;
}

/** Something that has no record of its own: an injected fault, a retry, a skipped pod. */
export interface NoticeRecord extends Stamped, ReasonOf<"message"> {
  type: "notice";
  message: string;
  pod?: PodKey;
  group?: GroupKey;
}

/** What the autoscaler, the cloud or an upgrade has decided about node groups and zones. */
export interface NodeGroupRecord extends Stamped, ReasonOf<"message"> {
  type: "nodeGroup";
  action:
    | "resize"
    | "scaleUp"
    | "noScaleUp"
    | "unneeded"
    | "needed"
    | "kept"
    | "scaleDown"
    | "scaleDownFailed"
    | "zoneLost"
    | "zoneRestored"
    | "upgrade"
    | "upgradeStalled"
    | "upgraded";
  /** Whole sentences. */
  message: string;
  nodeGroup?: string;
  /** For `scaleUp`, those that begin to boot. */
  nodes?: string[];
  pods?: PodKey[];
}

export type TraceRecord =
  | StepRecord
  | ObjectRecord
  | RefusalRecord
  | RequeueRecord
  | EnqueueRecord
  | EventRecord
  | AttemptRecord
  | GroupCycleRecord
  | PreemptRecord
  | NominateRecord
  | BindingRecord
  | NoticeRecord
  | NodeGroupRecord;
