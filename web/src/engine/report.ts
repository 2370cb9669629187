import type { Place } from "../base/place.ts";
import type { NodeGroups } from "./node-groups.ts";
import type { GroupKey, PodGroupOutcome } from "./pod-groups.ts";
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { Summary } from "./summary.ts";
import type { ObjectName, PodKey, TraceRecord } from "./trace.ts";

export interface PodCondition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface PodOutcome {
  node?: string;
  /** Why the last attempt failed, for a pod that has no node. */
  message?: string;
  /** Absent for Pending. */
  phase?: string;
  /** It has been deleted, and has not gone yet. */
  terminating?: true;
  nominatedNodeName?: string;
  conditions?: PodCondition[];
}

/** A Kubernetes Event, as `kubectl get events` lists it. Repeats are counted. */
export interface KubernetesEvent {
  type: "Normal" | "Warning";
  reason: string;
  /** Absent if it is about an `object` of another kind. */
  pod?: PodKey;
  object?: ObjectName;
  message: string;
  count: number;
  /** Simulated milliseconds. */
  firstTime: number;
  lastTime: number;
}

/** One series: `value` for a counter or gauge, `count` and `sum` for a histogram. */
export interface MetricSample {
  labels: Record<string, string>;
  value?: number;
  count?: number;
  sum?: number;
}

export interface ExpectationResult extends ReasonOf<"message"> {
  step: number;
  /** Its position in the step's `expect`, if that is a list. */
  index?: number;
  /** It is the step's `refused`, and no part of its `expect`. */
  refused?: true;
  passed: boolean;
  /** If it failed: what differed, and where it is written. */
  message?: string;
  place?: Place;
}

/** The release of Kubernetes whose rules were used. */
export interface ResolvedRelease {
  name: string;
  /** What chose it: the caller or the input, the newest kubelet, or neither. */
  source: "stated" | "kubelets" | "default";
  /** That kubelet's version. */
  kubelet?: string;
  /** Those that differ from the release's defaults, as the input states or its dump shows. */
  featureGates?: Record<string, boolean>;
  /** It is read from source, and not yet checked against a real one. */
  unrecorded?: true;
}

export interface Report extends ReasonsOf<"warnings"> {
  release: ResolvedRelease;
  /** Every pod that exists at the end. */
  pods: Record<PodKey, PodOutcome>;
  /** Every PodGroup that exists at the end. Absent if there are none. */
  podGroups?: Record<GroupKey, PodGroupOutcome>;
  /** How the NodeGroups stand at the end. Absent if there are none. */
  nodeGroups?: NodeGroups;
  summary: Summary;
  /** Every field, kind or limit that was not modelled and could matter. */
  warnings: string[];
  /** One for each of the scenario's expectations, in order. Absent if it has none. */
  expectations?: ExpectationResult[];
  /** By the real scheduler's metric names. */
  metrics: Record<string, MetricSample[]>;
  /** Left out with `{trace: false}`. */
  events?: KubernetesEvent[];
  /** Left out with `{trace: false}`. */
  trace?: TraceRecord[];
}
