// One drawing for every surface. It needs no DOM: the page and the still file show its result.
import { groupBy } from "../../base/group-by.ts";
import type { NodeView } from "../../engine/protocol.ts";
import { isSettled, isWaiting } from "../../model/store/focus.ts";
import type { Scene } from "../../model/store/scene.ts";
import type { Story } from "../../model/store/story.ts";
import { hasSomethingToShow, layerNames, makeLayer, mayHave } from "./choose-layers.ts";
import { cluster, keysWithBoxes } from "./cluster.ts";
import { heading, strip } from "./heading.ts";
import type { Context } from "./layer.ts";
import { queue } from "./layers/queue.ts";
import { column, overlay, type Piece, row, sized } from "./pieces.ts";
import { paragraph, QUIET, reason } from "./text.ts";
import { wires } from "./wake-up.ts";

export interface Options {
  /** From 280. */
  width: number;
  /** Simulated milliseconds, for the countdowns. */
  clock?: number;
  /** In place of those that the scenario pins. */
  layers?: readonly string[];
  /** The whole queue, or only a strip of waiting pods. By default the story decides. */
  queue?: boolean;
  /** For a question that the reader has yet to answer. */
  hidesVerdicts?: boolean;
  isEditable?: boolean;
  unfolded?: ReadonlySet<string>;
  /** Draws only the nodes and pods that have this in their names, and those pods' nodes. */
  search?: string;
}

const LEAST_FOR_SIDE_BY_SIDE = 740;
const GUTTER = 26;
/** Room for a wire at the right edge. */
const MARGIN = 10;

export function draw(scene: Scene, options: Options): Piece {
  const { width, search = "" } = options;
  const { view, event, sourceNode } = scene;
  const pods = view.pods.filter(({ key, node }) => key.includes(search) || node?.includes(search));
  const hosts = new Set(pods.map(({ node }) => node));
  // A pod that waits is explained by all of the nodes.
  const nodes = view.nodes.filter(
    ({ name }) =>
      (name.includes(search) || hosts.has(name) || hosts.has(undefined)) &&
      !scene.group?.undrawn.has(name),
  );
  const context = contextOf(scene, options, search ? new Set(pods) : undefined);
  const hasQueue = showsQueue(scene, options);
  const isBeside = hasQueue && width >= LEAST_FOR_SIDE_BY_SIDE;
  const queueWidth = isBeside ? Math.min(460, Math.max(300, 0.36 * width)) : width;
  const margin = event && sourceNode && !isBeside ? MARGIN : 0;
  const room = isBeside ? width - queueWidth - GUTTER : width - margin;

  const known = new Set(view.nodes.map(({ name }) => name));
  const unplaced = (state: string) => pods.filter((pod) => !pod.node && pod.state === state);
  // A member on trial stands on its node.
  const waiting = pods.filter((pod) => isWaiting(pod) && !pod.node);
  const main = column(
    [
      heading(context, hasQueue ? undefined : waiting, room),
      ...context.layers.map((layer) => layer.above?.(room)),
      nodes.length > 0
        ? cluster(context, nodes, room)
        : paragraph(reason(search ? "Picture.NoMatch" : "Picture.NoNodes"), room, QUIET),
      ...context.layers.map((layer) => layer.below?.(room)),
      strip(
        context,
        reason("Strays.NoSuchNode"),
        pods.filter(({ node }) => node && !known.has(node)),
        room,
      ),
      strip(context, reason("Strays.Ignored"), unplaced("Ignored"), room),
      strip(context, reason("Strays.Finished"), unplaced("Finished"), room),
    ],
    10,
  );
  const loop = hasQueue && queue(context, waiting, queueWidth - margin);
  const whole = sized(isBeside ? row([loop, main], GUTTER, 0) : column([loop, main], 14), width);
  const gutter = isBeside ? queueWidth + GUTTER / 2 : width - 2;
  return overlay(whole, ...wires(whole, sourceNode, gutter));
}

export function showsQueue(
  { story }: { story: Pick<Story, "layers" | "isAboutQueue"> },
  options: Pick<Options, "queue" | "layers">,
): boolean {
  const { layers = story.layers ?? [] } = options;
  return options.queue ?? (layers.length > 0 ? layers.includes("queue") : story.isAboutQueue);
}

function contextOf(scene: Scene, options: Options, found?: Set<unknown>): Context {
  const { view, story, group } = scene;
  const { clock = view.time, hidesVerdicts = false, layers = story.layers ?? [] } = options;
  const focus = scene.focus && hasSomethingToShow(scene.focus, layers) ? scene.focus : undefined;
  const byNode = groupBy(view.pods.concat(group?.ghosts ?? []), ({ node }) => node);
  const isUntried = group
    ? !group.cycle
    : !focus?.lastAttempt && (focus?.pod.state === "Gated" || !!story.hasRun);
  const domains = scene.layout.domains.filter(({ layer }) => mayHave(layer, layers));
  const context: Context = {
    ...scene,
    focus,
    clock,
    showsVerdicts: !!focus && !hidesVerdicts && !isUntried && !isSettled(focus),
    isEditable: options.isEditable ?? false,
    unfolded: options.unfolded ?? new Set(),
    chosen: hidesVerdicts || focus?.setback ? undefined : focus?.attempt?.chosen,
    layers: [],
    lastingKeys: keysWithBoxes([...new Set(domains.map(({ key }) => key))], view.nodes),
    podsByKey: new Map(view.pods.map((pod) => [pod.key, pod])),
    podsOn: ({ name }: NodeView) => byNode.get(name) ?? [],
    isFound: (pod) => found?.has(pod) ?? true,
    evidenceOn: ({ name }: NodeView) => focus?.evidence.nodes[name] ?? {},
  };
  // A layer may ask the others, once all are made.
  for (const name of layerNames(context, layers, hidesVerdicts))
    context.layers.push(makeLayer(name, context));
  return context;
}
