// The scheduling queue as the loop that it is: Backoff, Active, the cycle, Unschedulable.
import { figure } from "../../../base/numbers.ts";
import { groupBy } from "../../../base/group-by.ts";
import type { Operand } from "../../../base/reason.ts";
import type { PodState, PodView } from "../../../engine/protocol.ts";
import { podName } from "../../../model/narration/phrases.ts";
import { countdown } from "../../widgets/format.ts";
import { VERDICTS } from "../../widgets/hurdles.ts";
import type { Context } from "../layer.ts";
import { panel } from "../panels.ts";
import * as kit from "../pieces.ts";
import { chip, chips, menuButton } from "../pods.ts";
import { label, marked, paragraph, plain, QUIET, reason, SMALL, strong } from "../text.ts";
import { answerBox, signal } from "../wake-up.ts";

const PADDING = 8;
const ARROW = 16;
const MOST_ROWS = 3;
const BOX: kit.Look = { fill: "paper", stroke: "rule", radius: 8 };

export function queue(context: Context, pods: PodView[], width: number): kit.Piece {
  const { story, clock, event } = context;
  const byState = groupBy(pods, ({ state }) => state);
  const inState = (state: PodState) => byState.get(state) ?? [];
  const third = (width - 2 * ARROW) / 3;
  const inner = third - 2 * PADDING;
  const listed = (state: PodState) =>
    kit.flow(chips(context, state, inState(state), inner, 2), inner, 3);
  const backoffs = inState("Backoff")
    .slice(0, 2)
    .map((pod) => {
      const left = marked("timer", countdown((pod.backoff?.until ?? clock) - clock), inner, {
        size: SMALL,
        colour: "accent",
      });
      return kit.flow([chip(context, pod, inner), pod.backoff && left], inner, 3);
    });
  const moreBackoffs = kit.flow(
    chips(context, "Backoff", inState("Backoff").slice(2), inner, 0),
    inner,
    3,
  );
  const cycleLook: kit.Look = inState("Scheduling").length
    ? { fill: "accent", tint: 0.1, stroke: "accent", radius: 8 }
    : { stroke: "edge", dashed: true, radius: 8 };
  const loop = [
    box("Backoff", counted("Backoff", inState("Backoff")), [...backoffs, moreBackoffs], third),
    box("Active", counted("Active", inState("Active")), [listed("Active")], third),
    box(
      plain(reason("QueueBox.SchedulingCycle")),
      strong(reason("QueueBox.Cycle")),
      [listed("Scheduling")],
      third,
      cycleLook,
    ),
  ];
  const height = kit.most([58, ...loop.map(({ leastHeight }) => leastHeight)]);
  const arrow = kit.sized(kit.icon("arrow", "edge", 13), ARROW, 0, 0.5);
  const [backoff, active, cycle] = loop.map((one) => one.withHeight(height));
  const turn = (d: string, code: string) =>
    kit.row(
      [kit.path(10, 14, d, { stroke: "edge", thickness: 1.5 }), label(reason(code), QUIET, third)],
      4,
    );
  const returns = kit.apart(
    turn("M5 13V1M1 5l4-4 4 4", "QueueBox.Woken"),
    turn("M5 1v12M1 9l4 4 4-4", "QueueBox.NoNodeFits"),
    width - 40,
  );
  const waiting = (state: "Unschedulable" | "Gated", least: number) => {
    const one = box(
      state,
      counted(state, inState(state)),
      [
        state === "Unschedulable" && event && signal(event, width - 2 * PADDING),
        ...rows(context, state, inState(state), width - 2 * PADDING),
      ],
      width,
    );
    return one.withHeight(Math.max(least, one.leastHeight));
  };
  return kit.column(
    [
      kit.row([backoff, arrow, active, arrow, cycle], 0),
      kit.padded(returns, 20, 0),
      inFlight(context, pods, width),
      waiting("Unschedulable", 58),
      (story.gatesAPod || inState("Gated").length > 0) && waiting("Gated", 0),
    ],
    4,
  );
}

function box(name: string, title: Operand, content: kit.Maybe[], width: number, look = BOX) {
  const room = width - 2 * PADDING;
  // On a phone, smaller letters are better than a name that is cut.
  const size = [12.5, 11.5].find((size) => label(title, { size }).width <= room) ?? 10.5;
  const top = kit.column([label(title, { size }, room), ...content], 5);
  const facts: kit.About = {
    role: "group",
    label: name,
    names: [name],
    className: name.toLowerCase().replace(" ", "-"),
  };
  return panel({ top, bottom: kit.space(0, 0), width, padding: PADDING, look, facts });
}

