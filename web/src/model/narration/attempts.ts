import { firstFew, type Operand, type Reason, reasonsIn } from "../../base/reason.ts";
import type { AttemptRecord, BindingRecord } from "../../engine/trace.ts";
import { type PluginTurn, totalScore } from "../store/plugin-turns.ts";
import { obstacles, whyRejected } from "./obstacles.ts";
import { because, podName } from "./phrases.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export function narrateAttempt(record: AttemptRecord): Reason {
  const node = record.chosen ?? record.node;
  if (!node || record.from !== "Backoff") return narrateOutcome(record);
  const picks = reason("NarrateAttempt.PicksFromBackoff", { node, pod: podName(record.pod) });
  return because(picks, whyChosen(record, node));
}

/** Where the pod goes and why, whichever queue it came from. */
export function narrateOutcome(record: AttemptRecord): Reason {
  const pod = podName(record.pod);
  const node = record.chosen ?? record.node;
  if (node) return because(reason("NarrateAttempt.Picks", { node, pod }), whyChosen(record, node));
  if (record.trialNode && !record.preemption?.node)
    return reason("NarrateAttempt.OnlyOnTrial", { pod, node: record.trialNode });
  if (record.nodeCount === 0) return reason("NarrateAttempt.NoNodes", { pod });
  if (record.rejectedBy?.length) {
    const why = whyNowhere(record, record.rejectedBy);
    const nominated = record.preemption?.node;
    return nominated
      ? reason("NarrateAttempt.RejectedButPreempts", { pod, why, node: nominated })
      : reason("NarrateAttempt.Rejected", { pod, why });
  }
  return record.message
    ? reason("NarrateAttempt.Fails", { pod, message: withoutFullStop(record.message) })
    : reason("NarrateAttempt.FailsWithError", { pod });
}

/** Each scored node's total, highest first. */
export function totals({ scores = {} }: AttemptRecord): { node: string; total: number }[] {
  return Object.entries(scores)
    .map(([node, byPlugin]) => ({ node, total: totalScore(byPlugin) }))
    .sort((a, b) => b.total - a.total);
}

function whyNowhere(record: AttemptRecord, rejectors: string[]): Operand[] {
  if (record.preFilter) return [withoutFullStop(whyRejected(record.preFilter))];
  const found = obstacles(record);
  // A large run keeps no verdicts.
  return found.length
    ? found
    : [reason("NarrateAttempt.RejectedBy", { plugins: firstFew(rejectors) })];
}

function whyChosen(record: AttemptRecord, chosen: string): Reason | undefined {
  if (record.usedNomination) return reason("NarrateAttempt.NominatedFits");
  if (record.batchHint?.taken)
    return reason("NarrateAttempt.TakesHint", { other: podName(record.batchHint.rankedFor) });
  const ranking = totals(record);
  if (ranking.length < 2) {
    const fitting = record.verdicts?.filter(({ rejection }) => !rejection);
    if (fitting?.length !== 1) return undefined;
    const others = obstacles(record);
    return others.length
      ? reason("NarrateAttempt.OnlyFitBecause", { why: others })
      : reason("NarrateAttempt.OnlyFit");
  }
  const [{ total: score }, next] = ranking;
  if (next.total < score) {
    const { node: rival, total: rivalScore } = next;
    const merit = meritOf(record, chosen, rival);
    return reason("NarrateAttempt.ScoresBest", { score, rival, rivalScore, merit });
  }
  const tied = ranking.filter(({ node, total }) => total === score && node !== chosen);
  const [ties, tiesWithMany] = record.tieWentByOrder
    ? ["NarrateAttempt.TiesByOrder", "NarrateAttempt.TiesWithManyByOrder"]
    : ["NarrateAttempt.Ties", "NarrateAttempt.TiesWithMany"];
  return tied.length > 2
    ? reason(tiesWithMany, { count: tied.length, score })
    : reason(ties, { rivals: tied.map(({ node }) => node), score });
}

const MERITS: Record<string, string> = {
  NodeResourcesFit: "NarrateMerit.Fullness",
  NodeResourcesBalancedAllocation: "NarrateMerit.Balance",
  NodeAffinity: "NarrateMerit.Labels",
  TaintToleration: "NarrateMerit.Taints",
  PodTopologySpread: "NarrateMerit.Spread",
  InterPodAffinity: "NarrateMerit.Neighbours",
  ImageLocality: "NarrateMerit.Images",
  VolumeBinding: "NarrateMerit.Storage",
};

/** What the plugin looks at that gave a node most of its lead. */
function meritOf({ scores = {}, balance }: AttemptRecord, node: string, rival: string): Reason {
  const lead = (plugin: string) => scores[node][plugin] - scores[rival][plugin];
  const [plugin] = Object.keys(scores[node]).sort((a, b) => lead(b) - lead(a));
  if (balance && plugin === "NodeResourcesBalancedAllocation")
    return reason("NarrateMerit.BalanceChange", balance[node]);
  const code = Object.hasOwn(MERITS, plugin) ? MERITS[plugin] : "NarrateMerit.OfPlugin";
  return reason(code, { plugin });
}

export function narratePluginTurn(turn: PluginTurn): Reason {
  if (turn.point === "score") return reason("NarratePlugin.Scores", { plugin: turn.plugin });
  const { plugin, saw, rejected } = turn;
  if (rejected.length === 0) return reason("NarratePlugin.Passes", { plugin, count: saw });
  const nodes = firstFew(rejected.map(({ node }) => node));
  const only = rejected.length === 1 ? rejected[0].rejection : undefined;
  return because(reason("NarratePlugin.Rejects", { plugin, nodes }), only && whyRejected(only));
}

export function narrateBinding(record: BindingRecord): Reason {
  const { node, message = "" } = record;
  const pod = podName(record.pod);
  const plugins = record.plugins?.length ? firstFew(record.plugins) : undefined;
  switch (record.stage) {
    case "assumed":
      return reason("NarrateBinding.Assumed", { pod, node });
    case "waiting":
      return plugins
        ? reason("NarrateBinding.WaitsForPlugins", { pod, node, plugins })
        : reason("NarrateBinding.WaitsForPermit", { pod, node });
    case "allowed":
      return reason("NarrateBinding.Allowed", { pod, node });
    case "preBind":
      return record.messageCode === "DynamicResources.AwaitingCondition"
        ? reason("NarrateBinding.AwaitsDriver", { pod, node, why: message })
        : reason("NarrateBinding.PreBind", { pod, node, plugins: plugins ?? "PreBind" });
    case "bound":
      return reason("NarrateBinding.Bound", { pod, node });
    case "failed": {
      const fails = plugins
        ? reason("NarrateBinding.FailsInPlugin", { pod, node, plugins })
        : reason("NarrateBinding.Fails", { pod, node });
      return because(fails, withoutFullStop(message));
    }
  }
}

function withoutFullStop(message: string): string {
  return message.replace(/\.$/, "");
}
