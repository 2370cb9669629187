// Why pods are Pending. Any string here may hold a user's text, so show it as text.
import type { DecodedMessage } from "./messages.ts";
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { Reconstruction } from "./reconstruction.ts";
import type { ResolvedRelease } from "./report.ts";
import type { Scenario, Step } from "./scenario.ts";
import type { Note, Surroundings } from "./surroundings.ts";
import type { PodKey, Rejection } from "./trace.ts";

export interface Diagnosis extends Overview {
  /** Every pod that has no node and has not finished, by key. */
  pods: Record<PodKey, PodDiagnosis>;
  /** In place of `pods`, if the one pod that was asked about has a node. */
  placed?: Record<PodKey, Reconstruction>;
}

/** What holds for the whole input. */
export interface Overview extends Surroundings, ReasonsOf<"warnings"> {
  release: ResolvedRelease;
  /**
   * What a fix's steps follow. `objects`: the input's objects, with `controllers: []`. `run`: the
   * scenario's own steps and controllers, up to its end or to the frame that was asked about.
   * `messages`: the input has no objects, so only `messages` and `gaps` say anything.
   */
  basis: "objects" | "run" | "messages";
  /** The events and descriptions that were given as text. Absent if there are none. */
  messages?: DecodedMessage[];
  nodeCount: number;
  podCount: number;
  /** Pods that have a node and are still Pending: the kubelet's matter. The first 100 of `count`. */
  notStarted: { count: number; pods: { pod: PodKey; node: string; reason?: string }[] };
  /** What the input lacks that bears on every pod. */
  gaps: Gap[];
  warnings: string[];
}

export type Triage =
  /** No node takes it. */
  | "unschedulable"
  /** Held before the queue, by a scheduling gate, a missing ResourceClaim or its group; never tried. */
  | "gated"
  /** No profile has its schedulerName. */
  | "other-scheduler"
  /** Preemption is making room on `node`. */
  | "nominated"
  /** A node would take it, but one of its claims waits for a provisioner. */
  | "provisioning"
  /** It would fit now, on `node`. */
  | "fits"
  /** Being deleted, so it will never be scheduled. */
  | "terminating"
  /** The input lacks something that decides it; `gaps` tells what. It has no message and no fix. */
  | "unjudged";

export interface PodDiagnosis extends ReasonOf<"summary" | "disagreement"> {
  status: Triage;
  /** The answer, in a sentence or two. */
  summary: string;
  /** What to edit so that a change lasts. `inferred` if the input does not hold it. */
  owner?: { kind: string; name: string; inferred?: true };
  /** Set where the answer is that of the pod's group. The blockers are then its first stuck member's. */
  podGroup?: GroupFigures;
  /** For `fits` and `nominated`. */
  node?: string;
  /** The real scheduler's message, computed from the input. Absent if the pod is not tried, or fits. */
  message?: string;
  /** The message in the input's own PodScheduled condition. */
  reported?: string;
  /** Set if `reported` differs from what was worked out: why that may be. */
  disagreement?: string;
  /** Refusals that hold for every node, from PreFilter: a missing claim, for one. */
  podBlockers: Rejection[];
  /** Every node, grouped by what blocks it, nearest miss first. */
  groups: NodeGroup[];
  /** In an `abridged` diagnosis, the groups that are not listed, and how many nodes they have. */
  moreGroups?: { count: number; nodes: number };
  /** Resources of which enough is free in all, but on no one node that would otherwise do. */
  fragmentation: Fragmentation[];
  /** Each proved by a replay; least disturbing first. The first never has a `guard`. */
  fixes: Fix[];
  /** Where every proved fix has a `guard`, they are here instead. */
  lastResorts: Fix[];
  /**
   * In an `abridged` diagnosis, proved fixes whose steps are too long to repeat for each pod. If
   * their commands are too, they have none. Ask with `longSteps` for the steps.
   */
  longFixes?: LongFix[];
  /** Absent unless the pod waits in the scheduler's queue for an event. */
  retries?: Retries;
  /** What the platform, an autoscaler or another Job has to do with it. */
  notes: Note[];
  gaps: Gap[];
  /** The cluster is large, so fewer nodes and fixes are shown. Ask with `thorough` for the rest. */
  abridged?: true;
}

