import { firstFew, type Reason, reasonsIn } from "../../base/reason.ts";
import type { Answer, EventRecord, HintAnswer } from "../../engine/trace.ts";
import { objectName, podName } from "./phrases.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export function narrateEvent(record: EventRecord): Reason {
  const { answers, keptFor = [] } = record;
  const event = eventName(record);
  if (answers.length === 1) {
    const [only] = answers;
    return reason(only.woken ? "NarrateEvent.Wakes" : "NarrateEvent.DoesNotWake", {
      event: record.replayed ? reason("NarrateEvent.KeptDuringAttempt", { event }) : event,
      pod: podName(only.pod),
      why:
        only.why === "OtherSubscribers"
          ? reason("NarrateAnswer.NotItsRejectors")
          : answerReason(only, record),
    });
  }
  if (answers.length > 0) {
    const woken = answers.filter((answer) => answer.woken).map(({ pod }) => podName(pod));
    const asleep = answers.length - woken.length;
    if (woken.length === 0) return reason("NarrateEvent.WakesNone", { event, count: asleep });
    if (asleep === 0) return reason("NarrateEvent.WakesAll", { event, pods: firstFew(woken) });
    return reason("NarrateEvent.WakesSome", { event, pods: firstFew(woken), count: asleep });
  }
  return keptFor.length > 0
    ? reason("NarrateEvent.IsKept", { event, pods: firstFew(keptFor.map(podName)) })
    : reason("NarrateEvent.FindsNoPod", { event });
}

/** Why one pod woke or slept on, as a clause. */
export function answerReason(answer: Answer, { subscribers }: EventRecord): Reason | string {
  const { detail } = answer;
  switch (answer.why) {
    case "HintSaidQueue":
    case "HintSaidSkip":
      return reason("NarrateAnswer.Hints", { hints: decidingHints(answer).map(plainHint) });
    case "Wildcard":
      return reason("NarrateAnswer.Wildcard");
    case "NoRejectors":
      return reason("NarrateAnswer.NoRejectors");
    case "HintsOff":
      return reason("NarrateAnswer.HintsOff");
    case "NoSubscriber":
      return reason("NarrateAnswer.NoSubscriber");
    case "OtherSubscribers":
      return reason("NarrateAnswer.OtherSubscribers", {
        plugins: firstFew(subscribers, 2),
        count: subscribers.length,
      });
    case "PreCheck":
      return detail
        ? reason("NarrateAnswer.PreCheckBecause", { why: detail })
        : reason("NarrateAnswer.PreCheck");
    case "Gated":
      return reason("NarrateAnswer.Gated");
    case "NotAddressed":
      return detail ?? reason("NarrateAnswer.NotAddressed");
  }
}

const HINT_ANSWERS: Record<HintAnswer["answer"], string> = {
  Queue: "NarrateAnswer.SaysQueue",
  QueueSkip: "NarrateAnswer.SaysSkip",
  Error: "NarrateAnswer.HintFails",
};

export function hintAnswer({ plugin, answer }: HintAnswer): Reason {
  return reason(HINT_ANSWERS[answer], { plugin });
}

/** The hints that settled an answer. */
function decidingHints({ hints = [], woken }: Answer): HintAnswer[] {
  return hints.filter(({ answer }) => !woken || answer !== "QueueSkip");
}

/** A built-in hint's reason tells what changed, and so can stand alone. */
function plainHint(hint: HintAnswer): Reason | string {
  const { plugin, answer, reasonCode } = hint;
  if (answer === "Error")
    return reason("NarrateAnswer.HintWithReason", { answer: hintAnswer(hint), why: hint.reason });
  switch (reasonCode) {
    case "Queue.NoHint":
    case "Queue.HintsOff":
      return reason("NarrateAnswer.AlwaysRetries", { plugin });
    case "ScriptedPlugin.ScriptSaysSo":
    case "ExternalPlugin.HintSaysSo":
      return answer === "Queue"
        ? reason("NarrateAnswer.AsksForRetry", { plugin })
        : reason("NarrateAnswer.SeesNoUse", { plugin });
    default:
      return hint.reason || hintAnswer(hint);
  }
}

/** For a log: the real scheduler's label for the event, and what the hints said for a lone pod. */
export function eventAsLogged({ event, answers }: EventRecord): Reason | string {
  const hints = answers.length === 1 ? decidingHints(answers[0]).map(hintAnswer) : [];
  return hints.length ? reason("NarrateEvent.WithHints", { event, hints }) : event;
}

/** By the action that ends the event's label. Any other is an update. */
const EVENT_NAMES: Record<string, string> = {
  Add: "NameEvent.Added",
  Delete: "NameEvent.Deleted",
  UpdateNodeAllocatable: "NameEvent.Allocatable",
  UpdateNodeLabel: "NameEvent.Labels",
  UpdateNodeTaint: "NameEvent.Taints",
  UpdateNodeCondition: "NameEvent.Conditions",
  UpdateNodeAnnotation: "NameEvent.Annotations",
  UpdateNodeDeclaredFeature: "NameEvent.Features",
  UpdatePodLabel: "NameEvent.Labels",
  UpdatePodScaleDown: "NameEvent.ScaleDown",
  UpdatePodToleration: "NameEvent.Tolerations",
  UpdatePodTolerations: "NameEvent.Tolerations",
  UpdatePodSchedulingGatesEliminated: "NameEvent.Gates",
  UpdatePodGeneratedResourceClaim: "NameEvent.Claim",
};

function eventName({ event, object }: EventRecord): Reason {
  if (event === "UnschedulableTimeout") return reason("NameEvent.Flush");
  if (event === "ForceActivate") return reason("NameEvent.Activation");
  if (!object) return reason("NameEvent.Unnamed");
  const action = Object.keys(EVENT_NAMES).find((name) => event.endsWith(name));
  return reason(action ? EVENT_NAMES[action] : "NameEvent.Updated", { object: objectName(object) });
}
