// A diagnosis as lines of plain text, for the terminal and for Markdown to dress.
import type {
  Blocker,
  Diagnosis,
  Fix,
  Gap,
  NodeGroup,
  Overview,
  PodDiagnosis,
  Retries,
} from "../../engine/diagnosis.ts";
import type { PodKey, Rejection } from "../../engine/trace.ts";
import { count, list } from "../narration/phrases.ts";
import { TRIAGE } from "./triage.ts";

export interface Line {
  /** A `detail` or a `command` belongs to the `item` before it. */
  role: "title" | "heading" | "text" | "item" | "detail" | "command";
  text: string;
  tone?: "good" | "bad" | "notable" | "faint";
  /** An item's place in a ranking. */
  rank?: number;
}

/** How much is told when there are several pods, and more was not asked for. */
const BRIEFLY = { groups: 4, nodes: 2, fixes: 2 };
const IN_FULL = { groups: Infinity, nodes: Infinity, fixes: Infinity };

export function outlineDiagnosis(diagnosis: Diagnosis, inFull: boolean): Line[] {
  const pods = Object.entries(diagnosis.pods);
  const told = Object.keys(TRIAGE).flatMap((status) =>
    alike(pods.filter(([, pod]) => pod.status === status)),
  );
  return [
    { role: "text", text: headline(diagnosis) },
    ...told.flatMap(({ keys, pod }) => outlinePod(keys, pod, inFull)),
    ...outlineCluster(diagnosis, inFull),
  ];
}

/** Replicas that wait for the same reason are told once. */
function alike(pods: [PodKey, PodDiagnosis][]): { keys: PodKey[]; pod: PodDiagnosis }[] {
  const sets = new Map<string, { keys: PodKey[]; pod: PodDiagnosis }>();
  for (const [key, pod] of pods) {
    const { owner, summary, message, disagreement, fixes } = pod;
    const family = owner ? [key.split("/")[0], owner] : key;
    const likeness = JSON.stringify([family, summary, message, disagreement, fixes[0]?.summary]);
    const set = sets.get(likeness) ?? { keys: [], pod };
    sets.set(likeness, set);
    set.keys.push(key);
  }
  return [...sets.values()];
}

function headline({ pods, nodeCount, podCount, release }: Diagnosis): string {
  const all = Object.values(pods);
  const tally = Object.entries(TRIAGE).flatMap(([status, { label }]) => {
    const number = all.filter((pod) => pod.status === status).length;
    return number ? [`${number} ${label}`] : [];
  });
  const why = {
    stated: "",
    default: ", the default",
    kubelets: `, since the newest kubelet is ${release.kubelet}`,
  };
  return [
    `${count(nodeCount, "node")} and ${count(podCount, "pod")}, judged as Kubernetes ${release.name}${why[release.source]}.`,
    all.length
      ? `Diagnosed: ${tally.join(", ")}.`
      : podCount
        ? "No pod waits for the scheduler."
        : "There are no pods to diagnose.",
  ].join(" ");
}

function outlinePod([key, ...others]: PodKey[], pod: PodDiagnosis, inFull: boolean): Line[] {
  const { label, tone } = TRIAGE[pod.status];
  const most = inFull ? IN_FULL : BRIEFLY;
  const owner = pod.owner
    ? ` (${pod.owner.kind} ${pod.owner.name}${pod.owner.inferred ? ", inferred" : ""})`
    : "";
  const fixes = pod.fixes.length ? pod.fixes : pod.lastResorts;
  const hidden = Math.max(0, fixes.length - most.fixes);
  const lines: Line[] = [
    { role: "title", text: `${key}${owner}: ${label}`, tone },
    { role: "text", text: pod.summary },
    ...text(others.length > 0 && `The same goes for ${list(others)}.`, "faint"),
    ...outlineMessages(pod),
    ...section("Blockers", [
      ...pod.podBlockers.flatMap((blocker): Line[] => [
        { role: "item", text: `Every node: ${blocker.reasons.join(", ")}` },
        { role: "detail", text: account(blocker) },
      ]),
      ...outlineGroups(pod.groups, most),
      ...pod.fragmentation.map(({ resource, requested, totalFree, largestFree, nodes }): Line => ({
        role: "item",
        text: `Only fragmentation: it needs ${requested} ${resource}, and ${totalFree} is free over ${count(nodes, "usable node")}, but at most ${largestFree} on one.`,
        tone: "notable",
      })),
    ]),
    ...section(
      pod.fixes.length ? "Fixes, each proved by a replay" : "Last resorts: each defeats a guard",
      fixes.slice(0, most.fixes).flatMap(outlineFix),
    ),
    ...text(
      pod.status === "unschedulable" &&
        fixes.length === 0 &&
        "No small change was found that places it.",
      "notable",
    ),
    ...(inFull && pod.retries ? section("Retries", outlineRetries(pod.retries)) : []),
    ...section("Not judged", outlineGaps(pod.gaps)),
  ];
  const more = [hidden > 0 && count(hidden, "more fix", "more fixes"), "every node", "retries"];
  const hasMore = (pod.abridged ?? !inFull) && pod.groups.length > 0;
  return [
    ...lines,
    ...text(hasMore && `For ${list(more.filter((part) => part !== false))}: --pod ${key}`, "faint"),
  ];
}

