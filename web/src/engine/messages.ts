// What the text of an event means. Any string here may hold a user's text, so show it as text.
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";

export interface DecodedMessage extends ReasonOf<"summary" | "outdated">, ReasonsOf<"limits"> {
  /** Its author. `description` is for a described pod that has no such event. */
  source:
    "scheduler" | "cluster-autoscaler" | "karpenter" | "admission" | "kubelet" | "description";
  /** As its author wrote it, without the marks of pasting. */
  text: string;
  /** The objects that it was said of, where the text names them. */
  subjects: { kind?: string; namespace?: string; name: string }[];
  /** Otherwise it tells of progress. */
  refusal: boolean;
  summary: string;
  /** Why it no longer holds. */
  outdated?: string;
  /** How many nodes the scheduler had. */
  nodes?: number;
  clauses: Clause[];
  /** With all else that PostFilter said. */
  preemption: Clause[];
  /** In the default profile's order. Empty unless the counts tell how far every node got. */
  stages: FilterStage[];
  /** What it cannot tell. */
  limits: string[];
}

export interface Clause extends ReasonOf<"meaning" | "advice">, ReasonsOf<"evidence"> {
  /** Without its count. */
  text: string;
  /** Of nodes, or of Cluster Autoscaler's node groups. */
  count?: number;
  plugin?: string;
  /** Karpenter's NodePool. */
  pool?: string;
  unknown?: true;
  meaning: string;
  /** What a description of the pod adds. */
  evidence: string[];
  advice?: string;
  /** Shows more. It only reads. */
  command?: string;
}

/** One filter, and how many nodes got no further. It may give a node several reasons. */
export interface FilterStage extends ReasonOf<"title"> {
  plugin?: string;
  title: string;
  least: number;
  most: number;
  /** Positions in the message's `clauses`. */
  clauses: number[];
}

export interface MessageOperations {
  /** Every message in a line, a log, a table of events or the output of `kubectl describe`. */
  decodeMessages: { takes: { text: string }; gives: DecodedMessage[] };
}
