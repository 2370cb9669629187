// Only the plugins that tell the nodes apart, stacked.
import type { Reason } from "../../../base/reason.ts";
import type { AttemptRecord } from "../../../engine/trace.ts";
import { totalScore } from "../../../model/store/plugin-turns.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import { type Colour, hue } from "../palette.ts";
import * as kit from "../pieces.ts";
import { label, paragraph, pill, plain, QUIET, reason, SMALL, strong } from "../text.ts";

const BAR = 22;
const COMMON: kit.Look = { stroke: "edge", dashed: true, thickness: 0.8, radius: 1 };

/** By plugin: a word for its part of a bar, what it rewards, and its hue. */
const PLUGINS: Record<string, [word: string, meaning: string, hue: number]> = {
  NodeResourcesFit: ["ScoreWord.Room", "Score.LeastAllocated", 2],
  NodeResourcesBalancedAllocation: ["ScoreWord.Balance", "Score.Balance", 7],
  NodeAffinity: ["ScoreWord.Labels", "Score.Labels", 3],
  TaintToleration: ["ScoreWord.Taints", "Score.Taints", 1],
  PodTopologySpread: ["ScoreWord.Spread", "Score.Spread", 0],
  InterPodAffinity: ["ScoreWord.Pods", "Score.Pods", 4],
  ImageLocality: ["ScoreWord.Image", "Score.Image", 5],
  VolumeBinding: ["ScoreWord.Storage", "Score.Storage", 6],
};
const STRATEGIES: Record<string, [word: string, meaning: string] | undefined> = {
  MostAllocated: ["ScoreWord.Packing", "Score.MostAllocated"],
  RequestedToCapacityRatio: ["ScoreWord.Shape", "Score.Shape"],
};

/** Each plugin that scores the nodes differently, and by how much, the widest first. */
export function scorersThatDiffer({ scores = {} }: AttemptRecord): [plugin: string, by: number][] {
  const rows = Object.values(scores);
  const range = (plugin: string) => {
    const all = rows.map((row) => row[plugin]);
    return kit.most(all) - all.reduce((a, b) => Math.min(a, b));
  };
  return Object.keys(rows[0] ?? {})
    .map((plugin): [string, number] => [plugin, range(plugin)])
    .filter(([, by]) => by > 0)
    .sort((a, b) => b[1] - a[1]);
}

export function scoresLayer({ focus, chosen, showsVerdicts, evidenceOn }: FocusedContext): Layer {
  const { attempt, evidence } = focus;
  const scores = attempt?.scores;
  if (!attempt || !scores || !showsVerdicts) return {};
  const scorers = scorersThatDiffer(attempt).map(([plugin]) => {
    const [word, meaning, number = 6] = Object.hasOwn(PLUGINS, plugin) ? PLUGINS[plugin] : [];
    const strategy = plugin === "NodeResourcesFit" && STRATEGIES[evidence.scoring?.strategy ?? ""];
    const change = attempt.balance && meaning === "Score.Balance" && [word, "Score.BalanceChange"];
    const [short, long] = (strategy || change || [word, meaning]).map(
      (code) => code && reason(code),
    );
    return { plugin, word: short || plugin, meaning: long, colour: hue(number) };
  });
  const telling = (row: Record<string, number>) =>
    kit.sum(scorers.map(({ plugin }) => row[plugin]));
  const rows = Object.values(scores);
  const longest = kit.most(rows.map(telling));
  const common = totalScore(rows[0]) - telling(rows[0]);
  const alike = Object.keys(rows[0]).length - scorers.length;
  const hasImages = scorers.some(({ plugin }) => plugin === "ImageLocality");

  // What every node gets is not drawn to scale.
  const stub =
    common > 0
      ? commonPart(kit.padded(label(common, { size: 11, colour: "muted" }), 5, 0))
      : kit.rect(1.5, BAR, { fill: "edge" });

  return {
    score: ({ name }, width) => {
      if (!Object.hasOwn(scores, name)) return false;
      const total = totalScore(scores[name]);
      const type = { bold: true, colour: name === chosen ? "accent" : "ink" } as const;
      if (scorers.length === 0) return label(reason("Scores.Total", { total }), type, width);
      const perPoint = (width - label(longest + common, type).width - stub.width - 8) / longest;
      const parts = scorers.map(({ plugin, word, colour }) => {
        const points = scores[name][plugin];
        return (
          points > 0 &&
          kit.about(segment(word, points, points * perPoint, colour), { names: [plugin] })
        );
      });
      const stack = kit.row([stub, ...parts], 0);
      return kit.row([stack, label(total, type)], 5);
    },
    outcome: ({ name }) =>
      attempt.tied?.includes(name) && name !== chosen
        ? [{ text: reason("Scores.Tied"), colour: "muted" }]
        : [],
    traits: (node, width) => [
      hasImages &&
        evidenceOn(node).images &&
        pill("check", reason("Scores.HasImage"), width, "good"),
    ],
    below: (width) => {
      const entries = scorers.map(({ plugin, word, meaning, colour }) => {
        const text = meaning
          ? reason("Scores.Legend", { word: strong(word), meaning, plugin })
          : strong(plugin);
        const swatch = kit.padded(kit.rect(11, 11, lookOf(colour)), 0, 2);
        return kit.about(kit.row([swatch, paragraph(text, width - 16, { size: SMALL })], 5, 0), {
          names: [plugin],
        });
      });
      const rest = scorers.length
        ? reason("Scores.Others", { count: alike, points: common })
        : reason("Scores.AllAlike");
      return kit.flow(
        [
          ...entries,
          (common > 0 || scorers.length === 0) &&
            kit.row(
              [scorers.length > 0 && kit.rect(11, 11, COMMON), paragraph(rest, width - 16, QUIET)],
              5,
            ),
        ],
        width,
        14,
        3,
      );
    },
    likeness: ({ name }) => scores[name] && totalScore(scores[name]),
  };
}

function commonPart(words: kit.Piece): kit.Piece {
  return kit.framed(kit.sized(words, 0, BAR), COMMON);
}

function segment(word: Reason | string, points: number, width: number, colour: Colour): kit.Piece {
  const fitting = [`${plain(word)} ${strong(points)}`, strong(points)]
    .map((text) => label(text, { size: 11 }))
    .find((text) => text.width + 6 <= width);
  return kit.framed(kit.sized(fitting ?? kit.space(0, 0), width, BAR, 0.5), lookOf(colour));
}

/** Paler than a pod, so that nobody takes it for one. */
function lookOf(colour: Colour): kit.Look {
  return { fill: colour, tint: 0.26, stroke: colour, thickness: 0.8, radius: 1 };
}
