// A diagnosis as lines of plain text, for the terminal and for Markdown to dress.
import { type Catalogue, firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type {
  Blocker,
  Diagnosis,
  Gap,
  LongFix,
  NodeGroup,
  Overview,
  PodDiagnosis,
  Retries,
} from "../../engine/diagnosis.ts";
import type { PodKey, Rejection } from "../../engine/trace.ts";
import { whyRejected } from "../narration/obstacles.ts";
import { judgedSentence } from "../store/release-words.ts";
import { HEADINGS, messagesHeadline, outlineMessage } from "./messages.ts";
import {
  findingsTally,
  outlineFindings,
  outlineNotes,
  outlinePools,
  poolsHeading,
  SURROUNDINGS,
} from "./surroundings.ts";
import { outlinePlaced } from "./placed.ts";
import { TRIAGE } from "./triage.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface Line<Text = Reason | string> {
  /** A `detail` or a `command` belongs to the `item` before it. A `figure` keeps its blanks. */
  role: "title" | "heading" | "text" | "item" | "detail" | "command" | "figure";
  text: Text;
  tone?: "good" | "bad" | "notable" | "faint";
  /** An item's place in a ranking. */
  rank?: number;
}

export function worded(lines: Line[], catalogue?: Catalogue): Line<string>[] {
  return lines.map((line) => ({ ...line, text: sentence(line.text, catalogue) }));
}

/** How much is told when there are several pods, and more was not asked for. */
const BRIEFLY = { groups: 4, nodes: 2, fixes: 2 };
const IN_FULL = { groups: Infinity, nodes: Infinity, fixes: Infinity };

export function outlineDiagnosis(diagnosis: Diagnosis, inFull: boolean): Line[] {
  const { messages = [], placed, basis, gaps } = diagnosis;
  if (basis === "messages") {
    return [
      { role: "text", text: messagesHeadline(messages) },
      ...messages.flatMap(outlineMessage),
      { role: "title", text: HEADINGS.rest },
      ...outlineGaps(gaps),
    ];
  }
  if (placed) {
    return [
      ...Object.entries(placed).flatMap(([pod, found]) => outlinePlaced(pod, found)),
      ...outlineCluster(diagnosis, inFull),
    ];
  }
  const pods = Object.entries(diagnosis.pods);
  const told = Object.keys(TRIAGE).flatMap((status) =>
    alike(pods.filter(([, pod]) => pod.status === status)),
  );
  return [
    { role: "text", text: headline(diagnosis) },
    ...told.flatMap(({ keys, pod }) => outlinePod(keys, pod, inFull)),
    ...messages.flatMap(outlineMessage),
    ...outlineFindings(diagnosis, inFull),
    ...outlineCluster(diagnosis, inFull),
  ];
}

/** Replicas, and members of a group, that wait for the same reason are told once. */
function alike(pods: [PodKey, PodDiagnosis][]): { keys: PodKey[]; pod: PodDiagnosis }[] {
  const sets = new Map<string, { keys: PodKey[]; pod: PodDiagnosis }>();
  for (const [key, pod] of pods) {
    const { owner, podGroup, summary, message, disagreement } = pod;
    const family = owner ? [key.split("/")[0], owner] : key;
    // A group's members get different messages, for one reason.
    const likeness = JSON.stringify(
      podGroup
        ? [podGroup.key, summary]
        : [family, summary, message, disagreement, fixesToTell(pod)[0]?.summary],
    );
    const set = sets.get(likeness) ?? { keys: [], pod };
    sets.set(likeness, set);
    set.keys.push(key);
  }
  return [...sets.values()];
}

function headline(diagnosis: Diagnosis): Reason {
  return reason("Outline.Headline", {
    parts: [sizeAndRelease(diagnosis), tally(diagnosis), ...findingsTally(diagnosis)],
  });
}

function sizeAndRelease({ nodeCount, podCount, release }: Overview): Reason {
  const size = reason("Outline.Size", {
    nodes: reason("Count.Nodes", { count: nodeCount }),
    pods: reason("Count.Pods", { count: podCount }),
  });
  return judgedSentence(size, release);
}

function tally({ pods, podCount }: Diagnosis): Reason {
  const counts = Object.entries(TRIAGE).flatMap(([status, { label }]) => {
    const count = Object.values(pods).filter((pod) => pod.status === status).length;
    return count ? reason("Outline.Count", { count, label }) : [];
  });
  if (counts.length > 0) return reason("Outline.Diagnosed", { counts });
  return podCount ? reason("Outline.NoPodWaits") : reason("Outline.NoPods");
}

