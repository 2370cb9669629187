// Each pod's priority, who may be evicted, each candidate's victims, and why one candidate won.
import { firstFew } from "../../../base/reason.ts";
import type { NodeView } from "../../../engine/protocol.ts";
import { podName } from "../../../model/narration/phrases.ts";
import { rejectionsOn } from "../../../model/store/rejections.ts";
import type { FocusedContext, Layer, VerdictLine } from "../layer.ts";
import { shortPodName } from "../names.ts";
import { reason, strong } from "../text.ts";

const WHY_IT_WON: Record<string, string | undefined> = {
  "DefaultPreemption.OnlyCandidate": "Preemption.OnlyHere",
  "DefaultPreemption.FewestViolations": "Preemption.SparesBudgets",
  "DefaultPreemption.LowestPrioritySum": "Preemption.FewerOrLower",
  "DefaultPreemption.LowestTopPriority": "Preemption.LowestPriority",
};

export function preemptionLayer(context: FocusedContext): Layer {
  const { focus, view, podsByKey, showsVerdicts } = context;
  const { preemption, evidence, pod: preemptor } = focus;
  const candidates = new Map(preemption?.candidates.map((one) => [one.node, one]));
  const nothingFits = view.nodes.every(({ name }) => rejectionsOn(focus, name).length > 0);
  const namesOf = (victims: string[]) =>
    firstFew(
      victims.map((key) => {
        const pod = podsByKey.get(key);
        return pod ? shortPodName(pod) : podName(key);
      }),
      2,
    );

  function outcome(node: NodeView): VerdictLine[] {
    const candidate = candidates.get(node.name);
    if (candidate && node.name === preemption?.node) {
      const victims = namesOf(candidate.victims);
      if (rejectionsOn(focus, node.name).length === 0)
        return [{ text: reason("Preemption.Evicted", { victims }), colour: "accent" }];
      const code = WHY_IT_WON[preemption.decidedByCode ?? ""];
      return [
        { text: reason("Preemption.Evicts", { victims }), colour: "accent", icon: "arrow" },
        { text: code ? reason(code) : (preemption.decidedBy ?? ""), colour: "muted" },
        ...violations(candidate.budgetViolations),
      ];
    }
    if (!nothingFits) return [];
    if (candidate) {
      const text = reason("Preemption.WouldEvict", { victims: namesOf(candidate.victims) });
      return [{ text, colour: "muted" }, ...violations(candidate.budgetViolations)];
    }
    const { evictable = [], resolvable, obstacle } = context.evidenceOn(node).preemption ?? {};
    if (!resolvable || !evidence.mayPreempt || (evictable.length > 0 && !obstacle)) return [];
    const text = reason(evictable.length ? "Preemption.NotEnough" : "Preemption.NobodyLower");
    return [{ text, colour: "muted", icon: "lock" }];
  }

  return {
    asks: [
      reason("Preemption.Priority", { priority: strong(preemptor.priority) }),
      ...(evidence.mayPreempt ? [] : [reason("Preemption.Never")]),
    ],
    marksEveryPod: true,
    markOf: ({ key, node = "", priority }) => {
      if (key === preemptor.key) return undefined;
      const note = reason("Preemption.Priority", { priority });
      if (!node || !showsVerdicts || !nothingFits) return { note };
      if (node === preemption?.node && candidates.get(node)?.victims.includes(key)) {
        return {
          note,
          icon: "cross",
          spoken: reason("Preemption.MustGo"),
          isHollow: true,
          colour: "bad",
        };
      }
      const mayGo =
        !evidence.preemptionRuns ||
        !evidence.mayPreempt ||
        evidence.nodes[node]?.preemption?.evictable.includes(key);
      return mayGo ? { note } : { note, icon: "lock", spoken: reason("Preemption.Safe") };
    },
    outcome,
    likeness: ({ name }) =>
      candidates.get(name)?.victims.map((key) => podsByKey.get(key)?.priority),
  };
}

function violations(count: number): VerdictLine[] {
  const text = reason("Preemption.Violates", { count });
  return count > 0 ? [{ text, colour: "warn", icon: "shield" }] : [];
}
