import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { AttemptRecord, PodKey, Rejection } from "../../engine/trace.ts";
import { isWaiting, lastAttemptOf } from "../store/focus.ts";
import { totalScore } from "../store/plugin-turns.ts";
import { preFilterRejections, rejectionsOn } from "../store/rejections.ts";
import type { Run } from "../store/run.ts";
import type { ViewModel } from "../store/view-model.ts";
import { narrateCycle } from "./groups.ts";
import { whyRejected } from "./obstacles.ts";
import { podName } from "./phrases.ts";
import english from "./why-not-there.txt";

const reason = reasonsIn(english);

/** Why a pod is not on a node: what rejects it there, or by how much the node lost. */
export async function whyNotThere(
  { run, beat, view }: Pick<ViewModel, "run" | "beat" | "view">,
  key: PodKey,
  node: string,
): Promise<Reason> {
  const pod = view.pods.find((one) => one.key === key);
  const names = { pod: podName(key), node };
  if (!pod || !view.nodes.some(({ name }) => name === node)) return reason("WhyNot.Gone", names);
  if (pod.node === node) return reason("WhyNot.IsThere", names);
  if (pod.state === "Gated") return reason("WhyNot.Gated", { ...names, why: pod.message ?? "" });
  if (!pod.node && !isWaiting(pod)) return reason("WhyNot.NotWaiting", names);

  const ofMember = pod.group && (await whyMemberNotThere(run, beat, key, node));
  if (ofMember) return ofMember;
  const tried = lastAttemptOf(run, key, beat);
  if (!tried && pod.node) return reason("WhyNot.NeverScheduled", { ...names, own: pod.node });
  if (tried) await run.unabridge(tried.beat);
  const attempt = tried?.record;
  const isDecided = !!attempt?.chosen && (!!pod.node || pod.state === "Scheduling");
  if (isDecided && attempt.chosen === node) return reason("WhyNot.IsChosen", names);
  const evidence = await (tried && isDecided
    ? run.evidenceBefore(tried.beat, key)
    : run.query("evidence", run.frameOf(beat), { pod: key }));
  const verdict = attempt?.verdicts?.find((one) => one.node === node);
  const findings = evidence && { evidence, lastAttempt: attempt };
  const everywhere = findings ? preFilterRejections(findings) : [];
  const found = findings && everywhere.length === 0 ? rejectionsOn(findings, node) : everywhere;
  const rejections = found.map(inWords);
  if (rejections.length > 0) {
    return reason(isDecided ? "WhyNot.WasRejected" : "WhyNot.IsRejected", { ...names, rejections });
  }
  if (!isDecided && attempt?.chosen === node)
    return reason("WhyNot.WasRefused", { ...names, why: pod.message ?? "" });
  if (!attempt || !isDecided)
    return reason(attempt ? "WhyNot.WouldFitNow" : "WhyNot.Untried", names);
  if (verdict) return byScore(attempt, node);
  if (!evidence?.nodes[node]) return reason("WhyNot.CameLater", names);
  if (attempt.batchHint?.taken)
    return reason("WhyNot.Batched", { ...names, other: podName(attempt.batchHint.rankedFor) });
  return reason(attempt.usedNomination ? "WhyNot.Nominated" : "WhyNot.NotExamined", names);
}

/** From its group's last cycle, in which the members before it held their trial nodes. */
async function whyMemberNotThere(run: Run, until: number, key: PodKey, node: string) {
  const beat = run.beats.findLastIndex(
    ({ lead, trial }, index) =>
      !trial &&
      (index <= until || lead === run.beats[until].lead) &&
      lead.type === "groupCycle" &&
      lead.members.includes(key),
  );
  const { lead: cycle, records, frame } = run.beats[beat] ?? {};
  if (cycle?.type !== "groupCycle") return undefined;
  const names = { pod: podName(key), node, group: narrateCycle(cycle) };
  const placement = cycle.placements.find(({ nodes }) => nodes?.includes(node) ?? true);
  if (!placement) return reason("WhyNot.InNoPlacement", names);
  const turn = placement.trials.findIndex(({ pod }) => pod === key);
  if (turn < 0) return reason("WhyNot.HadNoTurn", names);
  if (placement.trials[turn].node === node) return reason("WhyNot.OnlyOnTrial", names);

  const suppose = placement.trials
    .slice(0, turn)
    .flatMap((one) => (one.node ? { pod: one.pod, node: one.node } : []));
  const evidence = await run.query("evidence", frame, { pod: key, beforeAttempt: true, suppose });
  const found = evidence?.preFilter.length ? evidence.preFilter : evidence?.nodes[node]?.rejections;
  if (found) return reason("WhyNot.RejectedOnTrial", { ...names, rejections: found.map(inWords) });
  await run.unabridge(beat);
  const attempt = records.filter((one) => one.type === "attempt").find(({ pod }) => pod === key);
  const own = attempt?.verdicts?.find((one) => one.node === node)?.rejection;
  if (own) return reason("WhyNot.RejectedOnTrial", { ...names, rejections: inWords(own) });
  return attempt?.chosen && attempt.scores?.[node]
    ? byScore(attempt, node)
    : reason("WhyNot.GroupDecided", names);
}

function inWords(rejection: Rejection): Reason {
  return reason("WhyNot.Rejection", { why: whyRejected(rejection), plugin: rejection.plugin });
}

function byScore(attempt: AttemptRecord, node: string): Reason {
  const { scores = {}, chosen: winner = "", tieWentByOrder } = attempt;
  const [its, best] = [scores[node] ?? {}, scores[winner] ?? {}];
  const [score, winning] = [totalScore(its), totalScore(best)];
  if (score === winning)
    return reason(tieWentByOrder ? "WhyNot.LostByOrder" : "WhyNot.LostTheDraw", {
      node,
      winner,
      score,
    });
  const losses = Object.keys(best)
    .map((plugin) => ({ plugin, points: best[plugin] - its[plugin] }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)
    .map(({ plugin, points }) => reason("WhyNot.Loss", { plugin, points }));
  return reason("WhyNot.Lost", { node, winner, by: winning - score, score, winning, losses });
}
