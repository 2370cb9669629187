import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { Answer, EventRecord } from "../../engine/trace.ts";
import english from "./answer.txt";

const reason = reasonsIn(english);

export interface Hurdle {
  label: Reason | string;
  outcome: "passed" | "stopped" | "unreached";
}

/** Why a pod woke or slept on, in two or three words. */
export const VERDICTS: Record<Answer["why"], Reason> = {
  HintSaidQueue: reason("WakeVerdict.HintSaidQueue"),
  Wildcard: reason("WakeVerdict.Wildcard"),
  NoRejectors: reason("WakeVerdict.NoRejectors"),
  HintsOff: reason("WakeVerdict.HintsOff"),
  NoSubscriber: reason("WakeVerdict.NoSubscriber"),
  OtherSubscribers: reason("WakeVerdict.OtherSubscribers"),
  PreCheck: reason("WakeVerdict.PreCheck"),
  HintSaidSkip: reason("WakeVerdict.HintSaidSkip"),
  Gated: reason("WakeVerdict.Gated"),
  NotAddressed: reason("WakeVerdict.NotAddressed"),
};

const HURDLES = {
  subscriber: { passed: reason("Hurdle.Subscribed"), stopped: reason("Hurdle.NotSubscribed") },
  preCheck: {
    passed: reason("Hurdle.PreCheckPasses"),
    stopped: reason("Hurdle.PreCheckDrops"),
    unreached: reason("Hurdle.NoPreCheck"),
  },
  rejector: {
    passed: reason("Hurdle.Rejector"),
    stopped: reason("Hurdle.NoRejector"),
    unreached: reason("Hurdle.RejectorNotAsked"),
  },
  hint: {
    passed: reason("Hurdle.HintSaysQueue"),
    stopped: reason("Hurdle.HintSaysSkip"),
    unreached: reason("Hurdle.HintNotAsked"),
  },
  gate: { stopped: reason("Hurdle.Gate") },
  address: { stopped: reason("Hurdle.ForOthers") },
} satisfies Record<string, Wording>;

type Wording = Partial<Record<Hurdle["outcome"], Reason>>;
type HurdleName = keyof typeof HURDLES;

/** What an event must clear to wake a pod. Each reason for sleeping on stops at its own hurdle. */
export function hurdles({ why, woken }: Answer, { checks = [] }: EventRecord): Hurdle[] {
  const courses: Record<Answer["why"], [course: HurdleName[], stop?: HurdleName]> = {
    HintSaidQueue: [checks],
    NoSubscriber: [checks, "subscriber"],
    OtherSubscribers: [checks, "rejector"],
    PreCheck: [checks, "preCheck"],
    HintSaidSkip: [checks, "hint"],
    Gated: [["gate"], "gate"],
    NotAddressed: [["address"], "address"],
    NoRejectors: [["subscriber"]],
    Wildcard: [[]],
    HintsOff: [[]],
  };
  const [course, stop] = courses[why];
  const stopped = woken || !stop ? course.length : course.indexOf(stop);
  return course.map((name, index) => {
    const outcome = index < stopped ? "passed" : index === stopped ? "stopped" : "unreached";
    return { label: (HURDLES[name] as Wording)[outcome] ?? "", outcome };
  });
}
