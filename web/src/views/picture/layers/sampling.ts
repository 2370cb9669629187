// Every node as a dot: those that the search examined, and those that it never reached.
import { skippedTheSearch } from "../../../model/store/plugin-turns.ts";
import type { FocusedContext, Layer } from "../layer.ts";
import * as kit from "../pieces.ts";
import { label, paragraph, reason, SMALL, strong } from "../text.ts";

const MOST_DOTS = 1000;

export function samplingLayer({
  focus: { attempt },
  view,
  chosen,
  showsVerdicts,
}: FocusedContext): Layer {
  if (!attempt?.verdicts || !showsVerdicts) return {};
  const visits = new Map(attempt.verdicts.map(({ node, rejection }) => [node, !rejection]));
  const fitting = [...visits.values()].filter(Boolean).length;
  const size = view.nodes.length > 300 ? 9 : 12;
  const dots = {
    chosen: kit.framed(kit.icon("check", "paper", size), { fill: "accent", radius: 2 }),
    fits: kit.rect(size, size, { fill: "good", radius: size / 2 }),
    rejected: kit.icon("cross", "bad", size),
    unseen: kit.rect(size, size, { stroke: "edge", thickness: 0.8, radius: size / 2 }),
  };
  const dotOf = (name: string) =>
    name === chosen
      ? dots.chosen
      : !visits.has(name)
        ? dots.unseen
        : visits.get(name)
          ? dots.fits
          : dots.rejected;
  const legend = [
    [dots.fits, "Sampling.Fit", fitting],
    [dots.rejected, "Sampling.Rejected", visits.size - fitting],
    [dots.unseen, "Sampling.Unseen", view.nodes.length - visits.size],
  ] as const;
  const keys = legend.map(
    ([dot, code, count]) =>
      count > 0 && kit.row([dot, label(reason(code, { count }), { size: SMALL })], 5),
  );
  const counts = {
    examined: strong(visits.size),
    all: strong(view.nodes.length),
    fitting: strong(fitting),
  };
  // The search also ends early at an error, or where a plugin, a nomination or batching names the nodes.
  const hadEnough =
    visits.size < view.nodes.length &&
    attempt.chosen &&
    !attempt.narrowedBy &&
    !skippedTheSearch(attempt);
  const summary = reason(hadEnough ? "Sampling.Stopped" : "Sampling.Examined", counts);
  // Each dot of a huge cluster stands for several nodes in a row.
  const stride = Math.ceil(view.nodes.length / MOST_DOTS);
  const shown = view.nodes.filter(({ name }, index) => index % stride === 0 || name === chosen);
  return {
    above: (width) =>
      kit.column([
        kit.flow([paragraph(summary, width), kit.flow(keys, width, 14, 3)], width, 14, 3),
        kit.flow(
          shown.map(({ name }) => dotOf(name)),
          width,
          3,
        ),
      ]),
  };
}
