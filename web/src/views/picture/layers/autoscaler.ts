// Node groups below their nodes: why each grows or does not, and on each node why it cannot go.
import { reasonsIn } from "../../../base/reason.ts";
import type { NodeGroupState, NodeStanding } from "../../../engine/node-groups.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { ZONE_LABEL } from "../../../model/actions/node-traits.ts";
import { timeLeft } from "../../../model/narration/phrases.ts";
import type { Context, Layer } from "../layer.ts";
import { shortKey, shortPodName } from "../names.ts";
import { columnsFor, grid, widthOfEach } from "../panels.ts";
import * as kit from "../pieces.ts";
import { label, marked, paragraph, pill, QUIET, SMALL } from "../text.ts";
import english from "./autoscaler.txt";
import { ANSWER, groupBox, inPicture, isAtMin } from "./node-group-box.ts";

const reason = reasonsIn(english);

const OWN_TAINTS = ["DeletionCandidateOfClusterAutoscaler", "ToBeDeletedByClusterAutoscaler"];
const MOST_GROUPS = 6;
const LEAST_BOX = 250;
const MOST_LINES = 8;

export function autoscalerLayer(context: Context): Layer {
  const { nodeGroups: all, focus, clock, showsVerdicts } = context;
  if (!all) return {};
  const { halted, lostZones, outlook, scaleUp, threshold } = all;
  const groups = new Map(all.groups.map((group) => [group.name, group]));
  const standings = new Map(all.nodes.map((node) => [node.name, node]));
  const hasSeveralKinds = groups.size > 1 || standings.size < context.view.nodes.length;

  /** Those that are under way always show. The others only where the picture is about them. */
  const isTold = ({ state, nodeGroup, unneededSince }: NodeStanding) => {
    const group = groups.get(nodeGroup);
    if (!group || state === "booting" || group.upgrade) return false;
    if (state === "leaving") return true;
    return !halted && (unneededSince !== undefined || (all.tellsWhyNodesStay && !isAtMin(group)));
  };
  const blockers = new Set(
    all.nodes.filter((node) => node.state === "blocked" && isTold(node)).map(({ pod }) => pod),
  );

  function fate(standing: NodeStanding, width: number): kit.Piece {
    const { state, ready, removeAt, utilization: percent } = standing;
    const why = inPicture(standing.why, context);
    const warn = { ...ANSWER, colour: "warn" } as const;
    if (all?.removal?.nodes?.includes(standing.name))
      return marked("arrow", reason("Scaling.GoesNow", { why }), width, warn, MOST_LINES);
    if (state === "leaving") return marked("arrow", reason("Scaling.Leaving"), width, warn);
    if (state === "unneeded") {
      const text =
        removeAt === undefined
          ? reason("Scaling.Unneeded", { why })
          : reason("Scaling.Goes", { time: timeLeft(removeAt, clock), why });
      return marked("timer", text, width, { ...warn, size: SMALL }, MOST_LINES);
    }
    if (state === "busy") {
      const resource = shortKey(standing.resource);
      const busy = reason("Scaling.Busy", { percent, resource, threshold });
      return paragraph(ready ? busy : reason("Scaling.Down"), width, QUIET);
    }
    const type = { size: SMALL, bold: state === "blocked" };
    return marked("lock", reason("Scaling.Stays", { why }), width, type, MOST_LINES);
  }

  function holdings({ name }: NodeView, { width }: { width: number }): kit.Maybe[] {
    const standing = standings.get(name);
    if (!standing) return [];
    const isReplaced = groups.get(standing.nodeGroup)?.upgrade?.replacing.includes(name);
    const line = isReplaced
      ? marked("redo", reason("Scaling.Replaced"), width, { ...ANSWER, colour: "warn" })
      : isTold(standing) && fate(standing, width);
    return [line && kit.sized(line, width)];
  }

  /** What the boxes add up to. A scale-up needs words only if it had a choice. */
  function headline(width: number): kit.Maybe {
    const say = (icon: "check" | "cross" | "timer", text: Parameters<typeof marked>[1]) => {
      const colour = icon === "cross" ? "bad" : "ink";
      return marked(icon, text, width, { ...ANSWER, colour }, MOST_LINES);
    };
    if (halted && groups.size > 0) return say("cross", reason("Scaling.Halted", { why: halted }));
    if (!focus || !outlook || !showsVerdicts) return false;
    const { state, verdicts } = outlook;
    const [pod, why] = [shortPodName(focus.pod), inPicture(outlook.why, context)];
    if (scaleUp) {
      const hadChoice = verdicts.filter(({ outcome }) => outcome === "fits").length > 1;
      return hadChoice && paragraph(inPicture(scaleUp.message, context), width, {}, MOST_LINES);
    }
    if (state === "awaitsNode") return say("timer", reason("Scaling.Awaits", { pod, why }));
    if (state === "willScaleUp") return say("check", reason("Scaling.WillAdd", { pod }));
    return verdicts.length > 0
      ? say("cross", reason("Scaling.NoNode", { pod }))
      : say("cross", reason("Scaling.NoNodeSince", { pod, why }));
  }

  const below = (width: number) => {
    const shown = mostTelling(all.groups, (name) => {
      const verdict = outlook?.verdicts.find(({ nodeGroup }) => nodeGroup === name);
      return !!verdict && !verdict.rejection;
    });
    const columns = columnsFor(shown.length, width, LEAST_BOX);
    const boxes = shown.map((group) => groupBox(context, all, group, widthOfEach(columns, width)));
    const count = groups.size - shown.length;
    const more = count > 0 && label(reason("GroupBox.MoreGroups", { count }), QUIET, width);
    return kit.column([groups.size > 0 && headline(width), grid(boxes, columns), more]);
  };

  return {
    below,
    holdings,
    topologyKeys: all.losesAZone ? [ZONE_LABEL] : [],
    emptyDomains: (key) => (key === ZONE_LABEL ? lostZones : []),
    domainNotes: (key, zone, width) => [
      key === ZONE_LABEL &&
        lostZones.some((lost) => lost === zone) &&
        marked("ban", reason("Scaling.ZoneLost"), width, { ...ANSWER, colour: "bad" }),
    ],
    traits: ({ name }, width) => {
      const group = standings.get(name)?.nodeGroup;
      const isInName = name.startsWith(`${group}-`);
      return [hasSeveralKinds && !isInName && group && pill(undefined, group, width, "muted")];
    },
    standsFor: ({ key }) => !focus && OWN_TAINTS.includes(key),
    markOf: ({ key }) =>
      blockers.has(key)
        ? { icon: "lock", note: reason("Scaling.KeepsNode"), isBystander: false }
        : undefined,
    likeness: ({ name }) => {
      const standing = standings.get(name);
      const isReplaced = groups.get(standing?.nodeGroup ?? "")?.upgrade?.replacing.includes(name);
      return [standing?.nodeGroup, isReplaced, standing && isTold(standing) && standing.whyCode];
    },
  };
}

/** Of many groups: those in which something is under way, and then those that could take the pod. */
function mostTelling(groups: NodeGroupState[], suits: (name: string) => boolean) {
  const weight = ({ name, booting, upgrade }: NodeGroupState) =>
    upgrade || booting.length > 0 ? 2 : Number(suits(name));
  const kept = new Set(groups.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_GROUPS));
  return groups.filter((group) => kept.has(group));
}
