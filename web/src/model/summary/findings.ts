import { type Reason, reasonsIn } from "../../base/reason.ts";
import { duration } from "../narration/phrases.ts";
import { type StepDigest, wentDown, type WorkloadInStep } from "./digest.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** What a step did to the workloads. `isGood` is absent where there are none. */
export function findingOf({ workloads }: StepDigest): { text: Reason; isGood?: boolean } {
  if (workloads.length === 0) return { text: reason("Digest.NoWorkloads") };
  const down = workloads.filter(wentDown);
  const short = workloads.filter(({ ready, replicas }) => ready < replicas);
  const parts: Reason[] = [];
  if (down.length > 0) {
    const time = duration(longestOutage(down));
    parts.push(reason("Digest.WentDown", { count: down.length, time }));
  }
  if (short.length > 0) parts.push(reason("Digest.EndsShort", { count: short.length }));
  if (parts.length > 0) return { text: reason("Digest.Parts", { parts }), isGood: false };
  const tookSome = workloads.some((one) => !one.beganWithNone && one.fewestReady < one.replicas);
  const isNew = workloads.some(({ beganWithNone }) => beganWithNone);
  return { text: reason(tookSome && !isNew ? "Digest.Survived" : "Digest.AllReady"), isGood: true };
}

/** The step to open on: that with the longest outage, or else the last that is bad, or has workloads. */
export function tellingStep(steps: StepDigest[]): StepDigest | undefined {
  const outage = ({ workloads }: StepDigest) => longestOutage(workloads.filter(wentDown));
  const bad = steps.filter((step) => findingOf(step).isGood === false);
  return (
    bad.sort((a, b) => outage(a) - outage(b)).at(-1) ??
    steps.findLast(({ workloads }) => workloads.length > 0)
  );
}

function longestOutage(workloads: WorkloadInStep[]): number {
  return Math.max(0, ...workloads.map(({ timeWithoutReady }) => timeWithoutReady));
}
