// Why a placed pod is on its node.
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";

/** How the pod would be scheduled if it were taken off its node and tried again today. */
export interface Reconstruction extends ReasonOf<"summary">, ReasonsOf<"caveats"> {
  node: string;
  /** How that node stands. It is `bypassed` if no scheduler chose it. */
  verdict: "only" | "best" | "tied" | "outscored" | "refused" | "bypassed" | "unjudged";
  summary: string;
  /** How many nodes would take it. */
  feasible: number;
  /** The best five, and its own. Scores are normalised and weighted; a lone node has none. */
  ranking: { node: string; total: number; scores: Record<string, number> }[];
  /** The other nodes, by their first failing filter. At most five of `count` are named. */
  refusing: ({ title: string; count: number; nodes: string[] } & ReasonOf<"title">)[];
  caveats: string[];
}
