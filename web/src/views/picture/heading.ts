// Above the nodes: the pod in focus and what it asks for, and the other pods that wait.
import { groupBy } from "../../base/group-by.ts";
import type { PodState, PodView } from "../../engine/protocol.ts";
import { whyRejected } from "../../model/narration/attempts.ts";
import { narration } from "../../model/narration/narrate.ts";
import { type Focus, isWaiting } from "../../model/store/focus.ts";
import type { Context } from "./layer.ts";
import * as draw from "./pieces.ts";
import { CHIP_HEIGHT, chip, chips, menuButton } from "./pods.ts";
import { label, marked, paragraph, plain, QUIET, reason, strong } from "./text.ts";
import { preFilterRejections } from "./verdicts.ts";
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
): draw.Piece {
  const { focus, event, refusals, showsVerdicts } = context;
  const bad = { colour: "bad", bold: true, size: 12.5 } as const;
  const everywhere = focus && showsVerdicts ? preFilterRejections(focus) : [];
  const answer = event?.answers.find(({ pod }) => pod === focus?.pod.key);
  const others = waiting?.filter((pod) => pod !== focus?.pod) ?? [];
  return draw.column([
    focus ? request(context, focus, !!waiting?.includes(focus.pod), width) : census(context, width),
    ...everywhere.map((rejection) =>
      marked("cross", reason("Heading.NoNodeTried", { why: whyRejected(rejection) }), width, bad),
    ),
    ...refusals
      .slice(-1)
      .map((refusal) => marked("cross", narration(refusal), width, { ...bad, bold: false })),
    waiting && event && signal(event, width),
    waiting && event && answer && answerBox(answer, event, width - 12),
    strip(context, reason(focus ? "Heading.AlsoWaiting" : "Heading.Waiting"), others, width),
  ]);
}

function request(context: Context, { pod }: Focus, standsHere: boolean, width: number): draw.Piece {
  const state = label(reason(STATES[pod.state] ?? "Heading.Pending"), { colour: "muted" });
  const menu = standsHere && menuButton(context, { kind: "Pod", key: pod.key });
  const itself = chip(context, pod, Math.min(width - state.width - 40, 220), !standsHere);
  const who = draw.row([state, standsHere ? inItsQueue(pod.state, itself) : itself, menu], 8);
  const asks = context.layers.flatMap((layer) => layer.asks ?? []);
  const beside = width - who.width - 10;
  const inOne = paragraph(reason("Heading.Asks", { asks }), beside);
  if (asks.length === 0) return who;
  if (beside > 0 && inOne.height < CHIP_HEIGHT) return draw.row([who, inOne], 10);
  const isBeside = beside > 0.6 * width;
  const list = draw.column(
    asks.map((ask) => paragraph(ask, isBeside ? beside : width)),
    1,
  );
  return isBeside ? draw.row([who, draw.padded(list, 0, 3.5)], 10, 0) : draw.column([who, list], 4);
}

function census({ view }: Context, width: number): draw.Piece {
  const placed = view.pods.filter(({ state, terminating }) => state === "Bound" && !terminating);
  const words = reason("Heading.Census", {
    nodes: strong(reason("Count.Nodes", { count: view.nodes.length })),
    pods: strong(reason("Count.Pods", { count: placed.length })),
  });
  return draw.sized(label(words, {}, width), 0, CHIP_HEIGHT);
}

/** Pods that are on no node that is drawn, under a title. */
export function strip(
  context: Context,
  title: ReturnType<typeof reason>,
  pods: PodView[],
  width: number,
): draw.Maybe {
  if (pods.length === 0) return false;
  const lists = [...groupBy(pods, ({ state }) => state)].map(([state, some]) => {
    const list = draw.flow(chips(context, `${title.code} ${state}`, some, width, 5), width);
    return isWaiting(some[0])
      ? inItsQueue(state, list)
      : draw.about(list, { role: "group", label: plain(title) });
  });
  return draw.flow([label(title, QUIET, width), ...lists], width, 6, 4);
}

function inItsQueue(state: PodState, piece: draw.Piece): draw.Piece {
  const name = state === "Scheduling" ? plain(reason("QueueBox.SchedulingCycle")) : state;
  return draw.about(piece, { role: "group", label: name, className: state.toLowerCase() });
}
