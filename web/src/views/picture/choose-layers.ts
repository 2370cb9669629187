// Which layers a picture has: those of the plugins that decided, unless an author has pinned some.
import * as rare from "#layers/rare";
import type { Device } from "../../engine/evidence.ts";
import { type Layer as LayerName, LAYERS } from "../../engine/scenario.ts";
import { type Focus, isSettled } from "../../model/store/focus.ts";
import type { GroupScene } from "../../model/store/group-scene.ts";
import { skippedTheSearch } from "../../model/store/plugin-turns.ts";
import { preFilterRejections, rejectionsOn, wasExamined } from "../../model/store/rejections.ts";
import type { Context, FocusedContext, Layer } from "./layer.ts";
import { budgetsLayer } from "./layers/budgets.ts";
import { featuresLayer } from "./layers/features.ts";
import { frameworkLayer } from "./layers/framework.ts";
import { podAffinityLayer } from "./layers/pod-affinity.ts";
import { preemptionLayer } from "./layers/preemption.ts";
import { resourcesLayer } from "./layers/resources.ts";
import { samplingLayer } from "./layers/sampling.ts";
import { scorersThatDiffer, scoresLayer } from "./layers/scores.ts";
import { labelsLayer, selectorsLayer } from "./layers/selectors.ts";
import { spreadLayer } from "./layers/spread.ts";
import { taintsLayer } from "./layers/taints.ts";

const LAYER_OF_PLUGIN: Record<string, LayerName | undefined> = {
  NodeResourcesFit: "resources",
  NodeResourcesBalancedAllocation: "resources",
  NodeAffinity: "selectors",
  NodeDeclaredFeatures: "features",
  TaintToleration: "taints",
  InterPodAffinity: "pod-affinity",
  PodTopologySpread: "spread",
  VolumeBinding: "volumes",
  VolumeZone: "volumes",
  VolumeRestrictions: "volumes",
  NodeVolumeLimits: "volumes",
  DynamicResources: "devices",
  NodePorts: "devices",
};

const WITH_A_POD: Partial<Record<LayerName, (context: FocusedContext) => Layer>> = {
  selectors: selectorsLayer,
  features: featuresLayer,
  "pod-affinity": podAffinityLayer,
  spread: spreadLayer,
  scores: scoresLayer,
  preemption: preemptionLayer,
  // The embed has the rare ones only later.
  volumes: (context) => rare.volumesLayer(context),
  devices: (context) => rare.devicesLayer(context),
  framework: frameworkLayer,
  sampling: samplingLayer,
};
const WITH_OR_WITHOUT: Partial<Record<LayerName, (context: Context) => Layer>> = {
  resources: resourcesLayer,
  selectors: labelsLayer,
  taints: taintsLayer,
  gangs: (context) => rare.gangsLayer(context),
  budgets: budgetsLayer,
  autoscaler: (context) => rare.autoscalerLayer(context),
};

/** These stand around the nodes, so pinning only them leaves the rest to the stage. */
const SURROUNDINGS: LayerName[] = ["queue", "framework", "gangs", "budgets", "autoscaler"];
/** A scorer gets its layer if its range is at least this share of the widest. */
const TELLING_SHARE = 0.3;

export function layerNames(context: Context, asked: readonly string[], hidesVerdicts: boolean) {
  const { focus, group } = context;
  // Without its layer, a group's trial would look like the cluster.
  const pinned = LAYERS.filter((name) => asked.includes(name) || (name === "gangs" && group));
  if (pinned.some((name) => !SURROUNDINGS.includes(name))) return pinned;
  const picked = !focus
    ? withoutPod(context)
    : hidesVerdicts
      ? forGuessing(context, focus)
      : group
        ? thatDecideGroup(context, focus, group)
        : thatDecide(context, focus);
  const all = [...pinned, ...picked, ...aboutOtherPods(context, picked)];
  return LAYERS.filter((name) => all.includes(name));
}

/** Whether some picture of a story can have this layer. */
export function mayHave(name: LayerName, pinned: readonly string[]): boolean {
  const surrounds = (one: string) => SURROUNDINGS.some((other) => other === one);
  return pinned.includes(name) || pinned.every(surrounds);
}

export function makeLayer(name: LayerName, context: Context): Layer {
  const { focus } = context;
  return (
    (focus && WITH_A_POD[name]?.({ ...context, focus })) ?? WITH_OR_WITHOUT[name]?.(context) ?? {}
  );
}

/** Long after its attempt, a pod is still worth showing for what ties it to its place. */
export function hasSomethingToShow(focus: Focus, pinned: readonly string[]): boolean {
  const needsPod = pinned.some((name) =>
    ["spread", "pod-affinity", "volumes", "devices"].includes(name),
  );
  return !isSettled(focus) || !!focus.pod.evictAt || needsPod || lasting(focus).length > 0;
}

function lasting({ evidence }: Focus): LayerName[] {
  return thatHold([
    ["pod-affinity", evidence.podTerms.some(({ ofOthers }) => !ofOthers)],
    ["spread", evidence.spread.some(({ byDefault }) => !byDefault)],
    ["volumes", evidence.claims.length],
  ]);
}

function thatHold(conditions: [LayerName, unknown][]): LayerName[] {
  return conditions.filter(([, holds]) => holds).map(([name]) => name);
}

