// The operations on a run that keeps no trace.
import type { NodeInfoView, PodDetail, PodView } from "./protocol.ts";
import type { ReasonsOf } from "./reason-fields.ts";
import type { ExpectationResult, ResolvedRelease } from "./report.ts";
import type { Summary } from "./summary.ts";
import type { Manifest } from "./scenario.ts";
import type { PodKey, QueueName, TraceRecord } from "./trace.ts";

/** Queued pods that have one controller and the same rejectors. */
export interface PodGroup {
  pods: number;
  /** The next to be tried, or the longest in its queue. */
  first: PodKey;
  workload?: string;
  rejectedBy?: string[];
}

/** An array in a reply. The page may keep it as a typed array. */
type Column = number[] | ArrayLike<number>;

/** Each column has an entry for each node, by zone and then by name. */
export interface LargeOverview {
  move: number;
  time: number;
  step: number;
  note?: string;
  pods: number;
  /** The name is "" for nodes that have no zone. */
  zones: { name: string; nodes: number }[];
  names: string[];
  /** Assumed pods included, and terminating ones left out. */
  podCounts: Column;
  /** 1 for a node that is cordoned, or has a NoSchedule or NoExecute taint. */
  barred: Column;
  /** Percent requested, by resource. 0 and 100 are exact; -1 is for a node that has none to give. */
  load: Record<string, Column>;
  /** Only the largest groups are listed. */
  queues: Record<QueueName, { pods: number; groups: PodGroup[] }>;
}

/** Empty where the object does not exist. */
export interface CloseLook {
  manifest?: Manifest;
  nodeInfo?: NodeInfoView;
  pod?: PodView;
  detail?: PodDetail;
  /** The move that began the pod's last attempt so far. */
  attemptMove?: number;
}

/** The state just after a move that has been made. Moves count from 1. */
interface AtMove {
  move: number;
}

/** An engine holds one large run. */
export interface LargeOperations {
  /** `packed` is a scenario's JSON. */
  largeLoad: {
    takes: { packed: Blob; checkpointBytes: number; allowedCode?: string[] };
    gives: ResolvedRelease;
  };
  /** A refused object or step is an error, and closes the run. */
  largeAdvance: {
    takes: { moves: number };
    gives: ReasonsOf<"warnings"> & {
      overview: LargeOverview;
      done: boolean;
      warnings: string[];
      /** Only once `done`. */
      expectations?: ExpectationResult[];
      summary?: Summary;
      checkpoints: { count: number; bytes: number };
    };
  };
  largeOverview: { takes: AtMove; gives: LargeOverview };
  /** Pods whose key contains the text; those with no node first. */
  largeSearch: {
    takes: AtMove & { text: string; most: number };
    gives: { total: number; pods: PodView[] };
  };
  largeInspect: { takes: AtMove & { kind: "Pod" | "Node"; key: string }; gives: CloseLook };
  /** What the move records when it is made again with a trace. */
  largeRecords: { takes: AtMove; gives: TraceRecord[] };
}

/** The request as the engine reads it, made without parsing the scenario. */
export async function encodeLargeLoad({
  packed,
  checkpointBytes,
}: LargeOperations["largeLoad"]["takes"]): Promise<Uint8Array[]> {
  const head = `{"op":"largeLoad","checkpointBytes":${checkpointBytes},"scenario":`;
  return [new Uint8Array(await new Blob([head, packed, "}"]).arrayBuffer())];
}