function podTitle(pod: PodKey, { status: triage, owner }: PodDiagnosis): Line {
  const { label: status, tone } = TRIAGE[triage];
  if (!owner) return { role: "title", text: reason("Outline.Pod", { pod, status }), tone };
  const code = owner.inferred ? "Outline.OwnedPodInferred" : "Outline.OwnedPod";
  return {
    role: "title",
    text: reason(code, { pod, kind: owner.kind, name: owner.name, status }),
    tone,
  };
}

/** Those with a guard come last. */
export function fixesToTell({ fixes, lastResorts, longFixes = [] }: PodDiagnosis): LongFix[] {
  return [...fixes, ...lastResorts, ...longFixes].sort((a, b) => +!!a.guard - +!!b.guard);
}

function outlinePod([key, ...others]: PodKey[], pod: PodDiagnosis, inFull: boolean): Line[] {
  const most = inFull ? IN_FULL : BRIEFLY;

  const fixes = fixesToTell(pod);
  const hidden = Math.max(0, fixes.length - most.fixes);
  const lines: Line[] = [
    podTitle(key, pod),
    { role: "text", text: pod.summary },
    ...text(others.length > 0 && reason("Outline.SameFor", { pods: firstFew(others) }), "faint"),
    ...outlineMessages(pod),
    ...section(reason("Outline.Blockers"), [
      ...pod.podBlockers.flatMap((blocker): Line[] => [
        { role: "item", text: reason("Outline.EveryNode", { reasons: blocker.reasons }) },
        { role: "detail", text: account(blocker) },
      ]),
      ...outlineGroups(pod.groups, most, pod.moreGroups?.nodes),
      ...pod.fragmentation.map(({ resource, requested, totalFree, largestFree, nodes }): Line => ({
        role: "item",
        text: reason("Outline.Fragmentation", {
          resource,
          requested,
          totalFree,
          largestFree,
          count: nodes,
        }),
        tone: "notable",
      })),
    ]),
    ...section(SURROUNDINGS.notes, outlineNotes(pod.notes)),
    ...section(
      fixes[0]?.guard ? reason("Outline.LastResorts") : reason("Outline.Fixes"),
      fixes.slice(0, most.fixes).flatMap(outlineFix),
    ),
    ...text(
      pod.status === "unschedulable" && fixes.length === 0 && reason("Outline.NoFix"),
      "notable",
    ),
    ...(inFull && pod.retries
      ? section(reason("Outline.Retries"), outlineRetries(pod.retries))
      : []),
    ...section(reason("Outline.NotJudged"), outlineGaps(pod.gaps)),
  ];
  const more =
    hidden > 0
      ? reason("Outline.AskForMoreFixes", { count: hidden, pod: key })
      : reason("Outline.AskForMore", { pod: key });
  const hasMore = (pod.abridged ?? !inFull) && pod.groups.length > 0;
  return [...lines, ...text(hasMore && more, "faint")];
}

function outlineMessages({ message, reported, disagreement }: PodDiagnosis): Line[] {
  if (message === reported) return section(reason("Outline.MessageAgrees"), item(message, "faint"));
  return section(reason("Outline.Message"), [
    ...item(message && reason("Outline.WorkedOut", { message }), "faint"),
    ...item(reported && reason("Outline.Reported", { message: reported }), "faint"),
    ...item(disagreement && reason("Outline.Disagreement", { why: disagreement }), "notable"),
  ]);
}

export function outlineGroups(groups: NodeGroup[], most = BRIEFLY, unlisted = 0): Line[] {
  const rest = groups.slice(most.groups).reduce((sum, group) => sum + group.count, unlisted);
  return [
    ...groups.slice(0, most.groups).flatMap((group) => outlineGroup(group, most.nodes)),
    ...item(rest > 0 && reason("Outline.MoreNodes", { count: rest }), "faint"),
  ];
}