export interface GroupFigures {
  /** `namespace/name` of the PodGroup, which may not exist. */
  key: string;
  minCount?: number;
  members: number;
  placed: number;
  /** How many would have a node, those that are `placed` included. Absent if none is tried. */
  fit?: number;
  /** With a topology constraint, where that many fit: `rack=r1`. */
  domain?: string;
}

/** Nodes that fail the same filters for the same reasons. */
export interface NodeGroup extends ReasonOf<"title"> {
  /** "Insufficient cpu", "cordoned + Too many pods"; "fits" if nothing blocks them. */
  title: string;
  count: number;
  /** Nearest miss first. Fewer than `count` only if the diagnosis is `abridged`. */
  nodes: { name: string; blockers: Blocker[] }[];
}

/** One filter's refusal of one node. A filter that is not listed passes. */
export interface Blocker extends Rejection {
  /** The real scheduler stops at an earlier failure, so its message never shows this one. */
  beyondFirst?: true;
}

/** Amounts are quantities in one unit, and bytes may be rounded down: "20Gi", "16.99Gi". */
export interface Fragmentation {
  resource: string;
  requested: string;
  /** Over the `nodes` that nothing but resources rules out. */
  totalFree: string;
  largestFree: string;
  nodes: number;
}

export type ChangeKind =
  | "wait"
  | "remove-gate"
  | "change-scheduler"
  | "roll-out"
  | "lower-request"
  | "add-toleration"
  | "correct-label"
  | "label-node"
  | "relax-node-affinity"
  | "relax-pod-affinity"
  | "relax-spread"
  | "uncordon"
  | "repair-node"
  | "free-port"
  | "delete-pod"
  | "raise-priority"
  | "add-node"
  | "suspend-job"
  | "fix-volume"
  | "fix-device"
  | "create-pod-group"
  | "add-members"
  | "lower-min-count"
  | "drop-topology";

export interface Fix extends ReasonOf<"summary" | "guard">, ReasonsOf<"sideEffects"> {
  /** "Uncordon worker-old". */
  summary: string;
  /** One for each change that it combines. */
  kinds: ChangeKind[];
  /** They leave `pod` on `node`, and do by hand what controllers would. See `Overview.basis`. */
  steps: Step[];
  pod: PodKey;
  node: string;
  /**
   * For a POSIX shell, in order. One that starts with `#` tells what kubectl cannot do. One that
   * deletes has several lines, and stops at the first that fails.
   */
  commands: string[];
  /** Sentences on what else happens. They cover `victims` and `alsoPlaced`, but not the flush. */
  sideEffects: string[];
  /** Pods that are preempted or deleted. */
  victims: PodKey[];
  /** How many more there are. An `abridged` diagnosis lists 20. */
  moreVictims?: number;
  /** Other waiting pods that the change lets in. */
  alsoPlaced: PodKey[];
  /** How many more there are. An `abridged` diagnosis lists 20. */
  moreAlsoPlaced?: number;
  /** The deliberate protection that it defeats, as a sentence. */
  guard?: string;
  /** The pod then fits, but no event wakes it: it waits up to five minutes for the flush. */
  waitsForFlush?: true;
}

export interface LongFix extends Omit<Fix, "steps"> {
  steps?: Step[];
}

export interface Retries extends ReasonsOf<"ignores"> {
  /** The plugins that the scheduler blames. Only their events wake the pod. */
  rejectedBy: string[];
  /** `event` is a phrase: "a node is added". With `when`, it wakes the pod only then. */
  wakes: ({ event: string; plugin: string; when?: string } & ReasonOf<"event" | "when">)[];
  /** Events that do not wake it, as phrases. */
  ignores: string[];
  /** Filters that block some node but are not blamed, so that satisfying them may wake nobody. */
  unheard: string[];
  /** Whether the five-minute flush retries it. */
  flush: boolean;
}

