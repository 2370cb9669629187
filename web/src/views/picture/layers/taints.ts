// Each taint on its node, the toleration that answers it or none, and the time that a pod has left.
import { firstFew, type Reason } from "../../../base/reason.ts";
import type { Comparison } from "../../../engine/evidence.ts";
import type { NodeView, PodView, Taint } from "../../../engine/protocol.ts";
import { taintText } from "../../../model/actions/node-traits.ts";
import { timeLeft } from "../../../model/narration/phrases.ts";
import type { Context, Layer, PodMark } from "../layer.ts";
import { withoutPrefixes } from "../names.ts";
import * as kit from "../pieces.ts";
import { label, marked, paragraph, QUIET, reason, SMALL, strong } from "../text.ts";

const MOST_TAINTS = 3;
const STRIPE = 9;

export function taintsLayer(context: Context): Layer {
  const { focus, view, showsVerdicts, clock, evidenceOn } = context;
  const tolerations = focus?.evidence.tolerations.map(tolerationInWords) ?? [];
  const evictsSome = view.pods.some(({ evictAt, terminating }) => evictAt ?? terminating);

  // The cordon, which is drawn anyway, says the same as its taint.
  const drawnOn = ({ taints }: NodeView) =>
    taints.filter(
      (taint) =>
        !(focus && taint.ofCordon) && !context.layers.some((one) => one.standsFor?.(taint)),
    );

  function answerTo(
    { effect }: Taint,
    isTolerated: boolean,
    width: number,
    why: Reason | undefined,
  ): kit.Maybe {
    const words = (code: string) => why ?? reason(code);
    if (isTolerated)
      return marked("check", words("Taints.Tolerated"), width, { size: SMALL, colour: "good" });
    return effect === "PreferNoSchedule"
      ? marked("dash", words("Taints.Avoided"), width, QUIET)
      : marked("cross", words("Taints.NotTolerated"), width, { size: SMALL, colour: "bad" });
  }

  function traits(node: NodeView, width: number): kit.Maybe[] {
    const { toleratedBy, comparisons } = evidenceOn(node);
    const taints = node.taints
      .map((taint, index) => ({
        taint,
        isTolerated: !!toleratedBy?.[index],
        comparison: comparisons?.[index],
      }))
      .filter(({ taint }) => drawnOn(node).includes(taint))
      .sort((a, b) => Number(a.isTolerated) - Number(b.isTolerated));
    const isEvicting = !!focus?.pod.evictAt && focus.pod.node === node.name;
    const isAnswered = !!toleratedBy && (showsVerdicts || isEvicting);
    const inner = width - STRIPE - 10;
    const drawn = taints.slice(0, MOST_TAINTS).map(({ taint, isTolerated, comparison }) => {
      const why = comparison && compared(taint, comparison, isTolerated);
      const text = withoutPrefixes(taintText(taint));
      const words = paragraph(
        reason("Taints.Taint", { taint: strong(text) }),
        inner,
        { size: SMALL },
        3,
      );
      const names = [taint.key, text, taintText(taint), taint.effect];
      return kit.about(
        barrier(kit.column([words, isAnswered && answerTo(taint, isTolerated, inner, why)], 0)),
        { names },
      );
    });
    const more = taints.length - MOST_TAINTS;
    return [...drawn, more > 0 && label(reason("Picture.More", { count: more }), QUIET, width)];
  }

  function markOf({ evictAt, terminating, mayStay }: PodView): PodMark | undefined {
    if (terminating) return undefined;
    if (evictAt)
      return {
        icon: "timer",
        note: reason("Taints.EvictedIn", { time: timeLeft(evictAt, clock) }),
      };
    return mayStay && evictsSome ? { note: reason("Taints.Stays") } : undefined;
  }

  const tolerates = tolerations.length
    ? reason("Taints.Tolerates", { tolerations: firstFew(tolerations) })
    : reason("Taints.ToleratesNothing");
  return {
    asks: view.nodes.some((node) => evidenceOn(node).toleratedBy && drawnOn(node).length > 0)
      ? [tolerates]
      : [],
    traits,
    markOf,
    wordsFor: ({ plugin }) => (plugin === "TaintToleration" ? reason("Taints.KeptOff") : undefined),
    likeness: ({ taints }) => taints,
  };
}

function compared(
  { value = "" }: Taint,
  comparison: Comparison,
  holds: boolean,
): Reason | undefined {
  const { operator, bound = "", notANumber } = comparison;
  if (!operator) return undefined;
  if (notANumber) return reason("Taints.NotANumber");
  const above = holds ? "Taints.Above" : "Taints.NotAbove";
  const below = holds ? "Taints.Below" : "Taints.NotBelow";
  return reason(operator === "Gt" ? above : below, { value, bound });
}

/** Striped at one end, as a road block is. */
function barrier(content: kit.Piece): kit.Piece {
  const inner = kit.padded(content, 5, 3);
  const whole = kit.row(
    [kit.padded(kit.hatch(STRIPE - 3, inner.height - 3, "warn", 1.8), 1.5), inner],
    0,
  );
  return kit.framed(whole, { fill: "warn", tint: 0.11, radius: 3 });
}

/** It comes as `kubectl describe` prints it: `key:NoExecute for 300s`. */
function tolerationInWords(text: string): string {
  const [toleration, time] = withoutPrefixes(text).split(" for ");
  return strong(time ? reason("Taints.ForTime", { toleration, time }) : toleration);
}
