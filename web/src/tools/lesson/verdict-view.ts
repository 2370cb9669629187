// A task's goals, and what the learner is told of their work.
import { css, html, nothing } from "lit";
import { icon } from "../../views/widgets/icons.ts";
import type { Fix, Goal } from "../../model/lessons/lesson.ts";
import { phrase, prose } from "./prose.ts";
import type { Verdict } from "../../model/lessons/task.ts";

/** Reasons are held back until the learner has done something. */
export function goalList({ goals, rule }: Fix, verdict: Verdict | undefined, hasActed: boolean) {
  const item = (goal: Goal, index: number) => {
    const met = verdict && !verdict.differences[index];
    const reason = hasActed && !verdict?.breach && verdict?.reasons?.[index];
    return html`<li class=${met ? "met" : ""}>
      <span class="box">${met ? icon("check") : nothing}</span>
      <span>
        ${phrase(goal.text)}<span class="unseen">${verdict && (met ? ": met" : ": not met")}</span>
        ${reason ? html`<span class="reason small">${phrase(reason)}</span>` : nothing}
      </span>
    </li>`;
  };
  return html`<section class="goals stack" aria-label="Goals">
    <ul>
      ${goals.map(item)}
    </ul>
    <p class="muted small">${icon("lock")} ${phrase(rule)}</p>
  </section>`;
}

export function outcomeOf(fix: Fix, verdict: Verdict, hasActed: boolean) {
  const { breach, unfinished, lost, solved } = verdict;
  const wayBack = fix.edit
    ? "Try another manifest, or start again."
    : "Undo that step, or start again.";
  if (unfinished) return html`<p class="muted">${breach} You may do that now.</p>`;
  if (breach)
    return html`<p class="problem">${breach} This task does not allow that. ${wayBack}</p>`;
  if (lost) return html`<p class="problem">No further step can meet every goal now. ${wayBack}</p>`;
  if (solved) {
    return html`<div class="stack outcome right">
      <p><strong>Solved.</strong></p>
      ${prose(fix.explain)}
    </div>`;
  }
  return hasActed
    ? html`<p class="muted">Not yet. The reason is under each open goal.</p>`
    : nothing;
}

export const goalStyles = css`
  .goals {
    gap: 0.4em;
    padding: 0.7em 0.9em;
    border-radius: 8px;
    background: var(--accent-wash);
  }
  .goals li {
    display: flex;
    gap: 0.55em;
    font-weight: 600;
  }
  .box {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    width: 1.15em;
    height: 1.15em;
    margin-top: 0.2em;
    border: 1px solid var(--edge);
    border-radius: 50%;
    background: var(--paper);
  }
  .met .box {
    border-color: var(--good);
    background: var(--good);
    color: var(--paper);
  }
  .box .icon {
    width: 0.9em;
    stroke-width: 2.2;
  }
  .reason {
    display: block;
    margin-bottom: 0.2em;
    font-weight: 400;
  }
`;
