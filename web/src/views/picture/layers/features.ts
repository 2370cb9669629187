// The features that the pod needs of a kubelet, and whether each node declares them.
import type { FocusedContext, Layer } from "../layer.ts";
import { about } from "../pieces.ts";
import { pill, reason, strong } from "../text.ts";

export function featuresLayer({ focus, showsVerdicts, evidenceOn }: FocusedContext): Layer {
  const { features } = focus.evidence;
  if (!features) return {};
  return {
    asks: [reason("Features.Needs", { features: features.map(strong) })],
    traits: (node, width) =>
      features.map((name) => {
        const isDeclared = !evidenceOn(node).undeclared?.includes(name);
        // The names are long, and the heading has them.
        const feature = features.length > 1 ? name : reason("Features.TheFeature");
        const text = reason(isDeclared ? "Features.Declared" : "Features.Undeclared", { feature });
        const answer = showsVerdicts
          ? pill(isDeclared ? "check" : "cross", text, width, isDeclared ? "good" : "bad")
          : pill(undefined, text, width, "muted");
        return about(answer, { names: [name] });
      }),
    wordsFor: ({ plugin }) =>
      plugin === "NodeDeclaredFeatures" ? reason("Features.Lacking") : undefined,
    likeness: (node) => evidenceOn(node).undeclared,
  };
}
