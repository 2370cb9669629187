// What the heat map's colours stand for.
import type { LargeOverview } from "../../engine/large-protocol.ts";
import type { AttemptRecord } from "../../engine/trace.ts";

export interface Shade {
  label: string;
  /** A class that sets `--hue`. */
  hue: string;
  /** From 1 to 10, along the scale of the class `load`. */
  depth?: number;
}

export interface Layer {
  title: string;
  shades: Shade[];
  /** For each node, an index into `shades`. */
  cells: Uint8Array;
}

const TENTHS = Array.from({ length: 10 }, (_, index) => index + 1);
const LOAD_SHADES: Shade[] = [
  { label: "0", hue: "empty" },
  ...TENTHS.map((tenths) => ({
    label: `≤${Math.min(99, 10 * tenths)}%`,
    hue: "load",
    depth: tenths,
  })),
  { label: "full", hue: "full" },
];
const ABSENT: Shade = { label: "has none", hue: "absent" };

export function loadLayer({ load }: LargeOverview, resource: string): Layer {
  const [full, absent] = [LOAD_SHADES.length - 1, LOAD_SHADES.length];
  const shade = (percent: number) =>
    percent < 0 ? absent : percent === 100 ? full : Math.ceil(percent / 10);
  const cells = Uint8Array.from(load[resource], shade);
  const shades = cells.includes(absent) ? [...LOAD_SHADES, ABSENT] : LOAD_SHADES;
  return { title: resource === "pods" ? "Pod slots taken" : "Requested", shades, cells };
}

/** Each node's first rejection in one attempt. */
export function verdictLayer({ names }: LargeOverview, attempt: AttemptRecord): Layer {
  const { verdicts = [], chosen, preFilter } = attempt;
  const outcomes = new Map(
    verdicts.map(({ node, rejection }) => [node, rejection?.plugin ?? "passed"]),
  );
  if (chosen) outcomes.set(chosen, "chosen");
  const labels = names.map((name) => preFilter?.plugin ?? outcomes.get(name) ?? "not examined");
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const commonestFirst = [...counts].sort(([, a], [, b]) => b - a).map(([label]) => label);
  const own: Record<string, string | undefined> = {
    chosen: "chosen",
    passed: "hue-0",
    "not examined": "empty",
  };
  // Where most nodes fail one way, the few that fail otherwise are what matters.
  const shades = commonestFirst.map((label, rank) => ({
    label,
    hue: own[label] ?? (rank === 0 ? "commonest" : `hue-${1 + ((rank - 1) % 7)}`),
  }));
  const cells = Uint8Array.from(labels, (label) => commonestFirst.indexOf(label));
  return { title: "Verdicts", shades, cells };
}
