// The Why tab of a pod: the answer in plain words, and then only what decided it.
import { css, html, nothing, type TemplateResult } from "lit";
import { byName } from "../../base/by-name.ts";
import { groupBy } from "../../base/group-by.ts";
import { firstFew, type Reason, reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { AttemptRecord } from "../../engine/trace.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import { because } from "../../model/narration/phrases.ts";
import { clockText } from "../widgets/format.ts";
import { icon } from "../widgets/icons.ts";
import { intend } from "../widgets/intent.ts";
import { filterMatrix, rejectionText } from "./filters.ts";
import { preemption } from "./preemption.ts";
import { inFull, type Naming, type Paging } from "./rows.ts";
import { decidingScores, everyScore } from "./scores.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(english);

const MOST_REJECTIONS = 6;

export function verdict(answer: Reason | string, ...notes: unknown[]): TemplateResult {
  return html`<p class="verdict"><span class="told">${sentence(answer)}</span> ${notes}</p>`;
}

/** `beat` is given where the attempt is not the moment on show. */
export function whenTried({ attempt, time, from }: AttemptRecord, beat?: number): TemplateResult {
  const when = reason(from === "Backoff" ? "Decision.AttemptFromBackoff" : "Decision.Attempt", {
    attempt,
    time: clockText(time),
  });
  return html`<span class="tried muted small">
    ${sentence(when)}
    ${
      beat === undefined
        ? nothing
        : html`<button class="link" @click=${intend({ type: "seek", beat })}>
            ${say("Inspector.GoToAttempt")}
          </button>`
    }
  </span>`;
}

export function whyUntried({ state, node, message, failedFor }: PodView): Reason {
  if (node && failedFor) return reason("Decision.RefusedByItsNode", { node, failedFor });
  if (node) return reason("Decision.CameWithNode", { node });
  if (state === "Gated") return because(reason("Decision.Gated"), message);
  return state === "Ignored" ? reason("Decision.NoProfile") : reason("Decision.NotTriedYet");
}

/** No filter that every node passed, and no score that every node shares. */
export function whatDecided(attempt: AttemptRecord, named = inFull): TemplateResult {
  return html`${rejections(attempt, named)} ${decidingScores(attempt)} ${preemption(attempt, named)}
  ${schedulerMessage(attempt)}`;
}

/** The whole cycle as it really ran. */
export function everyVerdict(
  attempt: AttemptRecord,
  nodes: string[],
  paging: Paging,
  named = inFull,
) {
  return html`${filterMatrix(attempt, nodes, paging, named)} ${everyScore(attempt)}
  ${preemption(attempt, named)} ${schedulerMessage(attempt)}`;
}

function schedulerMessage({ message }: AttemptRecord) {
  if (!message) return nothing;
  return html`<p class="muted small">
    ${say("Decision.OwnWords")} <samp class="message" lang="en">${message}</samp>
  </p>`;
}

function rejections({ preFilter, verdicts = [] }: AttemptRecord, named: Naming) {
  const rejected = preFilter
    ? [{ node: say("Decision.EveryNode"), rejection: preFilter }]
    : verdicts.flatMap(({ node, rejection }) => (rejection ? { node, rejection } : []));
  if (rejected.length === 0) return nothing;
  rejected.sort((a, b) => byName(a.node, b.node));
  const groups = [
    ...groupBy(rejected, ({ rejection }) => rejection.plugin + whyRejected(rejection)).values(),
  ].sort((a, b) => b.length - a.length);
  const rest = groups.slice(MOST_REJECTIONS).flat().length;
  return html`<ul class="rejections" aria-label=${say("Decision.RejectedNodes")}>
      ${groups.slice(0, MOST_REJECTIONS).map(
        (alike) =>
          html`<li>
            <b>
              <span class="bad">${icon("cross")}</span>
              ${say("Decision.Names", { names: firstFew(alike.map(({ node }) => node)) })}
            </b>
            <span>${rejectionText(alike[0].rejection, named)}</span>
            <span class="muted small">${alike[0].rejection.plugin}</span>
          </li>`,
      )}
    </ul>
    ${rest ? html`<p class="note">${say("Decision.MoreRejected", { count: rest })}</p>` : nothing}`;
}

export const whyStyles = css`
  .verdict {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .told {
    margin-right: 0.3em;
  }
  .tried {
    display: inline-block;
    font-weight: 400;
  }
  .tried .link {
    margin-left: 0.3em;
    text-decoration: underline dotted;
  }
  .message {
    font-family: var(--mono);
    overflow-wrap: anywhere;
  }
  .rejections {
    display: grid;
    gap: 0.35em 1.5em;
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .rejections li {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 0.7em;
  }
  .rejections b {
    font-weight: 600;
  }
  @container (min-width: 44em) {
    .rejections {
      grid-template-columns: fit-content(30%) auto auto;
      justify-content: start;
      row-gap: 0.1em;
    }
    .rejections li {
      display: grid;
      grid-column: 1 / -1;
      grid-template-columns: subgrid;
      column-gap: inherit;
    }
  }
`;
