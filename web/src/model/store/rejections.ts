// Why nodes refuse a pod: what the evidence finds, and what its attempt recorded.
import type { AttemptRecord, Rejection } from "../../engine/trace.ts";
import type { Focus } from "./focus.ts";

type Findings = Pick<Focus, "evidence" | "attempt" | "lastAttempt" | "isPartial">;

/** A cycle stops at a node's first rejection. These are the others too, since all must go. */
export function rejectionsOn(findings: Findings, node: string): Rejection[] {
  const { attempt, lastAttempt, evidence, isPartial } = findings;
  const found = isPartial ? [] : (evidence.nodes[node]?.rejections ?? []);
  const recorded = verdictsOf(attempt ?? lastAttempt).get(node);
  const isNew =
    recorded &&
    stillStands(findings, recorded) &&
    !found.some(({ plugin }) => plugin === recorded.plugin);
  return isNew ? [recorded, ...found] : found;
}

/** Those that hold for every node. */
export function preFilterRejections(findings: Findings): Rejection[] {
  const { lastAttempt, evidence } = findings;
  const recorded = lastAttempt?.preFilter;
  const stands = recorded && stillStands(findings, recorded);
  return stands && evidence.preFilter.length === 0 ? [recorded] : evidence.preFilter;
}

export function wasExamined({ attempt }: Findings, node: string): boolean {
  return !attempt?.verdicts || !!attempt.narrowedBy || verdictsOf(attempt).has(node);
}

/** Evidence never runs a scenario's own plugins, so their last word stands. */
function stillStands({ attempt, evidence }: Findings, { plugin }: Rejection): boolean {
  return !!attempt || !evidence.plugins.includes(plugin);
}

const byNode = new WeakMap<object, Map<string, Rejection | undefined>>();

function verdictsOf(attempt?: AttemptRecord): Map<string, Rejection | undefined> {
  const verdicts = attempt?.verdicts ?? [];
  const known = byNode.get(verdicts) ?? new Map(verdicts.map((one) => [one.node, one.rejection]));
  byNode.set(verdicts, known);
  return known;
}