function thatDecide(context: Context, focus: Focus): LayerName[] {
  const { pod, attempt, evidence, binding, setback } = focus;
  const { nodes } = context.view;
  if (pod.state === "Gated" && !focus.lastAttempt) return ["framework"];
  if (isSettled(focus)) return ["taints", ...lasting(focus)];
  // While the reader steps through the plugins, the picture keeps the layers that it will end with.
  const whole = focus.isPartial
    ? { ...focus, attempt: focus.lastAttempt, isPartial: false }
    : focus;
  const examined = nodes.filter(({ name }) => wasExamined(whole, name));
  const rejections = examined.map(({ name }) => rejectionsOn(whole, name));
  const plugins = [...preFilterRejections(whole), ...rejections.flat()].map(({ plugin }) => plugin);
  // A pod that would fit by now still waits for the reason that it last had.
  const rejectors = attempt || pod.node ? [] : (pod.rejectedBy ?? []);
  const filters = [...plugins, ...rejectors].flatMap((plugin) => LAYER_OF_PLUGIN[plugin] ?? []);
  const scorers = whole.attempt ? scorersThatDiffer(whole.attempt) : [];
  const telling = scorers.filter(([, by]) => by >= TELLING_SHARE * scorers[0][1]);
  const asked = askedFor(context, focus);
  // Where another idea tells the story, the scores need no more than their own bars.
  const supporting = telling
    .flatMap(([plugin]) => LAYER_OF_PLUGIN[plugin] ?? [])
    .filter(
      (name) =>
        name !== "resources" ||
        (filters.length === 0 && asked.every((other) => other === "resources")),
    );
  const picked = [...filters, ...supporting, ...(filters.length > 0 ? [] : asked)];

  const nothingFits = rejections.every((some) => some.length > 0);
  const chances = nodes.flatMap((node) => context.evidenceOn(node).preemption ?? []);
  const hasLowerPods = evidence.mayPreempt && chances.some(({ evictable }) => evictable.length > 0);
  const couldPreempt = chances.some(({ resolvable }) => resolvable);
  const isHeldUp = !!setback || binding?.stage === "waiting" || binding?.stage === "preBind";
  const isSampled =
    examined.length < nodes.length && whole.attempt?.chosen && !skippedTheSearch(attempt);
  const hasOwnPlugin = plugins.some((plugin) => !evidence.plugins.includes(plugin));
  const others: [LayerName, unknown][] = [
    ["resources", picked.length === 0 || skippedTheSearch(attempt)],
    ["volumes", evidence.claims.some(({ state }) => state === "waits")],
    [
      "devices",
      evidence.providedResources ??
        nodes.some((node) => context.evidenceOn(node).devices?.some(isAwaited)),
    ],
    ["scores", whole.attempt?.scores],
    [
      "preemption",
      focus.preemption?.node ?? (nothingFits && couldPreempt && (hasLowerPods || pod.priority)),
    ],
    ["framework", isHeldUp || focus.isPartial || hasOwnPlugin],
    ["sampling", isSampled],
  ];
  return [...picked, ...thatHold(others)];
}

/** Those of the member that it ends with. The group's own layer shows its preemption and its scores. */
function thatDecideGroup(context: Context, focus: Focus, group: GroupScene): LayerName[] {
  if (!group.ending) return focus.pod.gates ? ["framework"] : ["resources"];
  const picked = thatDecide(context, { ...focus, evidence: group.ending });
  const isScored = group.cycle?.placements.some(({ scores }) => scores);
  return [
    ...picked.filter((name) => name !== "preemption"),
    ...thatHold([["resources", isScored]]),
  ];
}

/** What the pod's own spec speaks of, even if it rules out no node. */
function askedFor({ view, evidenceOn }: Context, focus: Focus): LayerName[] {
  const { request, nodeTerms, deviceRequests, hostPorts } = focus.evidence;
  const asked = thatHold([
    ["resources", request.parts.some(({ role }) => role !== "container")],
    ["selectors", nodeTerms.length],
    ["features", focus.evidence.features],
    ["taints", view.nodes.some((node) => evidenceOn(node).toleratedBy?.some(Boolean))],
    ["devices", deviceRequests.length + hostPorts.length],
  ]);
  return [...asked, ...lasting(focus)];
}

/** All that could matter, so that the choice of layers gives no answer away. */
function forGuessing(context: Context, focus: Focus): LayerName[] {
  const { nodes, pods } = context.view;
  const present = thatHold([
    ["taints", nodes.some(({ taints }) => taints.length > 0)],
    ["preemption", [...pods, ...(context.newcomers ?? [])].some(({ priority }) => priority)],
  ]);
  return ["resources", ...askedFor(context, focus), ...present];
}

function withoutPod({ view, nodeGroups }: Context): LayerName[] {
  if (nodeGroups?.groups.length) return ["resources", "taints"];
  // A story of budgets or readiness is not about room.
  return view.budgets.some(({ pods }) => pods.length) ||
    view.pods.some(({ evictedFor, notReady }) => evictedFor ?? notReady)
    ? ["taints"]
    : ["resources", "selectors", "taints"];
}

/** What is happening to pods other than the one in focus. */
function aboutOtherPods(context: Context, picked: LayerName[]): LayerName[] {
  const { view, story, focus, refusals, nodeGroups } = context;
  const isDraining = view.nodes.some(({ unschedulable }) => unschedulable) || refusals.length > 0;
  const budgetsMatter =
    view.budgets.length > 0 &&
    (!focus || isSettled(focus) || isDraining || picked.includes("preemption"));
  // A dump's pods may be unready for reasons that have no part in the question.
  const losesPods = story.hasRun && view.pods.some(({ notReady }) => notReady);
  return thatHold([
    ["budgets", budgetsMatter || losesPods || view.pods.some(({ revision }) => revision)],
    ["taints", view.pods.some(({ evictAt }) => evictAt)],
    ["gangs", view.podGroups],
    ["autoscaler", nodeGroups],
  ]);
}

/** The pod gets it, and the driver must report on it first. */
function isAwaited({ picked, conditions }: Device): boolean {
  return !!picked && !!conditions;
}
