import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { EvictionCause, Summary, WorkloadSummary } from "../../engine/summary.ts";
import { duration } from "./phrases.ts";
import english from "./summary.txt";

const reason = reasonsIn(english);

export interface SummaryRow {
  title: Reason;
  lines: Reason[];
}

const CAUSES: Record<EvictionCause, string> = {
  preemption: "Summary.Preemption",
  eviction: "Summary.Eviction",
  taint: "Summary.Taint",
  deviceTaint: "Summary.DeviceTaint",
  nodeGone: "Summary.NodeGone",
  nodePressure: "Summary.NodePressure",
  criticalPod: "Summary.CriticalPod",
};

export function summaryHeading(summary: Summary): Reason {
  return reason("Summary.Heading", { duration: duration(summary.duration) });
}

/** A row with nothing to say is left out. */
export function summaryRows(summary: Summary, mostWorkloads = Infinity): SummaryRow[] {
  const { nodes, mostNodes, nodeTime, utilisation, meanUtilisation: mean } = summary;
  const hours = Number((nodeTime / 3_600_000).toFixed(2));
  const requested = { ...utilisation, meanCpu: mean.cpu, meanMemory: mean.memory };
  const rows = [
    {
      title: reason("Summary.NodesTitle"),
      lines: [reason("Summary.Nodes", { nodes, most: mostNodes, hours })],
    },
    { title: reason("Summary.RequestedTitle"), lines: [reason("Summary.Requested", requested)] },
    { title: reason("Summary.PendingTitle"), lines: waits(summary) },
    { title: reason("Summary.EvictionsTitle"), lines: evictions(summary) },
    { title: reason("Summary.FewestReadyTitle"), lines: weakest(summary, mostWorkloads) },
  ];
  return rows.filter(({ lines }) => lines.length > 0);
}

function waits({ pending: { most, longestPod, longestTime } }: Summary): Reason[] {
  if (!longestPod) return [];
  return [reason("Summary.Pending", { count: most, pod: longestPod, time: duration(longestTime) })];
}

function evictions(summary: Summary): Reason[] {
  const causes = Object.entries(CAUSES).flatMap(([cause, code]) => {
    const count = summary.evictions[cause as EvictionCause];
    return count > 0 ? reason(code, { count }) : [];
  });
  return causes.length > 0 ? [reason("Summary.Evictions", { causes })] : [];
}

/**
 * With no step, nothing has happened that a workload could have suffered from. One that is still
 * down comes before those that are back.
 */
function weakest({ workloads, steps }: Summary, most: number): Reason[] {
  if (steps.length < 2) return [];
  const lines = Object.entries(workloads)
    .sort(
      ([, a], [, b]) =>
        a.fewestReady - b.fewestReady ||
        Math.sign(a.ready) - Math.sign(b.ready) ||
        b.timeWithoutReady - a.timeWithoutReady,
    )
    .map(([key, workload]) => workloadLine(key, workload));
  if (lines.length <= most + 1) return lines;
  return [...lines.slice(0, most), reason("Summary.MoreWorkloads", { count: lines.length - most })];
}

function workloadLine(workload: string, figures: WorkloadSummary): Reason {
  const { fewestReady: fewest, ready, timeWithoutReady } = figures;
  return timeWithoutReady > 0
    ? reason("Summary.WorkloadDown", { workload, time: duration(timeWithoutReady), ready })
    : reason("Summary.Workload", { workload, fewest, ready });
}
