// How the nodes stand in every picture of one run, so that they keep their places.
import type { Evidence } from "../../engine/evidence.ts";
import type { Layer } from "../../engine/scenario.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import type { Run } from "./run.ts";

export interface Layout {
  /** Amounts are best compared in rows. Cards suit a story that only labels and the like decide. */
  prefersRows: boolean;
  /** Some attempt has scores that differ, which need room in a row. */
  hasScores: boolean;
  /** The most nodes that an attempt met. */
  mostNodes: number;
  /** Node labels whose domains matter to some pod, and the layer that says why. */
  domains: { key: string; layer: Layer }[];
}

export const ROWS: Layout = { prefersRows: true, hasScores: false, mostNodes: 0, domains: [] };

/** Each costs a question to the engine, while a reader may be dragging a control. */
const MOST_PODS_ASKED = 4;

const layouts = new WeakMap<Run, Layout>();

export async function layoutOf(run: Run): Promise<Layout> {
  const known = layouts.get(run);
  if (known) return known;
  const attempts = run.beats.flatMap(({ records }, beat) =>
    records.flatMap((record) => (record.type === "attempt" ? { ...record, beat } : [])),
  );
  const rejectors = new Set(
    attempts.flatMap(({ verdicts = [] }) => verdicts.flatMap((one) => one.rejection?.plugin ?? [])),
  );
  const hasScores = attempts.some(
    ({ scores = {}, tied }) => Object.keys(scores).length > (tied?.length ?? 1),
  );
  const layout = {
    prefersRows: hasScores || rejectors.size === 0 || rejectors.has("NodeResourcesFit"),
    hasScores,
    mostNodes: attempts.reduce((most, { verdicts = [] }) => Math.max(most, verdicts.length), 0),
    domains: await domainsOf(run, attempts),
  };
  layouts.set(run, layout);
  return layout;
}

/** One that suits two runs, which stand side by side. */
export function commonLayout(a: Layout, b: Layout): Layout {
  return {
    prefersRows: a.prefersRows || b.prefersRows,
    hasScores: a.hasScores || b.hasScores,
    mostNodes: Math.max(a.mostNodes, b.mostNodes),
    domains: [...a.domains, ...b.domains],
  };
}

/** From the last attempt of each step. A cluster that is too large for that is drawn in groups. */
async function domainsOf(run: Run, attempts: (AttemptRecord & { beat: number })[]) {
  const lastOfStep = new Map(attempts.map((attempt) => [run.beats[attempt.beat].step, attempt]));
  const lastOfPod = new Map([...lastOfStep.values()].map((attempt) => [attempt.pod, attempt]));
  const asked = [...lastOfPod.values()]
    .filter(({ abridged, beat }) => !abridged && run.beats[beat].lead.type === "attempt")
    .slice(-MOST_PODS_ASKED);
  const spreadScores = attempts.some(
    ({ scores = {} }) =>
      new Set(Object.values(scores).map((row) => row.PodTopologySpread)).size > 1,
  );
  const ofGroups = run.beats.flatMap(
    ({ lead }) => (lead.type === "groupCycle" && lead.topologyKey) || [],
  );
  const domains: Layout["domains"] = [...new Set(ofGroups)].map((key) => ({ key, layer: "gangs" }));
  for (const { beat, pod } of asked.sort((a, b) => a.beat - b.beat)) {
    const evidence = await run.evidenceBefore(beat, pod);
    if (evidence) domains.push(...domainsIn(evidence, spreadScores));
  }
  return domains;
}

function domainsIn({ spread, podTerms, claims }: Evidence, withDefaults: boolean) {
  const of = (layer: Layer, keys: string[]) => keys.map((key) => ({ key, layer }));
  const spreads = spread.filter(
    ({ byDefault, domains }) => !byDefault || (withDefaults && Object.keys(domains).length > 1),
  );
  const reaches = claims.flatMap(({ volumes, provisioning }) => [...volumes, provisioning]);
  return [
    ...of(
      "spread",
      spreads.map(({ topologyKey }) => topologyKey),
    ),
    ...of(
      "pod-affinity",
      podTerms.map(({ topologyKey }) => topologyKey),
    ),
    ...of(
      "volumes",
      reaches.flatMap((reach) => reach?.topology?.key ?? []),
    ),
  ];
}
