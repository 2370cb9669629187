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
      why: answerReason(only, record),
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
  const { hints = [], detail } = answer;
  switch (answer.why) {
    case "HintSaidQueue":
      return narrateHints(hints.filter((hint) => hint.answer !== "QueueSkip"));
    case "HintSaidSkip":
      return narrateHints(hints);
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

function narrateHints(answers: HintAnswer[]): Reason {
  const hints = answers.map((hint) => {
    const answer = hintAnswer(hint);
    return hint.reason
      ? reason("NarrateAnswer.HintWithReason", { answer, why: hint.reason })
      : answer;
  });
  return reason("NarrateAnswer.Hints", { hints });
}

function eventName({ event, object }: EventRecord): Reason | string {
  if (event === "UnschedulableTimeout") return reason("NarrateEvent.Flush");
  return object ? reason("NarrateEvent.FromObject", { event, object: objectName(object) }) : event;
}
