const ENDINGS = ["terminating", "succeeded", "failed"] as const;
type Ending = (typeof ENDINGS)[number];

/** A pod that has an ending counts as neither placed nor pending, though it may name a node. */
export function endingOf(pod: { phase?: string; terminating?: boolean }): Ending | undefined {
  if (pod.phase === "Succeeded") return "succeeded";
  if (pod.phase === "Failed") return "failed";
  return pod.terminating ? "terminating" : undefined;
}

/** Such as ", 1 terminating, 2 failed", to follow the counts of placed and pending pods. */
export function endingCounts(pods: Parameters<typeof endingOf>[0][]): string {
  return ENDINGS.map((ending) => {
    const total = pods.filter((pod) => endingOf(pod) === ending).length;
    return total > 0 ? `, ${total} ${ending}` : "";
  }).join("");
}
