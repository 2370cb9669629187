// A pod group: its members on their trial nodes, how each placement did, and whom it evicts.
import { groupBy } from "../../../base/group-by.ts";
import { firstFew, type Operand, reasonsIn } from "../../../base/reason.ts";
import type { GroupCycle, PodGroupView } from "../../../engine/pod-groups.ts";
import type { NodeView, PodView } from "../../../engine/protocol.ts";
import { podName } from "../../../model/narration/phrases.ts";
import { fitOf, ranked, scoreOf, victimsOf } from "../../../model/store/group-cycle.ts";
import { ghostOf, type GroupScene } from "../../../model/store/group-scene.ts";
import type { Context, Layer, PodMark, VerdictLine } from "../layer.ts";
import { keyInWords, labelOf, shortPodName } from "../names.ts";
import * as kit from "../pieces.ts";
import { hueOf } from "../pods.ts";
import { paragraph, QUIET, strong } from "../text.ts";
import { nameOf, roster, said, turnsOf } from "./gang-roster.ts";
import { triesToPreempt } from "./gang-words.ts";
import english from "./gangs.txt";

const reason = reasonsIn(english);

const MOST_BANDS = 3;
const SCORES: Record<string, string | undefined> = {
  NodeResourcesFit: "Gang.ScoreFullness",
  PodGroupPodsCount: "Gang.ScorePods",
};

const namesOf = (pods: PodView[]) => firstFew(pods.map(shortPodName), 2);

export function gangsLayer(context: Context): Layer {
  const { group } = context;
  if (!group) return bystandersLayer(context);
  const key = group.cycle?.topologyKey ?? group.podGroup?.topologyKey;
  return {
    heading: (width, holdsWaiting) => roster(context, group, holdsWaiting, width),
    topologyKeys: key ? [key] : [],
    markOf: (pod) => (pod.group === group.key && pod.node ? { isBystander: false } : undefined),
    ...(group.cycle && cycleLayer(context, group, group.cycle)),
  };
}

