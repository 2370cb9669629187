// The extension points as a track: where the pod is, how many nodes are left, and who acts.
import { groupBy } from "../../../base/group-by.ts";
import { firstFew, type Operand } from "../../../base/reason.ts";
import { whyRejected } from "../../../model/narration/obstacles.ts";
import { timeLeft } from "../../../model/narration/phrases.ts";
import type { Focus } from "../../../model/store/focus.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import * as kit from "../pieces.ts";
import { chip } from "../pods.ts";
import { label, marked, QUIET, reason, SMALL, strong } from "../text.ts";

type Point =
  | "PreEnqueue"
  | "Queue"
  | "PreFilter"
  | "Filter"
  | "PostFilter"
  | "Score"
  | "Reserve"
  | "Permit"
  | "PreBind"
  | "Bind";

interface Progress {
  point: Point;
  state: "moving" | "waiting" | "stopped" | "done";
  words?: Operand;
}

const STATES = {
  moving: { colour: "accent", icon: undefined },
  done: { colour: "accent", icon: "check" },
  waiting: { colour: "warn", icon: "timer" },
  stopped: { colour: "bad", icon: "cross" },
} as const;

const LEAST_STATION = 66;

export function frameworkLayer(context: FocusedContext): Layer {
  const { focus, showsVerdicts } = context;
  const { pod, attempt = focus.lastAttempt } = focus;
  const progress = progressOf(focus, context.clock);
  const points: Point[] = [
    progress.point === "PreEnqueue" ? "PreEnqueue" : "Queue",
    "PreFilter",
    "Filter",
    progress.point === "PostFilter" ? "PostFilter" : "Score",
    "Reserve",
    "Permit",
    "PreBind",
    "Bind",
  ];
  const reached = points.indexOf(progress.point);
  const verdicts = attempt?.verdicts ?? [];
  const passed = verdicts.filter(({ rejection }) => !rejection).length;
  const counts: Partial<Record<Point, Operand>> = {
    Filter: reason("Framework.Nodes", { before: verdicts.length, after: passed }),
    Score:
      attempt?.scores && attempt.chosen
        ? reason("Framework.Nodes", { before: passed, after: 1 })
        : undefined,
  };
  const { colour, icon } = STATES[progress.state];

  function station(index: number, width: number): kit.Piece {
    const point = points[index];
    const [isHere, isPast] = [index === reached, index < reached];
    const rail = (isTravelled: boolean) =>
      kit.rect(width / 2, 3, { fill: isTravelled ? "accent" : "rule" });
    const rails = kit.row(
      [
        index > 0 ? rail(index <= reached) : kit.space(width / 2, 3),
        index < points.length - 1 && rail(isPast),
      ],
      0,
    );
    const size = isHere ? 20 : 12;
    const look = isHere
      ? { fill: colour }
      : isPast
        ? ({ fill: "accent" } as const)
        : ({ fill: "paper", stroke: "edge", thickness: 1.5 } as const);
    const sign = isHere && icon ? kit.icon(icon, "paper") : kit.space(0, 0);
    const disc = kit.framed(kit.sized(sign, size, size, 0.5), { ...look, radius: size / 2 });
    const count = index <= reached && counts[point];
    const piece = kit.column(
      [
        kit.sized(isHere ? chip(context, pod, width, true) : kit.space(0, 0), width, 24, 0.5),
        kit.overlay(kit.sized(rails, width, 20), kit.sized(disc, width, 20, 0.5)),
        label(
          point,
          { size: width < 80 ? 11 : 12, bold: isHere, colour: index <= reached ? "ink" : "muted" },
          width,
        ),
        kit.sized(
          count
            ? label(count, { size: SMALL, colour: "accent", bold: true }, width)
            : kit.space(0, 0),
          width,
          15,
          0.5,
        ),
      ],
      2,
      0.5,
    );
    return kit.about(piece, { names: [point] });
  }

  function track(width: number): kit.Piece {
    const perLine = width >= points.length * LEAST_STATION ? points.length : points.length / 2;
    const each = width / perLine;
    const stations = points.map((_, index) => station(index, each));
    if (perLine < points.length) return kit.flow(stations, width, 0, 10);
    const cycle = (code: string, from: number, to: number) => {
      const title = kit.padded(label(reason(code), QUIET, (to - from) * each - 20), 8, 3);
      const box = kit.sized(title, (to - from) * each - 4, stations[0].height + 24, 0, 0);
      return kit.at(from * each + 2, 0, kit.framed(box, { fill: "edge", tint: 0.1, radius: 8 }));
    };
    return kit.overlay(
      cycle("Framework.SchedulingCycle", 1, 6),
      cycle("Framework.BindingCycle", 6, 8),
      kit.at(0, 21, kit.row(stations, 0)),
    );
  }

  const rejectors = [
    ...groupBy(
      verdicts.flatMap(({ rejection }) => rejection ?? []),
      ({ plugin }) => plugin,
    ),
  ];
  const filtering = rejectors.map(([plugin, all]) =>
    reason("Framework.Rejects", { plugin: strong(plugin), count: all.length }),
  );
  return {
    asks: pod.gates?.length
      ? [reason("Framework.Gates", { gates: firstFew(pod.gates.map(strong)) })]
      : [],
    outcome: ({ name }) =>
      name === pod.nominatedNode && (pod.state === "Permit" || pod.state === "Binding")
        ? [{ text: reason("Framework.Announced"), colour: "muted", icon: "arrow" }]
        : [],
    above: (width) =>
      kit.column(
        [
          track(width),
          showsVerdicts &&
            reached > 1 &&
            filtering.length > 0 &&
            marked(undefined, reason("Framework.Filtering", { plugins: filtering }), width, {
              size: 12,
            }),
          progress.words && marked(icon, progress.words, width, { size: 12.5, colour, bold: true }),
        ],
        4,
      ),
  };
}

function progressOf(
  { pod, attempt, lastAttempt, binding, setback, isPartial, preemption }: Focus,
  clock: number,
): Progress {
  if (pod.state === "Gated") {
    return {
      point: "PreEnqueue",
      state: "waiting",
      words: reason("Framework.Held", {
        plugins: pod.rejectedBy ?? [],
        why: pod.gates ? "" : (pod.message ?? ""),
      }),
    };
  }
  if (setback) {
    const words = reason("Framework.Failed", { node: setback.node, why: setback.message });
    return { point: setback.point, state: "stopped", words };
  }
  if (pod.state === "Bound") return { point: "Bind", state: "done" };
  if (pod.state === "Permit" || binding?.stage === "preBind") {
    const words = reason(
      pod.permitUntil === undefined ? "Framework.Waits" : "Framework.WaitsUntil",
      {
        plugins: binding?.plugins ?? [],
        node: pod.node ?? "",
        time: timeLeft(pod.permitUntil ?? clock, clock),
      },
    );
    return { point: pod.state === "Permit" ? "Permit" : "PreBind", state: "waiting", words };
  }
  if (pod.state === "Binding") return { point: "Bind", state: "moving" };
  const tried = attempt ?? (pod.state === "Unschedulable" ? lastAttempt : undefined);
  if (!tried) return { point: "Queue", state: "moving" };
  if (tried.preFilter)
    return { point: "PreFilter", state: "stopped", words: whyRejected(tried.preFilter) };
  if (tried.chosen || isPartial)
    return { point: tried.chosen || tried.scores ? "Score" : "Filter", state: "moving" };
  return preemption?.node
    ? { point: "PostFilter", state: "waiting" }
    : { point: "Filter", state: "stopped" };
}