function counted(name: string, pods: PodView[]): string {
  return `${strong(name)} ${figure(pods.length)}`;
}

/** Events that arrived during an attempt, and how they are judged when it fails. */
function inFlight({ event, view }: Context, pods: PodView[], width: number): kit.Maybe {
  const isParked = (key: string) =>
    pods.some((pod) => pod.key === key && ["Unschedulable", "Gated"].includes(pod.state));
  const judged = event?.replayed ? event.answers.filter(({ pod }) => !isParked(pod)) : [];
  if (!view.inFlightEvents.length && !judged.length && !event?.keptFor?.length) return false;
  const inner = width - 2 * PADDING;
  const labels = view.inFlightEvents.length || !event ? view.inFlightEvents : [event.event];
  const kept = [...groupBy(labels, (one) => one)]
    .slice(0, 6)
    .map(([name, all]) =>
      marked(
        "event",
        all.length > 1 ? `${name} ×${all.length}` : name,
        inner,
        { size: SMALL, colour: "accent" },
        1,
      ),
    );
  const answers = judged.flatMap((answer) => [
    label(reason("QueueBox.JudgedNow", { pod: podName(answer.pod) }), QUIET, inner),
    event && answerBox(answer, event, inner),
  ]);
  const name = plain(reason("QueueBox.InFlight"));
  const title = reason("QueueBox.InFlightTitle", { name: strong(name) });
  const one = box(name, title, [kit.flow(kept, inner, 10, 2), ...answers], width, {
    ...BOX,
    stroke: "accent",
    dashed: true,
  });
  return one.withHeight(one.leastHeight);
}

function rows(context: Context, state: string, pods: PodView[], width: number): kit.Maybe[] {
  const answers = new Map(context.event?.answers.map((answer) => [answer.pod, answer]));
  const rank = ({ key }: PodView) =>
    Number(key === context.focus?.pod.key) + Number(!!answers.get(key)?.woken);
  const ordered = pods.length > MOST_ROWS ? pods.toSorted((a, b) => rank(b) - rank(a)) : pods;
  const rest = ordered.slice(MOST_ROWS);
  const restByAnswer = groupBy(
    rest.flatMap(({ key }) => answers.get(key) ?? []),
    ({ why }) => why,
  );
  return [
    ...ordered.slice(0, MOST_ROWS).flatMap((pod) => {
      const answer = answers.get(pod.key);
      return [
        sleeper(context, pod, width),
        answer && context.event && answerBox(answer, context.event, width),
      ];
    }),
    kit.flow(chips(context, state, rest, width), width),
    ...[...restByAnswer].map(([why, all]) =>
      paragraph(
        reason(all[0].woken ? "QueueBox.PodsWoken" : "QueueBox.PodsNotWoken", {
          count: all.length,
          why: VERDICTS[why],
        }),
        width,
        { size: SMALL },
      ),
    ),
  ];
}

function sleeper(context: Context, pod: PodView, width: number): kit.Piece {
  const menu = menuButton(context, { kind: "Pod", key: pod.key });
  const room = width - (menu ? menu.width : 0);
  const { rejectedBy = [], message, nominatedNode, flushAt, state } = pod;
  // It is drawn where the event finds it, and moves in the next beat.
  const isWoken = context.event?.answers.some((answer) => answer.woken && answer.pod === pod.key);
  const sign = state === "Gated" ? kit.icon("lock", "muted", 12) : kit.icon("cross", "bad", 12);
  const parts = [
    chip(context, pod, room),
    ...rejectedBy.map((plugin) =>
      kit.about(kit.row([sign, label(plugin, { size: SMALL }, room - 15)], 2), {
        names: [plugin],
      }),
    ),
    rejectedBy.length === 0 && message && paragraph(message, room, QUIET, 2),
    nominatedNode &&
      marked("arrow", reason("QueueBox.Nominated", { node: nominatedNode }), room, {
        size: SMALL,
        colour: "accent",
      }),
    isWoken && marked("arrow", reason("QueueBox.Leaves"), room, { size: SMALL, colour: "accent" }),
    flushAt !== undefined &&
      !isWoken &&
      label(reason("QueueBox.FlushIn", { time: countdown(flushAt - context.clock) }), QUIET, room),
  ];
  return kit.row([kit.sized(kit.flow(parts, room, 8, 3), room), menu], 0, 0);
}