function cycleLayer(context: Context, group: GroupScene, cycle: GroupCycle): Layer {
  const { podsOn, podsByKey, evidenceOn, view } = context;
  const { moment, foremost, ghosts, guests, placements } = group;
  const turns = turnsOf(group);
  const victims = new Set(moment ? [] : victimsOf(cycle));
  const showsPriorities = triesToPreempt(cycle);
  const byNode = groupBy([...turns.values()], ({ node }) => node);
  const arriving = ({ name }: NodeView) =>
    byNode.get(name)?.flatMap(({ pod }) => podsByKey.get(pod) ?? []) ?? [];
  const latest = moment && !moment.isUndone ? foremost?.trials.at(-1) : undefined;
  const isScheduled = !moment && cycle.outcome === "scheduled";
  const placementOf = (value?: string) => placements.find((one) => one.value === value);
  const hasBars = () => context.layers.some((layer) => layer.bars);

  function markOf(pod: PodView): PodMark | undefined {
    if (pod.group !== group.key) {
      if (!showsPriorities || !pod.node) return undefined;
      const unit = view.podGroups?.find((one) => one.key === pod.group && one.evictedWhole);
      const note = reason("Preemption.Priority", { priority: (unit ?? pod).priority });
      return victims.has(pod.key)
        ? { note, icon: "cross", isHollow: true, colour: "bad" }
        : { note };
    }
    if ("isGhost" in pod) return { isHollow: true };
    if (pod.node) return { isHollow: !!moment && turns.has(pod.key), isBystander: false };
    const turn = turns.get(pod.key);
    if (turn?.node) return { icon: "check", isHollow: true };
    if (turn) return { icon: "cross", isHollow: true, colour: "bad" };
    return moment || !foremost ? undefined : { note: reason("Gang.NotTried"), isHollow: true };
  }

  function evictionsOn(node: NodeView): VerdictLine[] {
    const [going, coming] = [podsOn(node).filter(({ key }) => victims.has(key)), arriving(node)];
    const whole = going.find((pod) => pod.group)?.group;
    if (going.length > 0 && coming.length === 0 && whole) {
      const operands = { victims: namesOf(going), group: podName(whole) };
      return [{ text: reason("Gang.GoesWithGroup", operands), colour: "warn", icon: "warning" }];
    }
    const evicts = reason("Gang.Evicts", { victims: namesOf(going) });
    const takes = reason(going.length ? "Gang.ThenTakes" : "Gang.Takes", { pods: namesOf(coming) });
    return [
      ...(going.length ? [{ text: evicts, colour: "accent", icon: "arrow" } as const] : []),
      ...(coming.length ? [{ text: takes, colour: "muted" } as const] : []),
    ];
  }

  /** The member that the node turned away, where that is part of the story. */
  function guestOn(node: NodeView): PodView | undefined {
    const guest = guests.get(node.name);
    const trials = placementOf(cycle.topologyKey && labelOf(node, cycle.topologyKey))?.trials ?? [];
    if (!evidenceOn(node).rejections) return undefined;
    if (latest && trials === foremost?.trials) return latest.node === node.name ? undefined : guest;
    const isStuck = trials.some(({ pod, node }) => pod === guest?.key && !node);
    const isUsed = trials.some((turn) => turn.node === node.name);
    return isStuck || !isUsed ? guest : undefined;
  }

  function verdict(node: NodeView): VerdictLine[] | undefined {
    if (victims.size > 0) return evictionsOn(node);
    if (guestOn(node)) return undefined;
    const coming = arriving(node);
    const text =
      latest?.node === node.name
        ? reason("Gang.TakesOnTrial", { pod: namesOf(coming.slice(-1)) })
        : isScheduled &&
          !cycle.topologyKey &&
          coming.length > 0 &&
          reason("Gang.Takes", { pods: namesOf(coming) });
    return text ? [{ text, colour: "accent", icon: "check" }] : [];
  }

  function domainLines(topologyKey: string, value: string | undefined): VerdictLine[] {
    const quietly = (text: Operand): VerdictLine => ({ text, colour: "muted" });
    if (value === undefined)
      return [quietly(reason("Gang.NotADomain", { key: keyInWords(topologyKey) }))];
    if (!cycle.placements.some((one) => one.value === value))
      return cycle.alreadyPlaced > 0 ? [quietly(reason("Gang.OtherDomain"))] : [];
    const placement = placementOf(value);
    if (!placement?.trials.length) return [];
    const count = fitOf(cycle, placement.trials);
    const [total, minCount = total] = [cycle.alreadyPlaced + cycle.members.length, cycle.minCount];
    if (latest && placement === foremost)
      return [{ text: reason("Gang.SoFar", { count, total }), colour: "accent" }];
    if (count === 0) return [{ text: reason("Gang.NoneFits"), colour: "bad", icon: "cross" }];
    if (!placement.fits) {
      const text = reason("Gang.DomainTooSmall", {
        count,
        minCount: count < minCount ? minCount : total,
      });
      return [{ text, colour: "bad", icon: "cross" }];
    }
    const wins = isScheduled && placement === foremost;
    const next = ranked(cycle).at(1);
    const isTied = next?.fits && scoreOf(next) === scoreOf(placement);
    const code = wins ? (isTied ? "Gang.DomainTies" : "Gang.DomainWins") : "Gang.DomainHolds";
    const parts = Object.entries(moment ? {} : (placement.scores ?? {})).map(([plugin, points]) =>
      reason(SCORES[plugin] ?? "Gang.ScoreOfPlugin", { points, plugin }),
    );
    const sum = (before: Operand, next: Operand) => reason("Gang.Plus", { before, next });
    const score = parts.length > 0 && {
      total: strong(scoreOf(placement)),
      parts: parts.reduce(sum),
    };
    return [
      { text: reason(code, { count, total }), colour: wins ? "accent" : "good", icon: "check" },
      ...(score ? [quietly(reason("Gang.Score", score))] : []),
    ];
  }

  function legend(width: number): kit.Piece {
    const more = moment ? 0 : cycle.placements.length - placements.length;
    const key = keyInWords(cycle.topologyKey ?? "");
    const own = ghosts.length > 0 && hueOf(context, ghosts[0]);
    const sample =
      own && kit.rect(18, 12, { fill: own, tint: 0.12, stroke: own, dashed: true, radius: 2 });
    return kit.column(
      [
        more > 0 && paragraph(reason("Gang.MoreDomains", { count: more, key }), width, QUIET),
        sample && kit.row([sample, paragraph(reason("Gang.GhostLegend"), width - 24, QUIET)]),
        isScheduled && foremost?.scores && paragraph(reason("Gang.ScoreLegend"), width, QUIET),
      ],
      2,
    );
  }

  return {
    markOf,
    marksEveryPod: showsPriorities,
    guestOn,
    verdict,
    isChosen: (node) =>
      latest
        ? latest.node === node.name
        : (isScheduled || victims.size > 0) && byNode.has(node.name),
    afterwards: (node) =>
      victims.size > 0 && byNode.has(node.name)
        ? { without: [...victims], with: arriving(node).map((pod) => ghostOf(pod, node.name)) }
        : undefined,
    // A bar shows a ghost well enough, even without its name.
    holdings: (node, { named }) => {
      for (const pod of podsOn(node)) if ("isGhost" in pod && hasBars()) named.add(pod.key);
      return [];
    },
    domainNotes: (key, value, width) =>
      key === cycle.topologyKey
        ? [
            kit.column(
              domainLines(key, value).map((line) => said(line, width)),
              1,
            ),
          ]
        : [],
    below: (width) => kit.column([legend(width), bands(context, victims, width)]),
    likeness: (node) => [
      podsOn(node).filter((pod) => pod.group === group.key).length,
      podsOn(node).some(({ key }) => victims.has(key)),
      !!guestOn(node),
    ],
  };
}

