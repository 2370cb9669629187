import { css, html, nothing, type TemplateResult } from "lit";
import { sentence } from "../../base/reason.ts";
import type { Answer, EventRecord, HintAnswer } from "../../engine/trace.ts";
import { capitalised } from "../../model/narration/phrases.ts";
import { answerReason } from "../../model/narration/wake-ups.ts";
import { icon } from "./icons.ts";

interface Hurdle {
  label: string;
  outcome: "passed" | "stopped" | "unreached";
}

/** Why a pod woke or slept on, in two or three words. */
export const VERDICTS: Record<Answer["why"], string> = {
  HintSaidQueue: "hint said Queue",
  Wildcard: "no hint asked",
  NoRejectors: "no plugin to blame",
  HintsOff: "hints are off",
  NoSubscriber: "no subscriber",
  OtherSubscribers: "not its rejectors",
  PreCheck: "dropped by preCheck",
  HintSaidSkip: "hint said Skip",
  Gated: "still gated",
  NotAddressed: "meant for other pods",
};

/**
 * A pod's answer to an event, as the hurdles that the event must clear to wake it. Each reason for
 * sleeping on stops at a hurdle of its own.
 */
export function answerFigure(answer: Answer, event: EventRecord, hintsOn: boolean): TemplateResult {
  const marks = { passed: "check", stopped: "cross", unreached: undefined } as const;

  return html`<div class="answer ${answer.woken ? "woken" : "asleep"}" data-why=${answer.why}>
    <ol class="hurdles">
      ${hurdles(answer, event, hintsOn).map(({ label, outcome }) => {
        const mark = marks[outcome];
        return html`<li class=${outcome}>
          <span class="disc">${mark ? icon(mark) : nothing}</span>
          ${label}
        </li>`;
      })}
    </ol>
    <p>
      <strong>${answer.woken ? "Woken." : "Not woken."}</strong>
      ${
        answer.hints?.length
          ? answer.hints.map(hintLine)
          : `${capitalised(sentence(answerReason(answer, event)))}.`
      }
    </p>
  </div>`;
}

function hintLine({ plugin, answer, reason }: HintAnswer, index: number): TemplateResult {
  const says = { Queue: "says Queue", QueueSkip: "says Skip", Error: "fails, which means Queue" };
  return html`${index ? html`<br />` : nothing}${plugin} ${says[answer]}${reason && `: ${reason}`}.`;
}

const HURDLES = {
  subscriber: { passed: "A plugin subscribes", stopped: "No plugin subscribes" },
  preCheck: { passed: "preCheck passes", stopped: "preCheck drops it", unreached: "No preCheck" },
  rejector: {
    passed: "It rejected this pod",
    stopped: "None rejected this pod",
    unreached: "No rejector asked",
  },
  hint: {
    passed: "Its hint says Queue",
    stopped: "Its hint says Skip",
    unreached: "No hint asked",
  },
  gate: { stopped: "It cannot lift the gate" },
  address: { stopped: "It is for other pods" },
} satisfies Record<string, Wording>;

type Wording = Partial<Record<Hurdle["outcome"], string>>;
type HurdleName = keyof typeof HURDLES;

function hurdles({ why, woken }: Answer, { object }: EventRecord, hintsOn: boolean): Hurdle[] {
  const screened: HurdleName[] = ["subscriber", "preCheck", "rejector"];
  const plain: HurdleName[] = object?.kind === "Node" ? screened : ["subscriber", "rejector"];
  const usual: HurdleName[] = hintsOn ? ["subscriber", "rejector", "hint"] : plain;
  const courses: Record<Answer["why"], [course: HurdleName[], stop?: HurdleName]> = {
    HintSaidQueue: [usual],
    NoSubscriber: [usual, "subscriber"],
    OtherSubscribers: [usual, "rejector"],
    PreCheck: [screened, "preCheck"],
    HintSaidSkip: [usual, "hint"],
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
