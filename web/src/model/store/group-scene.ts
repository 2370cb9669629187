// A scene about a pod group: its members on their trial nodes, and what each node says to the next.
import { byName } from "../../base/by-name.ts";
import type { Evidence, NodeEvidence, Supposition } from "../../engine/evidence.ts";
import type { GroupCycle, GroupKey, MemberTrial } from "../../engine/pod-groups.ts";
import type { PlacementTrial, PodGroupView } from "../../engine/pod-groups.ts";
import type { PodView, View } from "../../engine/protocol.ts";
import type { PodKey } from "../../engine/trace.ts";
import { MOST_PLACEMENTS } from "./group-beats.ts";
import { ranked, type TrialMoment, victimsOf } from "./group-cycle.ts";
import type { Scene } from "./scene.ts";

export interface GroupScene {
  key: GroupKey;
  /** Absent if its pods name a PodGroup that does not exist. */
  podGroup?: PodGroupView;
  members: PodView[];
  /** The cycle that explains where they are, if one still does. */
  cycle?: GroupCycle;
  /** Absent once the cycle is decided. */
  moment?: TrialMoment;
  /** Those that are drawn, as far as they have been tried. */
  placements: PlacementTrial[];
  /** The one of those that is being tried, or won, or came nearest. */
  foremost?: PlacementTrial;
  /** Copies of members, on the nodes that they held in a trial that is undone. */
  ghosts: Ghost[];
  /** By node, the member whose answer it shows. */
  guests: Map<string, PodView>;
  /** Nodes of the topology domains that there is no room for. */
  undrawn: Set<string>;
  /** What the cycle ends with, so that the picture keeps its layers throughout. */
  ending?: Evidence;
}

export type Ghost = PodView & { isGhost: true };

export function ghostOf(member: PodView, node: string): Ghost {
  return { ...member, node, state: "Scheduling", isGhost: true };
}

/** What the plugins find for a member, with those before it on their trial nodes. */
export type Examine = (pod: PodKey, suppose: Supposition) => Promise<Evidence | null>;

/** Without a cycle, it only says who the members are. */
export function withGroup(scene: Scene, key: GroupKey): Scene & { group: GroupScene } {
  const { pods, podGroups } = scene.view;
  const group: GroupScene = {
    key,
    podGroup: podGroups?.find((one) => one.key === key),
    members: pods
      .filter(({ group, state }) => group === key && state !== "Finished" && state !== "Ignored")
      .sort((a, b) => byName(a.name, b.name)),
    placements: [],
    ghosts: [],
    guests: new Map(),
    undrawn: new Set(),
  };
  return { ...scene, group };
}

export async function withCycle(
  scene: Scene,
  cycle: GroupCycle,
  examine: Examine,
  moment?: TrialMoment,
): Promise<Scene> {
  const whole = ranked(cycle).slice(0, MOST_PLACEMENTS);
  const placements = moment ? triedBy(moment, cycle, whole) : whole;
  const foremost = placements.at(moment ? -1 : 0);
  const isHeld = moment ? !moment.isUndone : cycle.outcome === "scheduled";
  const view = withMembersOn(scene.view, isHeld ? foremost : undefined);
  const byKey = new Map(view.pods.map((pod) => [pod.key, pod]));
  const evicts = !moment && victimsOf(cycle).length > 0;

  const ghosts = placements
    .filter((one) => !evicts && !(isHeld && one === foremost))
    .flatMap(({ trials }) => trials)
    .flatMap(({ pod, node }) => {
      const real = byKey.get(pod);
      return real && node ? ghostOf(real, node) : [];
    });
  const turnIn = (one: PlacementTrial) =>
    moment && isHeld && one === foremost ? one.trials.length - 1 : tellingTurn(one);
  const answers = await answersIn(placements, turnIn, examine);
  const ending = merged(moment ? await answersIn(whole, tellingTurn, examine) : answers);
  const guests = new Map(
    (evicts ? [] : answers).flatMap(({ evidence, nodes }) => {
      const guest = byKey.get(evidence.pod);
      return guest ? nodes.map((node) => [node, guest] as const) : [];
    }),
  );

  const evidence = merged(moment ? answers.toReversed() : answers) ?? ending;
  const subject = evidence && byKey.get(evidence.pod);
  const { group } = withGroup({ ...scene, view }, cycle.group);
  const undrawn = nodesBeyond(whole, view, cycle.topologyKey);
  return {
    ...scene,
    view,
    focus: subject && {
      pod: asFiltersSawIt(subject),
      evidence,
    },
    group: { ...group, cycle, moment, placements, foremost, ghosts, guests, undrawn, ending },
  };
}

