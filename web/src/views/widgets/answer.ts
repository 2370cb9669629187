import { css, html, nothing, type TemplateResult } from "lit";
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { Answer, EventRecord, HintAnswer } from "../../engine/trace.ts";
import { because, capitalised } from "../../model/narration/phrases.ts";
import { answerReason, hintAnswer } from "../../model/narration/wake-ups.ts";
import { icon } from "./icons.ts";
import english from "./answer.txt";

const reason = reasonsIn(english);

interface Hurdle {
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

/**
 * A pod's answer to an event, as the hurdles that the event must clear to wake it. Each reason for
 * sleeping on stops at a hurdle of its own.
 */
export function answerFigure(answer: Answer, event: EventRecord): TemplateResult {
  const marks = { passed: "check", stopped: "cross", unreached: undefined } as const;

  return html`<div class="answer ${answer.woken ? "woken" : "asleep"}" data-why=${answer.why}>
    <ol class="hurdles">
      ${hurdles(answer, event).map(({ label, outcome }) => {
        const mark = marks[outcome];
        return html`<li class=${outcome}>
          <span class="disc">${mark ? icon(mark) : nothing}</span>
          ${sentence(label)}
        </li>`;
      })}
    </ol>
    <p>
      <strong
        >${sentence(reason(answer.woken ? "WakeVerdict.Woken" : "WakeVerdict.NotWoken"))}</strong
      >
      ${
        answer.hints?.length
          ? answer.hints.map(hintLine)
          : capitalised(sentence(because(answerReason(answer, event))))
      }
    </p>
  </div>`;
}

function hintLine(hint: HintAnswer, index: number): TemplateResult {
  return html`${index ? html`<br />` : nothing}${sentence(because(hintAnswer(hint), hint.reason))}`;
}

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

function hurdles({ why, woken }: Answer, { checks = [] }: EventRecord): Hurdle[] {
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

export const answerStyles = css`
  .answer {
    container-type: inline-size;
    display: grid;
    gap: 0.45em;
    font-size: var(--small);
    overflow-wrap: anywhere;
  }
  .answer.woken strong {
    color: var(--accent);
  }
  .hurdles {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25em 0.45em;
  }
  .hurdles:not(:has(li)) {
    display: none;
  }
  .hurdles li {
    display: flex;
    align-items: center;
    gap: 0.35em;
    white-space: nowrap;
  }
  .hurdles li:not(:last-child)::after {
    content: "";
    width: 0.9em;
    margin-left: 0.1em;
    border-top: 1.5px dotted var(--edge);
  }
  .hurdles li.passed::after {
    border-top: 1.5px solid var(--accent);
  }
  .disc {
    display: grid;
    place-items: center;
    width: 1.3em;
    height: 1.3em;
    border-radius: 50%;
    color: var(--paper);
  }
  .disc .icon {
    width: 1em;
    height: 1em;
    stroke-width: 2.2;
  }
  .passed .disc {
    background: var(--accent);
  }
  .stopped {
    color: var(--bad);
    font-weight: 600;
  }
  .stopped .disc {
    background: var(--bad);
  }
  .unreached {
    color: var(--muted);
  }
  .unreached .disc {
    border: 1.5px dotted var(--edge);
  }
  @container (max-width: 36.5em) {
    .hurdles {
      flex-direction: column;
    }
    .hurdles li::after {
      display: none;
    }
  }
  @media (forced-colors: active) {
    .disc {
      color: CanvasText;
    }
  }
`;
