import type { AttemptRecord, BindingRecord } from "../../engine/trace.ts";
import { count, list, podName } from "./phrases.ts";

export function narrateAttempt(record: AttemptRecord): string {
  const pod = podName(record.pod);
  const chosen = record.chosen ?? record.node;
  if (chosen) {
    const who =
      record.from === "Backoff"
        ? "Being idle, the scheduler ends the backoff early and"
        : "The scheduler";
    return `${who} picks ${chosen} for ${pod}${whyChosen(record, chosen)}.`;
  }
  if (record.nodeCount === 0) return `No node fits ${pod}: the cluster has none.`;
  if (record.rejectedBy?.length) {
    const room =
      record.preemption?.node && `, but preemption can make room on ${record.preemption.node}`;
    return `No node fits ${pod}: it is rejected by ${list(record.rejectedBy)}${room ?? ""}.`;
  }
  return `The attempt to place ${pod} fails: ${record.message?.replace(/\.$/, "") ?? "an error"}.`;
}

/** Each scored node's total, highest first. */
export function totals({ scores = {} }: AttemptRecord): { node: string; total: number }[] {
  return Object.entries(scores)
    .map(([node, byPlugin]) => ({
      node,
      total: Object.values(byPlugin).reduce((sum, score) => sum + score, 0),
    }))
    .sort((a, b) => b.total - a.total);
}

function whyChosen(record: AttemptRecord, chosen: string): string {
  if (record.usedNomination) return ": its nominated node now fits";
  const [best, ...others] = totals(record);
  const [next] = others;
  if (!best || !next) {
    const fitting = record.verdicts?.filter(({ rejection }) => !rejection);
    return fitting?.length === 1 ? ": the only node that fits" : "";
  }
  if (next.total < best.total) {
    return `: it scores ${best.total}, ahead of ${next.node} with ${next.total}`;
  }
  const tied = [best, ...others].filter(
    ({ node, total }) => total === best.total && node !== chosen,
  );
  const rivals = tied.length > 2 ? count(tied.length, "other node") : list(tied.map((t) => t.node));
  return `: it ties with ${rivals} at ${best.total}, and wins the draw`;
}

export function narrateBinding({ pod: key, node, stage, plugins, message }: BindingRecord): string {
  const pod = podName(key);
  const names = list(plugins ?? []);
  switch (stage) {
    case "waiting":
      return `${pod} holds its place on ${node} and waits for ${names || "a permit"}.`;
    case "assumed":
      return `The scheduler assumes that ${pod} is on ${node}, and binds it in the background.`;
    case "allowed":
      return `${pod} is allowed to bind to ${node}.`;
    case "preBind":
      return `${pod} waits for ${names || "PreBind"} before it binds to ${node}.`;
    case "bound":
      return `${pod} is bound to ${node}.`;
    case "failed": {
      const why = message ? `: ${message.replace(/\.$/, "")}` : "";
      return `Binding ${pod} to ${node} fails${names && ` in ${names}`}${why}.`;
    }
  }
}
