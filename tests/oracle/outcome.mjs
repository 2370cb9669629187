// Reduces a trace, real or ours, to what does not depend on timing.
import { isDeepStrictEqual } from "node:util";

const sorted = (object) =>
  Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));

/**
 * For each pod that a step touched: how its last attempt ended, whom it preempted,
 * and the event that woke it if an earlier attempt had left it waiting.
 */
export function outcome(trace, step) {
  const pods = {};
  const failedBefore = new Set(
    trace.filter((r) => r.type === "attempt" && r.step < step).map((r) => r.pod),
  );
  for (const record of trace.filter((r) => r.step === step)) {
    if (record.type === "requeue" && failedBefore.has(record.pod))
      pods[record.pod] ??= { wokenBy: record.event };
    if (record.type === "preempt") {
      const pod = (pods[record.pod] ??= {});
      pod.victims = [...new Set([...(pod.victims ?? []), record.victim])].sort();
    }
    if (record.type === "attempt") {
      const { wokenBy, victims } = pods[record.pod] ?? {};
      const scores =
        record.scores &&
        sorted(
          Object.fromEntries(Object.entries(record.scores).map(([node, s]) => [node, sorted(s)])),
        );
      const end = record.node
        ? { node: record.node, scores }
        : { message: record.message, rejectedBy: record.rejectedBy?.toSorted() };
      pods[record.pod] = { wokenBy, victims, ...end };
    }
  }
  // A waiting pod that is deleted can be woken on its way out; with no attempt, that shows nothing.
  const tried = Object.entries(pods).filter(([, pod]) => pod.node || pod.message);
  return JSON.parse(JSON.stringify(sorted(Object.fromEntries(tried))));
}

/** The nodes that share the highest total score. */
export function bestNodes(scores) {
  const totals = Object.entries(scores).map(([node, s]) => [
    node,
    Object.values(s).reduce((a, b) => a + b, 0),
  ]);
  const best = Math.max(...totals.map(([, total]) => total));
  return totals.filter(([, total]) => total === best).map(([node]) => node);
}

/**
 * True where another API server might end the step another way. Such a step is never recorded, but is still compared.
 * `groups` gives a pod's group, whose members share one cycle and so do not race.
 */
export function dependsOnLatency(step, lane, groups) {
  const pods = Object.values(step);
  const bound = pods.filter((pod) => pod.node).length;
  const rivals = new Set(Object.keys(step).map((name) => groups.get(name) ?? name));
  if (rivals.size > 1 && pods.some((pod) => pod.victims)) return true;
  return lane.endsWith("no-hints") && bound > 1 && bound < pods.length;
}

export const outcomes = (trace, stepCount) =>
  Array.from({ length: stepCount }, (_, index) => outcome(trace, index + 1));

export const hasTie = (step) =>
  Object.values(step).some((pod) => pod.scores && bestNodes(pod.scores).length > 1);

/** The first difference between a step's real outcome and ours, in words, or undefined. */
export function difference(real, ours) {
  for (const pod of new Set([...Object.keys(real), ...Object.keys(ours)])) {
    const [want, got] = [real[pod], ours[pod]];
    if (!want) return `${pod} should be left alone, got ${JSON.stringify(got)}`;
    if (!got) return `${pod} was left alone, want ${JSON.stringify(want)}`;
    for (const field of ["wokenBy", "message", "rejectedBy", "victims", "scores", "node"]) {
      if (field === "rejectedBy" && !want.rejectedBy) continue; // Logged only with queueing hints on.
      const tied = field === "node" && Array.isArray(want.node);
      if (tied ? want.node.includes(got.node) : isDeepStrictEqual(want[field], got[field]))
        continue;
      return `${pod} ${field}\n    want ${JSON.stringify(want[field])}\n    got  ${JSON.stringify(got[field])}`;
    }
  }
}