/** Something that could not be judged from the input. */
export interface Gap extends ReasonOf<"message"> {
  topic:
    | "nodes"
    | "pods"
    | "workloads"
    | "admission"
    | "volumes"
    | "devices"
    | "groups"
    | "budgets"
    | "namespaces"
    | "rights"
    | "unread"
    | "configuration";
  message: string;
  /** Fetches what is missing. Empty if nothing can: a field is `unread`, or a platform hides it. */
  command: string;
  /** Without it there is no verdict. */
  decisive?: true;
}

/** How many more copies of a pod fit, evicting nothing. */
export interface Capacity extends ReasonOf<"message">, ReasonsOf<"caveats"> {
  pod: PodKey;
  copies: number;
  /** Counting stopped at the limit, so more may fit. */
  atLeast?: true;
  /** Copies by node. */
  nodes: Record<string, number>;
  /** What stops the next copy. */
  message?: string;
  groups: NodeGroup[];
  /** What the count leaves out. */
  caveats: string[];
}

/** What becomes of the pods of drained nodes. Each is known by its name before the drain. */
export interface DrainOutcome extends ReasonsOf<"caveats"> {
  nodes: string[];
  /** What was played after the input, with the controllers at work. */
  steps: Step[];
  /** Evicted, and their replacements are on `node`. */
  moved: { pod: PodKey; node: string }[];
  /** The same, but `node` is a drained one: their template names it, or tolerates the cordon. */
  returned: { pod: PodKey; node: string }[];
  /** Evicted, and their replacements fit nowhere or are not made. */
  stranded: ({ pod: PodKey; message: string } & ReasonOf<"message">)[];
  /** A disruption budget refuses their eviction, so the drain never ends. */
  blocked: { pod: PodKey; budgets: string[] }[];
  /** They stay terminating, so the drain never ends. They may have been replaced all the same. */
  stuck: PodKey[];
  /** They have no controller, so kubectl drain asks for --force; or the eviction fails their Job. */
  lost: PodKey[];
  /** Pods elsewhere that go as a result: preempted, or deleted with a failed Job. */
  victims: PodKey[];
  /** The input lacks what decides their outcome. */
  unjudged: PodKey[];
  /** DaemonSet and static pods, which a drain leaves alone. */
  staying: PodKey[];
  gaps: Gap[];
  /** What the answer leaves out. */
  caveats: string[];
}

/** A small scenario, with names replaced, that was run and still shows the pod's problem. */
export interface HandOver {
  scenario: Scenario;
  /** The pod's key in it. */
  pod: PodKey;
}

export interface InCase {
  /** The caller's name for a cluster that is loaded for diagnosis. */
  case: string;
}

export interface DiagnosisOperations {
  /**
   * Loads an input once, for the operations below; or copies the state just after a frame of a
   * loaded run. `waiting` has the keys of `Diagnosis.pods`.
   */
  openCase: {
    /** With `namespace`, `notStarted`, `shortOwners` and `stoppedPods` are of that one alone. */
    takes: InCase & { namespace?: string } & (
        { scenario: Scenario } | { run: string; frame: number }
      );
    gives: Overview & { waiting: PodKey[] };
  };
  /** Refuses a pod that is not in `waiting`, and says why. With `thorough`, nothing is abridged. */
  diagnose: {
    takes: InCase & { pod: PodKey; thorough?: boolean; longSteps?: boolean };
    gives: PodDiagnosis;
  };
  /** For any pod, waiting or not. `limit` is 1,000 unless given. */
  capacity: { takes: InCase & { pod: PodKey; limit?: number }; gives: Capacity };
  /** Drains those nodes and every node of those zones, all at once. */
  drain: { takes: InCase & { nodes?: string[]; zones?: string[] }; gives: DrainOutcome };
  /** Null if no small scenario shows the problem, as for a pod that fits. */
  handOver: { takes: InCase & { pod: PodKey }; gives: HandOver | null };
  closeCase: { takes: InCase; gives: null };
}
