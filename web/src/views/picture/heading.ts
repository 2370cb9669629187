// Above the nodes: the pod in focus and what it asks for, and the other pods that wait.
import { groupBy } from "../../base/group-by.ts";
import type { Reason } from "../../base/reason.ts";
import type { PodState, PodView } from "../../engine/protocol.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import { narration } from "../../model/narration/narrate.ts";
import { type Focus, isWaiting } from "../../model/store/focus.ts";
import { countdown } from "../widgets/format.ts";
import type { Context } from "./layer.ts";
import * as kit from "./pieces.ts";
import { CHIP_HEIGHT, chip, chips, menuButton } from "./pods.ts";
import { label, marked, paragraph, plain, QUIET, reason, strong } from "./text.ts";
import { preFilterRejections, rejectionsOn } from "./verdicts.ts";
import { answerBox, signal } from "./wake-up.ts";

const STATES: Partial<Record<PodState, string>> = {
  Scheduling: "Heading.Scheduling",
  Gated: "Heading.Gated",
  Permit: "Heading.Reserved",
  Binding: "Heading.Placed",
  Bound: "Heading.Placed",
};

/** `waiting` are the pods that no drawing of the queue holds. */
export function heading(
  context: Context,
  waiting: PodView[] | undefined,
  width: number,
): kit.Piece {
  const { focus, group, layers, event, refusals, showsVerdicts } = context;
  const bad = { colour: "bad", bold: true, size: 12.5 } as const;
  const everywhere = focus && showsVerdicts ? preFilterRejections(focus).slice(0, 1) : [];
  // An event that no plugin listens to is no part of this pod's story.
  const answer = event?.answers.find(
    ({ pod, why }) => pod === focus?.pod.key && why !== "NoSubscriber",
  );
  const others =
    waiting?.filter((pod) => pod !== focus?.pod && !group?.members.includes(pod)) ?? [];
  return kit.column([
    layers.find((layer) => layer.heading)?.heading?.(width, !!waiting) ??
      (focus
        ? request(context, focus, !!waiting?.includes(focus.pod), width)
        : census(context, width)),
    ...everywhere.map((rejection) =>
      marked("cross", reason("Heading.NoNodeTried", { why: whyRejected(rejection) }), width, bad),
    ),
    ...refusals
      .slice(-1)
      .map((refusal) => marked("cross", narration(refusal), width, { ...bad, bold: false })),
    waiting && event && (answer ?? event.keptFor) && signal(event, width),
    waiting && event && answer && answerBox(answer, event, width - 12),
    strip(context, reason(focus ? "Heading.AlsoWaiting" : "Heading.Waiting"), others, width),
  ]);
}

function request(context: Context, focus: Focus, standsHere: boolean, width: number): kit.Piece {
  const { pod, attempt, isPartial } = focus;
  const hasFailed = attempt && !attempt.chosen && !isPartial;
  const waits =
    focus.preemption?.node && context.showsVerdicts ? "Heading.Nominated" : "Heading.Pending";
  const state = label(reason((!hasFailed && STATES[pod.state]) || waits), { colour: "muted" });
  const menu = standsHere && menuButton(context, { kind: "Pod", key: pod.key });
  const itself = chip(context, pod, Math.min(width - state.width - 40, 220), !standsHere);
  const who = kit.row([state, standsHere ? inItsQueue(pod.state, itself) : itself, menu], 8);
  const asks = context.layers
    .flatMap((layer) => layer.asks ?? [])
    .concat(standsHere ? whyItWaits(context, focus) : []);
  const beside = width - who.width - 10;
  const inOne = paragraph(reason("Heading.Asks", { asks }), beside);
  if (asks.length === 0) return who;
  if (beside > 0 && inOne.height < CHIP_HEIGHT) return kit.row([who, inOne], 10);
  const isBeside = beside > 300;
  const list = kit.column(
    asks.map((ask) => paragraph(ask, isBeside ? beside : width)),
    1,
  );
  return isBeside ? kit.row([who, kit.padded(list, 0, 3.5)], 10, 0) : kit.column([who, list], 4);
}

/** The nodes do not explain a pod that could be placed now, but its queue does. */
function whyItWaits({ view, clock, event }: Context, focus: Focus): Reason[] {
  const { state, backoff } = focus.pod;
  if (backoff)
    return [reason("Heading.BacksOff", { time: strong(countdown(backoff.until - clock)) })];
  const isAsleep =
    state === "Unschedulable" &&
    !focus.attempt &&
    !event &&
    preFilterRejections(focus).length === 0;
  const wouldFit =
    isAsleep &&
    !focus.setback &&
    view.nodes.some(({ name }) => rejectionsOn(focus, name).length === 0);
  return wouldFit ? [reason("Heading.Sleeps")] : [];
}

function census({ view }: Context, width: number): kit.Piece {
  const placed = view.pods.filter(({ state, terminating }) => state === "Bound" && !terminating);
  const words = reason("Heading.Census", {
    nodes: strong(reason("Count.Nodes", { count: view.nodes.length })),
    pods: strong(reason("Count.Pods", { count: placed.length })),
  });
  return kit.sized(label(words, {}, width), 0, CHIP_HEIGHT);
}

/** Pods that are on no node that is drawn, under a title. */
export function strip(
  context: Context,
  title: Reason,
  pods: PodView[],
  width: number,
  limit = 5,
): kit.Maybe {
  if (pods.length === 0) return false;
  const lists = [...groupBy(pods, ({ state }) => state)].map(([state, some]) => {
    const list = kit.flow(chips(context, `${title.code} ${state}`, some, width, limit), width);
    return isWaiting(some[0])
      ? inItsQueue(state, list)
      : kit.about(list, { role: "group", label: plain(title) });
  });
  return kit.flow([label(title, QUIET, width), ...lists], width, 6, 4);
}

function inItsQueue(state: PodState, piece: kit.Piece): kit.Piece {
  const name = state === "Scheduling" ? plain(reason("QueueBox.SchedulingCycle")) : state;
  return kit.about(piece, { role: "group", label: name, className: state.toLowerCase() });
}
