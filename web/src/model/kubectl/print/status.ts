// What kubectl makes of an object's status.
import type { Json } from "../../../engine/scenario.ts";
import { at, conditionOf, isFinished, list, map, show, sortedEntries, text } from "../json.ts";
import { age } from "./layout.ts";

/** The simulated kubelet reports on the pod alone; a dump's pods have container statuses too. */
export function podStatus(pod: Json): string {
  if (at(pod, "metadata.deletionTimestamp") && !isFinished(pod)) return "Terminating";
  if (at(conditionOf(pod, "PodScheduled"), "reason") === "SchedulingGated") {
    if (list(pod, "spec.schedulingGates").length > 0) return "SchedulingGated";
  }
  const phase = text(pod, "status.phase", "Pending");
  const trouble = (status: Json) =>
    text(status, "state.waiting.reason") || text(status, "state.terminated.reason");
  const inits = list(pod, "status.initContainerStatuses");
  const stuck = inits.findIndex((one) => trouble(one) !== "Completed" && !at(one, "started"));
  if (stuck >= 0 && phase === "Pending") {
    const reason = trouble(inits[stuck]).replace("PodInitializing", "");
    return `Init:${reason || `${stuck}/${inits.length}`}`;
  }
  const reason = list(pod, "status.containerStatuses").map(trouble).find(Boolean);
  if (reason && !(reason === "Completed" && phase === "Running")) return reason;
  return (
    text(pod, "status.reason") || ({ Succeeded: "Completed", Failed: "Error" }[phase] ?? phase)
  );
}

export function podReadiness(pod: Json): string {
  const sidecars = list(pod, "spec.initContainers").filter(isSidecar);
  const names = [...list(pod, "spec.containers"), ...sidecars].map((one) => at(one, "name"));
  const allReady = at(conditionOf(pod, "Ready"), "status") === "True";
  const ready = containerStatuses(pod).filter(
    (status) => at(status, "ready") && names.includes(at(status, "name")),
  );
  return `${isFinished(pod) ? 0 : allReady ? names.length : ready.length}/${names.length}`;
}

export function podRestarts(pod: Json): string {
  const counts = containerStatuses(pod).map((status) => Number(at(status, "restartCount") ?? 0));
  return String(counts.reduce((sum, count) => sum + count, 0));
}

export function containerStatuses(pod: Json): Json[] {
  return [...list(pod, "status.initContainerStatuses"), ...list(pod, "status.containerStatuses")];
}

export function isSidecar(container: Json): boolean {
  return at(container, "restartPolicy") === "Always";
}

/** A node that was written without conditions counts as ready in the simulation. */
export function nodeStatus(node: Json): string {
  const ready = text(conditionOf(node, "Ready"), "status", "True") === "True";
  return `${ready ? "Ready" : "NotReady"}${at(node, "spec.unschedulable") ? ",SchedulingDisabled" : ""}`;
}

export function nodeRoles(node: Json): string {
  const roles = Object.entries(map(node, "metadata.labels")).map(([key, value]) =>
    key === "kubernetes.io/role" ? show(value) : /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1],
  );
  return [...new Set(roles.filter(Boolean))].sort().join(",") || "<none>";
}

export function podGroupStatus(group: Json): string {
  const disruption = conditionOf(group, "DisruptionTarget");
  if (disruption) return text(disruption, "reason");
  const scheduled =
    conditionOf(group, "PodGroupScheduled") ?? conditionOf(group, "PodGroupInitiallyScheduled");
  if (!scheduled) return "Pending";
  return at(scheduled, "status") === "True" ? "Scheduled" : "Unschedulable";
}

export function jobStatus(job: Json): string {
  const holds = (type: string) => at(conditionOf(job, type), "status") === "True";
  return ["Complete", "Failed", "Suspended"].find(holds) ?? "Running";
}

export function accessModes(object: Json, path: string): string {
  const modes = list(object, path).map(show);
  const short = {
    ReadWriteOnce: "RWO",
    ReadOnlyMany: "ROX",
    ReadWriteMany: "RWX",
    ReadWriteOncePod: "RWOP",
  };
  return Object.entries(short)
    .flatMap(([mode, text]) => (modes.includes(mode) ? text : []))
    .join(",");
}

/** `5s (x3 over 2m)`. */
export function eventAge(event: Json, now: number): string {
  const [last, first] = ["last", "first"].map((end) => age(text(event, `${end}Timestamp`), now));
  return at(event, "count") === 1 ? last : `${last} (x${text(event, "count")} over ${first})`;
}

export function byLastSeen(events: Json[]): Json[] {
  const seen = (event: Json) => Date.parse(text(event, "lastTimestamp"));
  return events.toSorted((a, b) => seen(a) - seen(b));
}

/** Each item of a ResourceQuota: its name, what is used, and what is allowed. */
export function quotaItems(quota: Json): string[][] {
  const used = map(quota, "status.used");
  return sortedEntries(map(quota, "status.hard")).map(([name, hard]) => [
    name,
    show(used[name] ?? "0"),
    show(hard),
  ]);
}
