// Each taint on its node, the toleration that answers it or none, and the time that a pod has left.
import { firstFew } from "../../../base/reason.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { taintText } from "../../../model/actions/node-traits.ts";
import { countdown } from "../../widgets/format.ts";
import type { Context, Layer } from "../layer.ts";
import { withoutPrefixes } from "../names.ts";
import { about, flow, type Maybe } from "../pieces.ts";
import { label, marked, pill, QUIET, reason, SMALL, strong } from "../text.ts";

const MOST_TAINTS = 3;

export function taintsLayer(context: Context): Layer {
  const { focus, showsVerdicts, clock } = context;
  const tolerations =
    focus?.evidence.tolerations.map((text) => strong(withoutPrefixes(text))) ?? [];

  function traits(node: NodeView, width: number): Maybe[] {
    const { toleratedBy = [] } = context.evidenceOn(node);
    const taints = node.taints
      .map((taint, index) => ({ taint, isTolerated: !!toleratedBy[index] }))
      .sort((a, b) => Number(a.isTolerated) - Number(b.isTolerated));
    const drawn = taints.slice(0, MOST_TAINTS).map(({ taint, isTolerated }) => {
      const text = withoutPrefixes(taintText(taint));
      const isSoft = taint.effect === "PreferNoSchedule";
      const answer = isTolerated
        ? marked("check", reason("Taints.Tolerated"), width, { size: SMALL, colour: "good" })
        : isSoft && marked("dash", reason("Taints.Avoided"), width, QUIET);
      const sign = pill(undefined, reason("Taints.Taint", { taint: strong(text) }), width, "warn");
      const names = [taint.key, text, taintText(taint), taint.effect];
      return about(flow([sign, showsVerdicts && answer], width), { names });
    });
    const more = taints.length - MOST_TAINTS;
    return [...drawn, more > 0 && label(reason("Picture.More", { count: more }), QUIET, width)];
  }

  const tolerates = tolerations.length
    ? reason("Taints.Tolerates", { tolerations: firstFew(tolerations) })
    : reason("Taints.ToleratesNothing");
  return {
    asks: focus ? [tolerates] : [],
    traits,
    markOf: ({ evictAt, terminating }) =>
      evictAt === undefined || terminating
        ? undefined
        : { icon: "timer", note: reason("Taints.EvictedIn", { time: countdown(evictAt - clock) }) },
    wordsFor: ({ detailCode }) =>
      detailCode === "TaintToleration.NotTolerated" ? reason("Taints.NotTolerated") : undefined,
    likeness: ({ taints }) => taints,
  };
}