function outlineGroup(group: NodeGroup, mostNodes: number): Line[] {
  const shown = group.nodes.slice(0, mostNodes);
  const details = shown.flatMap(({ name: node, blockers }) =>
    withoutCordonTaint(blockers).map((blocker): Line => {
      const why = account(blocker);
      return blocker.beyondFirst
        ? { role: "detail", text: reason("Outline.LaterBlocker", { node, why }), tone: "faint" }
        : { role: "detail", text: reason("Outline.Blocker", { node, why }) };
    }),
  );
  const [nodes, title] = [reason("Count.Nodes", { count: group.count }), group.title];
  if (details.length > 0) return [...item(reason("Outline.Group", { nodes, title })), ...details];
  const names = [...shown.map(({ name }) => name), ...(group.count > shown.length ? ["…"] : [])];
  return item(reason("Outline.GroupOf", { nodes, title, names }));
}

export function isCordoned(blockers: Blocker[]): boolean {
  return blockers[0]?.plugin === "NodeUnschedulable";
}

/** That taint only mirrors the cordon. */
export function withoutCordonTaint(blockers: Blocker[]): Blocker[] {
  if (!isCordoned(blockers)) return blockers;
  return blockers.filter(
    ({ operands }) => operands?.taint !== "node.kubernetes.io/unschedulable:NoSchedule",
  );
}

function account(rejection: Rejection): string {
  return whyRejected(rejection) + (rejection.field ? ` (${rejection.field})` : "");
}

function outlineFix(fix: LongFix, index: number): Line[] {
  const warnings = [
    fix.guard && reason("Outline.Guard", { guard: fix.guard }),
    fix.waitsForFlush && reason("Outline.WaitsForFlush"),
  ];
  return [
    {
      role: "item",
      rank: index + 1,
      text: reason("Outline.Fix", { summary: fix.summary, node: fix.node }),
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

  return [
    ...item(events.length > 0 && reason("Outline.WokenWhen", { events })),
    ...wakeConditions(wakes).map((text): Line => ({ role: "detail", text, tone: "faint" })),
    ...item(ignores.length > 0 && reason("Outline.NotWokenWhen", { events: ignores })),
    ...item(
      unheard.length > 0 && reason("Outline.Unheard", { plugins: firstFew(unheard) }),
      "notable",
    ),
    ...item(flush ? reason("Outline.FlushRetries") : reason("Outline.FlushPassesOver")),
  ];
}

/** A plugin may give one condition for several events. */
export function wakeConditions(wakes: Retries["wakes"]): Reason[] {
  const distinct = new Map(wakes.map((wake) => [`${wake.plugin} ${wake.when}`, wake]));
  return [...distinct.values()].flatMap(({ plugin, when }) =>
    when ? reason("Outline.WakesIf", { plugin, when }) : [],
  );
}

export function outlineGaps(gaps: Gap[]): Line[] {
  return gaps.flatMap(({ message, command, decisive }): Line[] => [
    { role: "item", text: message, tone: decisive && "notable" },
    ...(command ? [{ role: "command" as const, text: command }] : []),
  ]);
}

export function outlineCluster(overview: Overview, inFull: boolean): Line[] {
  const { notStarted, gaps, warnings } = overview;
  const shown = notStarted.pods.slice(0, inFull ? Infinity : 3);
  const rest = notStarted.count - shown.length;
  const lines = [
    ...section(poolsHeading(overview), outlinePools(overview)),
    ...section(SURROUNDINGS.notes, outlineNotes(overview.notes)),
    ...section(reason("Outline.NotStarted"), [
      ...shown.flatMap(({ pod, node, reason: why }) =>
        item(
          why
            ? reason("Outline.PodOnNodeBecause", { pod, node, why })
            : reason("Outline.PodOnNode", { pod, node }),
        ),
      ),
      ...item(rest > 0 && shown.length > 0 && reason("Outline.MorePods", { count: rest }), "faint"),
    ]),
    ...section(reason("Outline.NotJudged"), outlineGaps(gaps)),
    ...section(
      reason("Outline.Warnings"),
      warnings.map((text) => ({ role: "item", text, tone: "notable" })),
    ),
  ];
  return lines.length ? [{ role: "title", text: reason("Outline.Cluster") }, ...lines] : [];
}

export function section(heading: Reason, lines: Line[]): Line[] {
  return lines.length ? [{ role: "heading", text: heading }, ...lines] : [];
}

function item(text: Line["text"] | undefined | false, tone?: Line["tone"]): Line[] {
  return text ? [{ role: "item", text, tone }] : [];
}

function text(content: Reason | false, tone?: Line["tone"]): Line[] {
  return content ? [{ role: "text", text: content, tone }] : [];
}
