import { css, html, nothing, type TemplateResult } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Answer, EventRecord, HintAnswer } from "../../engine/trace.ts";
import { because, capitalised } from "../../model/narration/phrases.ts";
import { answerReason, hintAnswer } from "../../model/narration/wake-ups.ts";
import { hurdles } from "./hurdles.ts";
import { icon } from "./icons.ts";
import english from "./answer.txt";

const reason = reasonsIn(english);

/** A pod's answer to an event, as the hurdles that the event met. */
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
