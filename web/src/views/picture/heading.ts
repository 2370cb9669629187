// Above the nodes: the pod in focus and what it asks for, and the other pods that wait.
import { groupBy } from "../../base/group-by.ts";
import type { Reason } from "../../base/reason.ts";
import type { PodState, PodView } from "../../engine/protocol.ts";
import type { Answer, EventRecord } from "../../engine/trace.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { type Focus, isWaiting } from "../../model/store/focus.ts";
import { preFilterRejections, rejectionsOn } from "../../model/store/rejections.ts";
import { countdown } from "../widgets/format.ts";
import type { Context } from "./layer.ts";
import { asInPicture } from "./names.ts";
import * as kit from "./pieces.ts";
import { CHIP_HEIGHT, chip, chips, menuButton } from "./pods.ts";
import { label, marked, paragraph, plain, QUIET, reason, strong } from "./text.ts";
import { answerBox, signal } from "./wake-up.ts";

const MOST_NEWCOMERS = 6;
/** Enough for a quota's numbers on a phone. */
const REFUSAL_LINES = 8;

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
  // No event is part of a group's story.
  const answer = event?.answers.find(
    (one) => one.pod === focus?.pod.key && !isAside(event, one) && !group,
  );
  const others =
    waiting?.filter((pod) => pod !== focus?.pod && !group?.members.includes(pod)) ?? [];
  const isPending = focus && !context.newcomers;
  return kit.column([
    layers.find((layer) => layer.heading)?.heading?.(width, !!waiting) ??
      (focus
        ? request(context, focus, !!waiting?.includes(focus.pod), width)
        : (bypass(context, width) ?? census(context, width))),
    ...everywhere.map((rejection) =>
      marked("cross", reason("Heading.NoNodeTried", { why: whyRejected(rejection) }), width, bad),
    ),
    ...refusals
      .slice(-1)
      .map((refusal) => asInPicture(narrate(refusal), context))
      .map((what) =>
        context.isRefusalPast
          ? paragraph(reason("Heading.Earlier", { what }), width, QUIET, REFUSAL_LINES)
          : marked("cross", what, width, { ...bad, bold: false }, REFUSAL_LINES),
      ),
    waiting && !group && event && (answer ?? event.keptFor) && signal(event, width),
    waiting && event && answer && answerBox(answer, event, width - 12),
    otherNewcomers(context, width),
    strip(context, reason(isPending ? "Heading.AlsoWaiting" : "Heading.Waiting"), others, width),
  ]);
}

/** No plugin listens to it; or it is one of the many about other pods, and only bystanders do. */
function isAside({ object }: EventRecord, { why }: Answer): boolean {
  return why === "NoSubscriber" || (why === "OtherSubscribers" && object?.kind === "Pod");
}

function request(context: Context, focus: Focus, standsHere: boolean, width: number): kit.Piece {
  const { pod, attempt, isPartial, binding } = focus;
  const hasFailed = attempt && !attempt.chosen && !isPartial;
  const waits =
    focus.preemption?.node && context.showsVerdicts ? "Heading.Nominated" : "Heading.Pending";
  const known =
    pod.state === "Binding" && binding?.stage === "preBind" ? STATES.Permit : STATES[pod.state];
  const code = context.newcomers ? "Heading.New" : (!hasFailed && known) || waits;
  const state = label(reason(code), { colour: "muted" });
  const menu = standsHere && menuButton(context, { kind: "Pod", key: pod.key });
  const itself = chip(context, pod, Math.min(width - state.width - 40, 220), !standsHere);
  const who = kit.row([state, standsHere ? inItsQueue(pod.state, itself) : itself, menu], 8);
  const named = context.newcomers?.find(({ key }) => key === pod.key)?.node;
  const asks = context.layers
    .flatMap((layer) => layer.asks ?? [])
    .concat(named ? reason("Heading.NodeName", { node: strong(named) }) : [])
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

/** Each with what could decide between them. */
function otherNewcomers(context: Context, width: number): kit.Maybe {
  const { newcomers = [], focus } = context;
  const others = newcomers.filter(({ key }) => key !== focus?.pod.key).slice(0, MOST_NEWCOMERS);
  const hasPriorities = newcomers.some(({ priority }) => priority);
  const drawn = others.map((pod) =>
    kit.row([
      chip(context, pod, width / 2, true),
      hasPriorities &&
        label(
          reason("Preemption.Priority", { priority: pod.priority }),
          QUIET,
          width / 2 - kit.GAP,
        ),
    ]),
  );
  const title = label(reason("Heading.AlsoNew"), QUIET, width);
  return drawn.length > 0 && kit.flow([title, ...drawn], width, 8, 4);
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

function bypass(context: Context, width: number): kit.Piece | undefined {
  const { bypasser } = context;
  if (!bypasser) return undefined;
  const code = bypasser.failedFor ? "Heading.BypassFailed" : "Heading.Bypass";
  const words = reason(code, { node: strong(bypasser.node ?? "") });
  return kit.flow(
    [chip(context, bypasser, Math.min(width, 220), true), paragraph(words, width)],
    width,
    10,
    4,
  );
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
