// What each node answers the pod in focus.
import type { NodeView } from "../../engine/protocol.ts";
import type { Rejection } from "../../engine/trace.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Focus } from "../../model/store/focus.ts";
import { preFilterRejections, rejectionsOn, wasExamined } from "../../model/store/rejections.ts";
import type { Context, VerdictLine } from "./layer.ts";
import { withoutPrefixes } from "./names.ts";
import { about, column, type Piece } from "./pieces.ts";
import { marked, plain, reason } from "./text.ts";

const MOST_REJECTIONS = 3;

function verdictLines(context: Context, node: NodeView): VerdictLine[] {
  const { focus, layers, showsVerdicts, chosen } = context;
  if (!focus || !showsVerdicts || preFilterRejections(focus).length > 0) return [];
  const own = layers.map((layer) => layer.verdict?.(node)).find(Boolean);
  if (own) return own;
  const outcome = layers.flatMap((layer) => layer.outcome?.(node) ?? []);
  if (!wasExamined(focus, node.name)) {
    return [{ text: reason("NodeAnswer.NotExamined"), colour: "muted", icon: "dash" }];
  }
  const rejections = rejectionsOn(focus, node.name).slice(0, MOST_REJECTIONS);
  if (rejections.length > 0) {
    const lines = rejections.map((rejection) => refusal(context, rejection, node));
    const distinct = new Map(lines.map((line) => [plain(line.text), line])).values();
    // Where preemption wins the node, that is the news, and the rejection only its cause.
    if (focus.preemption?.node === node.name && outcome.length > 0) return outcome;
    return [...distinct, ...outcome];
  }
  if (focus.setback?.node === node.name) {
    return [{ text: reason("NodeAnswer.Lost"), colour: "bad", icon: "cross" }];
  }
  if (chosen === node.name) return [choice(focus, !context.story.hasRun), ...outcome];
  // A score says that the node fits.
  if (outcome.length > 0 || layers.some((layer) => layer.score?.(node, 100))) return outcome;
  return [fit(context, focus, node)];
}

function fit({ layers }: Context, focus: Focus, node: NodeView): VerdictLine {
  const { attempt, lastAttempt, isPartial, pod, evidence } = focus;
  if (isPartial) return { text: reason("NodeAnswer.PassesSoFar"), colour: "muted" };
  const unasked = attempt
    ? []
    : (pod.rejectedBy ?? []).filter((plugin) => !evidence.plugins.includes(plugin));
  if (unasked.length > 0)
    return { text: reason("NodeAnswer.Unasked", { plugins: unasked }), colour: "muted" };
  const answer = reason(attempt || !lastAttempt ? "NodeAnswer.Fits" : "NodeAnswer.WouldFitNow");
  const more = layers.map((layer) => layer.wordsForFit?.(node)).find(Boolean);
  return {
    text: more ? reason("NodeAnswer.With", { answer, more }) : answer,
    colour: "good",
    icon: "check",
  };
}

export function verdict(context: Context, node: NodeView, width: number): Piece {
  const lines = verdictLines(context, node).map(({ text, colour, icon }) =>
    marked(icon, text, width, { size: 12.5, colour, bold: colour !== "muted" }, 6),
  );
  return about(column(lines, 2), { className: "verdict" });
}

function refusal({ layers, focus }: Context, rejection: Rejection, node: NodeView): VerdictLine {
  const { plugin, detail } = rejection;
  const short = layers.map((layer) => layer.wordsFor?.(rejection, node)).find(Boolean);
  const why = withoutPrefixes(whyRejected(rejection));
  const isOld = !focus?.attempt && !focus?.evidence.plugins.includes(plugin);
  const attributed = reason(isOld ? "NodeAnswer.LastWord" : "NodeAnswer.ByPlugin", { plugin, why });
  const text = short ?? (detail && !isOld ? why : attributed);
  return { text, colour: "bad", icon: "cross" };
}

/** A reconstruction cannot tell how a tie would go. */
function choice({ attempt, evidence }: Focus, isReconstructed: boolean): VerdictLine {
  const { usedNomination, batchHint, tied, scores, verdicts = [], narrowedBy } = attempt ?? {};
  const sawAll = narrowedBy ?? verdicts.length >= Object.keys(evidence.nodes).length;
  const causes: [unknown, string][] = [
    [usedNomination, "NodeAnswer.Nominated"],
    [batchHint?.taken, "NodeAnswer.Batched"],
    [tied && isReconstructed, "NodeAnswer.TiedForBest"],
    [tied, attempt?.tieWentByOrder ? "NodeAnswer.WonByOrder" : "NodeAnswer.WonTheDraw"],
    [scores, "NodeAnswer.HighestScore"],
    [sawAll && verdicts.filter(({ rejection }) => !rejection).length === 1, "NodeAnswer.OnlyFit"],
  ];
  const [, code = "NodeAnswer.Chosen"] = causes.find(([holds]) => holds) ?? [];
  const text = reason(code, batchHint?.taken ? { other: podName(batchHint.rankedFor) } : undefined);
  return { text, colour: "accent", icon: "check" };
}
