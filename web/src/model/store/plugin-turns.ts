import type { AttemptRecord, NodeVerdict } from "../../engine/trace.ts";

/** One plugin's part in an attempt, for stepping through it. */
export type PluginTurn =
  | { point: "filter"; plugin: string; saw: number; rejected: NodeVerdict[] }
  | { point: "score"; plugin: string };

/** The filters that saw a node, then the scorers. */
export function pluginTurns(attempt: AttemptRecord): PluginTurn[] {
  const turns: PluginTurn[] = [];
  const verdicts = attempt.preFilter ? [] : (attempt.verdicts ?? []);
  let saw = verdicts.length;
  for (const { plugin, skipped } of attempt.filters ?? []) {
    if (skipped || saw === 0) continue;
    const rejected = verdicts.filter(({ rejection }) => rejection?.plugin === plugin);
    turns.push({ point: "filter", plugin, saw, rejected });
    saw -= rejected.length;
  }
  for (const { plugin } of attempt.scoring ?? []) turns.push({ point: "score", plugin });
  return turns;
}

/** The attempt as far as it had come after `turn`: later verdicts, scores and the outcome go. */
export function attemptSoFar(attempt: AttemptRecord, turn: number | undefined): AttemptRecord {
  if (turn === undefined) return attempt;
  const turns = pluginTurns(attempt).slice(0, turn + 1);
  const ran = (point: string, name: string) =>
    turns.some((taken) => taken.point === point && taken.plugin === name);
  const { chosen, node, message, tied, preemption, scores, filters = [], ...rest } = attempt;
  const scoring = attempt.scoring?.filter(({ plugin }) => ran("score", plugin)) ?? [];
  const scored = Object.entries(scores ?? {}).map(([name, row]) => {
    const known = scoring.map(({ plugin }) => [plugin, row[plugin]] as const);
    return [name, Object.fromEntries(known)] as const;
  });
  return {
    ...rest,
    filters: scoring.length
      ? filters
      : filters.slice(0, filters.findLastIndex(({ plugin }) => ran("filter", plugin)) + 1),
    verdicts: attempt.verdicts?.map(({ rejection, ...passed }) =>
      rejection && ran("filter", rejection.plugin) ? { ...passed, rejection } : passed,
    ),
    scoring,
    scores: scoring.length ? Object.fromEntries(scored) : undefined,
  };
}

/** A nominated node, or the node that batching proposes, is tried first and wins if it fits. */
export function skippedTheSearch(attempt: AttemptRecord | undefined): boolean {
  return !!attempt?.usedNomination || !!attempt?.batchHint?.taken;
}

export function totalScore(row: Record<string, number>): number {
  return Object.values(row).reduce((sum, score) => sum + score, 0);
}