/** On no node, wherever it stands in the picture, and not yet held back until its victims go. */
function asFiltersSawIt(member: PodView): PodView {
  const state = member.state === "Gated" ? "Unschedulable" : member.state;
  return { ...member, state, node: undefined, nominatedNode: undefined, rejectedBy: undefined };
}

function triedBy({ placement, tried }: TrialMoment, cycle: GroupCycle, shown: PlacementTrial[]) {
  const latest = cycle.placements[placement];
  const earlier = cycle.placements.slice(0, placement).filter((one) => shown.includes(one));
  return [...earlier, { ...latest, trials: latest.trials.slice(0, tried) }];
}

function withMembersOn(view: View, placement?: PlacementTrial): View {
  const turns = new Map(placement?.trials.map(({ pod, node }, turn) => [pod, { node, turn }]));
  const turnOf = ({ key }: PodView) => turns.get(key)?.turn ?? -1;
  const pods = view.pods.map((pod) =>
    pod.state === "Scheduling" ? { ...pod, node: turns.get(pod.key)?.node } : pod,
  );
  // On a node they stand after the pods that were there, in the order of their coming.
  return { ...view, pods: pods.sort((a, b) => turnOf(a) - turnOf(b)) };
}

/** That of the first member that found no room, or else of the last. */
function tellingTurn({ trials }: PlacementTrial): number {
  const stuck = trials.findIndex(({ node, victims }) => !node || victims);
  return stuck >= 0 ? stuck : trials.length - 1;
}

interface Answers {
  evidence: Evidence;
  /** Those that the placement offered. */
  nodes: string[];
}

async function answersIn(
  placements: PlacementTrial[],
  turnIn: (placement: PlacementTrial) => number,
  examine: Examine,
): Promise<Answers[]> {
  const all: Answers[] = [];
  for (const placement of placements.filter(({ trials }) => trials.length > 0)) {
    const turn = turnIn(placement);
    const before = placement.trials.slice(0, turn);
    const suppose = before.flatMap(({ pod, node }) => (node ? { pod, node } : []));
    const evidence = await examine(placement.trials[turn].pod, suppose);
    if (!evidence) continue;
    const nodes = placement.nodes ?? Object.keys(evidence.nodes);
    all.push({ evidence: withOwnPlugins(evidence, placement.trials[turn]), nodes });
  }
  return all;
}

/** Evidence never runs a scenario's own plugins, so their word is taken from the trial. */
function withOwnPlugins(evidence: Evidence, { verdicts = [] }: MemberTrial): Evidence {
  const nodes = { ...evidence.nodes };
  for (const { node, rejection } of verdicts) {
    if (!rejection || evidence.plugins.includes(rejection.plugin)) continue;
    nodes[node] = { ...nodes[node], rejections: [rejection, ...(nodes[node]?.rejections ?? [])] };
  }
  return { ...evidence, nodes };
}

/** Placements share no node, so each can have its own member's answers. The rest is the first's. */
function merged(all: Answers[]): Evidence | undefined {
  const entries = all.flatMap(({ evidence, nodes }) =>
    nodes.map((node): [string, NodeEvidence] => [node, evidence.nodes[node] ?? {}]),
  );
  return all[0] && { ...all[0].evidence, nodes: Object.fromEntries(entries) };
}

function nodesBeyond(shown: PlacementTrial[], { nodes }: View, key?: string): Set<string> {
  const values = new Set(nodes.flatMap(({ labels }) => (key && labels[key]) ?? []));
  if (values.size <= MOST_PLACEMENTS || shown.length === 0) return new Set();
  const drawn = new Set(shown.flatMap((one) => one.nodes ?? []));
  return new Set(nodes.map(({ name }) => name).filter((name) => !drawn.has(name)));
}
