import { type Reason, reasonsIn } from "../../base/reason.ts";
import english from "./story.txt";

const reason = reasonsIn(english);

const ENDINGS = {
  terminating: "Outcome.Terminating",
  succeeded: "Outcome.Succeeded",
  failed: "Outcome.Failed",
};
type Ending = keyof typeof ENDINGS;

/** A pod that has an ending counts as neither placed nor pending, though it may name a node. */
export function endingOf(pod: { phase?: string; terminating?: boolean }): Ending | undefined {
  if (pod.phase === "Succeeded") return "succeeded";
  if (pod.phase === "Failed") return "failed";
  return pod.terminating ? "terminating" : undefined;
}

/** `failed`, or `failed on node-a`. */
export function narrateEnding(how: Ending, node?: string): Reason {
  const ending = reason(ENDINGS[how]);
  return node ? reason("Outcome.PodEndedOn", { ending, node }) : ending;
}

/** `1 terminating` and `2 failed`, to follow the counts of placed and pending pods. */
export function endingCounts(pods: Parameters<typeof endingOf>[0][]): Reason[] {
  return Object.entries(ENDINGS).flatMap(([ending, code]) => {
    const count = pods.filter((pod) => endingOf(pod) === ending).length;
    return count > 0 ? reason("Outcome.Ended", { count, ending: reason(code) }) : [];
  });
}
