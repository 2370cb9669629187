import type { Answer, EventRecord, HintAnswer } from "../../engine/trace.ts";
import { count, list, objectName, podName } from "./phrases.ts";

export function narrateEvent(record: EventRecord): string {
  const { answers, keptFor = [] } = record;
  const event = eventName(record);
  const [only] = answers;
  if (only && answers.length === 1) {
    const late = record.replayed ? ", kept during the attempt," : "";
    const verb = only.woken ? "wakes" : "does not wake";
    return `${event}${late} ${verb} ${podName(only.pod)}: ${answerReason(only, record)}.`;
  }
  if (answers.length > 0) {
    const woken = answers.filter((answer) => answer.woken).map(({ pod }) => podName(pod));
    const asleep = answers.length - woken.length;
    if (woken.length === 0) return `${event} wakes none of the ${count(asleep, "waiting pod")}.`;
    const rest = asleep ? ` and leaves ${count(asleep, "pod")} waiting` : "";
    return `${event} wakes ${list(woken)}${rest}.`;
  }
  if (keptFor.length > 0) {
    return `${event} arrives during an attempt, and is kept for ${list(keptFor.map(podName))}.`;
  }
  return `${event} finds no pod waiting.`;
}

/** Why one pod woke or slept on, as a phrase. */
export function answerReason(answer: Answer, { subscribers }: EventRecord): string {
  const hints = answer.hints ?? [];
  switch (answer.why) {
    case "HintSaidQueue":
      return hintPhrases(hints.filter((hint) => hint.answer !== "QueueSkip"));
    case "HintSaidSkip":
      return hintPhrases(hints);
    case "Wildcard":
      return "no hint is asked";
    case "NoRejectors":
      return "no plugin was to blame for its failure, so any event may help";
    case "HintsOff":
      return "queueing hints are off, so any such change is worth a retry";
    case "NoSubscriber":
      return "no plugin subscribes to this event";
    case "OtherSubscribers": {
      const verb = subscribers.length === 1 ? "subscribes" : "subscribe";
      return `${list(subscribers, 2)} ${verb} to it, but no plugin that rejected this pod does`;
    }
    case "PreCheck":
      return `preCheck dropped the event${answer.detail ? ` (${answer.detail})` : ""}`;
    case "Gated":
      return "the pod is gated, and this event cannot lift its gate";
    case "NotAddressed":
      return answer.detail ?? "the event is meant for other pods";
  }
}

function hintPhrases(hints: HintAnswer[]): string {
  const says = { Queue: "says Queue", QueueSkip: "says Skip", Error: "fails, which means Queue" };
  return hints
    .map(({ plugin, answer, reason }) => `${plugin} ${says[answer]}${reason && ` (${reason})`}`)
    .join("; ");
}

function eventName({ event, object }: EventRecord): string {
  if (event === "UnschedulableTimeout") return "The five-minute flush";
  return object ? `${event} from ${objectName(object)}` : event;
}
