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

/** 64-bit FNV-1a. */
export function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

function decisionIn(record: TraceRecord): string[] {
  const { step, type } = record;
  if (type === "attempt") return [`${step} try ${record.pod} ${record.chosen ?? ""}`];
  if (type === "preempt") return [`${step} evict ${record.victim}`];
  return type === "binding" && record.stage === "bound" ? [`${step} bind ${record.pod}`] : [];
}
