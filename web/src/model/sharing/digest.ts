import { fnv1a } from "../../base/hash.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import type { Run } from "../store/run.ts";

/**
 * A fingerprint of what a run decided. Wording stays out of it, so that a release
 * that only rephrases a message does not cast doubt on old links. It is part of the link format.
 */
export function digestOf({ beats }: Run): string {
  const decisions = beats.flatMap(({ records }) => records.flatMap(decisionIn));
  return fingerprint(decisions.join("\n"));
}

export function fingerprint(text: string): string {
  return fnv1a(text).toString(16).padStart(16, "0");
}

function decisionIn(record: TraceRecord): string[] {
  const { step, type } = record;
  if (type === "attempt") return [`${step} try ${record.pod} ${record.chosen ?? ""}`];
  if (type === "preempt") return [`${step} evict ${record.victim}`];
  return type === "binding" && record.stage === "bound" ? [`${step} bind ${record.pod}`] : [];
}