/** In a picture about some other pod, groups are only named, and go whole if it evicts them. */
function bystandersLayer(context: Context): Layer {
  const { node, candidates } = context.focus?.preemption ?? {};
  const victims = new Set(candidates?.find((one) => one.node === node)?.victims);
  return {
    markOf: ({ key }) =>
      victims.has(key) ? { icon: "cross", isHollow: true, colour: "bad" } : undefined,
    below: (width) => bands(context, victims, width, true),
  };
}

/** A line for each other group that has victims or, with `showsAll`, any pod. */
function bands(context: Context, victims: Set<string>, width: number, showsAll = false) {
  const { view, group } = context;
  const byGroup = groupBy(view.pods, (pod) => pod.group);
  const isHit = ({ key }: PodGroupView) => !!byGroup.get(key)?.some((pod) => victims.has(pod.key));
  const others = (view.podGroups ?? [])
    .filter((one) => one.key !== group?.key && byGroup.has(one.key) && (showsAll || isHit(one)))
    .sort((a, b) => Number(isHit(b)) - Number(isHit(a)));
  const lines = others.slice(0, MOST_BANDS).map((one) => {
    const { key, name, placed, members, minCount, evictedWhole } = one;
    const facts = [
      reason("Gang.Placed", { count: placed, total: members }),
      minCount && reason("Gang.MinCount", { count: minCount }),
      evictedWhole && reason("Gang.EvictedWhole"),
    ].flatMap((fact) => fact || []);
    const fill = hueOf(context, (byGroup.get(key) as PodView[])[0]);
    const words = paragraph(
      reason("Gang.Band", { name: nameOf(key, one), facts }),
      width - 17,
      QUIET,
    );
    return kit.about(kit.row([kit.rect(11, 11, { fill, radius: 2 }), words]), {
      names: [key, name],
    });
  });
  return kit.column(lines, 2);
}
