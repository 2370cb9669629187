// The summary's series as lines on round scales.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { Summary, SummaryPoint } from "../../engine/summary.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface PlotLine {
  name: Reason;
  /** Each value holds until the next. Two at one time are a spike that the series has thinned out. */
  points: { time: number; value: number }[];
  /** At the end, and at its highest. */
  last: number;
  most: number;
}

export interface Plot {
  title: Reason;
  unit: "" | "%";
  /** One or two. */
  lines: PlotLine[];
  /** The top of its scale. */
  top: number;
}

type Values = (point: SummaryPoint) => number[];

const percent = (resource: "cpu" | "memory"): Values => {
  return ({ requested, allocatable }) => [
    allocatable[resource] && Math.round((100 * requested[resource]) / allocatable[resource]),
  ];
};

const PLOTS: { title: string; unit: Plot["unit"]; lines: Record<string, Values> }[] = [
  {
    title: "Plot.Nodes",
    unit: "",
    lines: { "Plot.All": ({ nodes }) => [nodes], "Plot.Ready": ({ readyNodes }) => [readyNodes] },
  },
  {
    title: "Plot.Utilisation",
    unit: "%",
    lines: { "Plot.Cpu": percent("cpu"), "Plot.Memory": percent("memory") },
  },
  {
    title: "Plot.PendingPods",
    unit: "",
    lines: { "Plot.WithoutNode": ({ mostPending, pending }) => [mostPending, pending] },
  },
  {
    title: "Plot.PlacedPods",
    unit: "",
    lines: {
      "Plot.All": ({ pods }) => [pods],
      "Plot.Ready": ({ fewestReady, ready }) => [fewestReady, ready],
    },
  },
];

/** Its scales suit `beside` too, so that two runs can be compared by eye. */
export function plotsOf(summary: Summary, beside = summary): Plot[] {
  return PLOTS.map(({ title, unit, lines }) => {
    const linesOf = ({ series }: Summary) =>
      Object.entries(lines).map(([name, values]) => {
        const points = series.flatMap((point) =>
          values(point).map((value) => ({ time: point.time, value })),
        );
        const most = Math.max(0, ...points.map(({ value }) => value));
        return { name: reason(name), points, last: points.at(-1)?.value ?? 0, most };
      });
    const own = linesOf(summary);
    const highest = Math.max(
      unit ? 100 : 1,
      ...[...own, ...linesOf(beside)].map((one) => one.most),
    );
    return { title: reason(title), unit, lines: own, top: roundUp(highest) };
  });
}

export interface TimeAxis {
  /** Of the run, and of the axis, which may be longer for a run beside it. */
  duration: number;
  length: number;
  /** When each step began. */
  steps: number[];
}

/** Shares of the width: the least for step 0, and that in which the last values go on. */
const [START, TAIL] = [0.1, 0.05];

/**
 * Where a time is on the axis, from 0 to 1. A cluster starts and recovers in a moment, so without
 * room at both ends, neither its state before a loss nor that after it would show.
 */
export function shareOf({ length, steps: [, first = 0] }: TimeAxis, time: number): number {
  const usual = ((1 - TAIL) * first) / Math.max(1, length);
  const start = first > 0 ? Math.max(START, usual) : 0;
  if (time < first) return (start * time) / first;
  return start + ((1 - TAIL - start) * (time - first)) / Math.max(1, length - first);
}

export function endOfLines(axis: TimeAxis): number {
  return shareOf(axis, axis.duration) + TAIL;
}

/** To an even number of at most two digits and then zeros, so that half of it is round too. */
function roundUp(value: number): number {
  const step = value <= 20 ? 2 : 10 ** Math.max(1, Math.floor(Math.log10(value)) - 1);
  return Math.ceil(value / step) * step;
}