function outlineMessages({ message, reported, disagreement }: PodDiagnosis): Line[] {
  if (message === reported)
    return section(
      "The scheduler's message, worked out afresh (the cluster's is the same)",
      item(message, "faint"),
    );
  return section("The scheduler's message", [
    ...item(message && `Worked out: ${message}`, "faint"),
    ...item(reported && `In the input: ${reported}`, "faint"),
    ...item(disagreement && `They disagree. ${disagreement}`, "notable"),
  ]);
}

export function outlineGroups(groups: NodeGroup[], most = BRIEFLY): Line[] {
  const rest = groups.slice(most.groups).reduce((sum, group) => sum + group.count, 0);
  const lines = groups.slice(0, most.groups).flatMap((group): Line[] => {
    const nodes = group.nodes.slice(0, most.nodes);
    const unshown = group.count - nodes.length;
    const details = nodes.flatMap(({ name, blockers }) =>
      withoutCordonTaint(blockers).map((blocker): Line => ({
        role: "detail",
        text: `${name}: ${account(blocker)}${blocker.beyondFirst ? ", beyond the first failure" : ""}`,
        tone: blocker.beyondFirst && "faint",
      })),
    );
    const names = details.length
      ? ""
      : ` (${nodes.map(({ name }) => name).join(", ")}${unshown ? ", …" : ""})`;
    return [
      { role: "item", text: `${count(group.count, "node")}: ${group.title}${names}` },
      ...details,
    ];
  });
  return rest
    ? [
        ...lines,
        { role: "item", text: `${count(rest, "more node")}, further from fitting`, tone: "faint" },
      ]
    : lines;
}

/** That taint only mirrors the cordon. */
export function withoutCordonTaint(blockers: Blocker[]): Blocker[] {
  if (blockers[0]?.plugin !== "NodeUnschedulable") return blockers;
  return blockers.filter(
    ({ operands }) => operands?.taint !== "node.kubernetes.io/unschedulable:NoSchedule",
  );
}

function account({ detail, reasons, field }: Rejection): string {
  return (detail ?? reasons.join(", ")) + (field ? ` (${field})` : "");
}

function outlineFix(fix: Fix, index: number): Line[] {
  const warnings = [
    fix.guard && `Defeats a guard: ${fix.guard}`,
    fix.waitsForFlush &&
      "The pod then fits, but nothing wakes it: expect up to five minutes, until the flush.",
  ];
  return [
    {
      role: "item",
      rank: index + 1,
      text: `${fix.summary} → runs on ${fix.node}`,
      tone: fix.guard ? "notable" : "good",
    },
    ...warnings.flatMap((text): Line[] =>
      text ? [{ role: "detail", text, tone: "notable" }] : [],
    ),
    ...fix.sideEffects.map((text): Line => ({ role: "detail", text })),
    ...fix.commands.map((text): Line => ({ role: "command", text })),
  ];
}

function outlineRetries({ wakes, ignores, unheard, flush }: Retries): Line[] {
  const events = [...new Set(wakes.map(({ event }) => event))];
  const conditions = wakes.flatMap(({ plugin, when }) =>
    when ? `${plugin} wakes it if ${when}.` : [],
  );
  return [
    ...item(events.length > 0 && `It can be woken when ${events.join("; ")}.`),
    ...[...new Set(conditions)].map((text): Line => ({ role: "detail", text, tone: "faint" })),
    ...item(ignores.length > 0 && `It is not woken when ${ignores.join("; ")}.`),
    ...item(
      unheard.length > 0 &&
        `The scheduler never got as far as ${list(unheard)}, so fixing only that may wake nobody.`,
      "notable",
    ),
    ...item(
      flush
        ? "Whatever happens, the flush retries it about every five minutes."
        : "The five-minute flush passes it over.",
    ),
  ];
}

export function outlineGaps(gaps: Gap[]): Line[] {
  return gaps.flatMap(({ message, command, decisive }): Line[] => [
    { role: "item", text: message, tone: decisive && "notable" },
    ...(command ? [{ role: "command" as const, text: command }] : []),
  ]);
}

export function outlineCluster({ notStarted, gaps, warnings }: Overview, inFull: boolean): Line[] {
  const shown = notStarted.pods.slice(0, inFull ? Infinity : 3);
  const rest = notStarted.count - shown.length;
  const lines = [
    ...section("On a node but not started, which is the kubelet's matter", [
      ...shown.map(({ pod, node, reason }): Line => ({
        role: "item",
        text: `${pod} on ${node}${reason ? `: ${reason}` : ""}`,
      })),
      ...(rest && shown.length
        ? [{ role: "item", text: `and ${rest} more`, tone: "faint" } as const]
        : []),
    ]),
    ...section("Not judged", outlineGaps(gaps)),
    ...section(
      "Warnings",
      warnings.map((text) => ({ role: "item", text, tone: "notable" })),
    ),
  ];
  return lines.length ? [{ role: "title", text: "The cluster" }, ...lines] : [];
}

export function section(heading: string, lines: Line[]): Line[] {
  return lines.length ? [{ role: "heading", text: heading }, ...lines] : [];
}

function item(text: string | undefined | false, tone?: Line["tone"]): Line[] {
  return text ? [{ role: "item", text, tone }] : [];
}

function text(content: string | false, tone?: Line["tone"]): Line[] {
  return content ? [{ role: "text", text: content, tone }] : [];
}
