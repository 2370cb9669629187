import { css, html, nothing } from "lit";
import type { Fix } from "../../engine/diagnosis.ts";
import { icon } from "../../views/widgets/icons.ts";
import "./command.ts";
import { folded } from "./parts.ts";

/** The button under each fix, and what stands beside it. */
export interface FixAction {
  label: string;
  note?: string;
  run(fix: Fix): Promise<void>;
}

/** `first` is the one to recommend, if any. */
export function fixList(
  fixes: Fix[],
  first: Fix | undefined,
  { label, note }: FixAction,
  choose: (fix: Fix) => void,
) {
  const card = (fix: Fix) =>
    html`<li class="fix stack tight ${fix === first ? "first" : ""}">
      <h4>${fix.summary}</h4>
      <p class="marked good small">
        ${icon("check")}<span>Proved by a replay: the pod lands on ${fix.node}.</span>
      </p>
      ${fix.guard ? html`<p class="marked warn small">${icon("lock")}<span>${fix.guard}</span></p>` : nothing}
      ${fix.waitsForFlush ? html`<p class="marked warn small">${icon("timer")}<span>${WAKES_NOBODY}</span></p>` : nothing}
      ${fix.sideEffects.map((effect) => html`<p class="marked small">${icon("arrow")}<span>${effect}</span></p>`)}
      ${fix.commands.length ? html`<sched-command .text=${fix.commands.join("\n")}></sched-command>` : nothing}
      <div class="row">
        <button
          class="small ${fix === first ? "primary" : ""}"
          aria-label="${label}: ${fix.summary}"
          @click=${() => choose(fix)}
        >
          ${icon("play")} ${label}
        </button>
        ${note ? html`<span class="muted small">${note}</span>` : nothing}
      </div>
    </li>`;
  return folded(
    fixes,
    2,
    "fixes",
    (some) =>
      html`<ol class="stack">
        ${some.map(card)}
      </ol>`,
  );
}

const WAKES_NOBODY =
  "This wakes nobody: the pod then fits, but waits up to five minutes for the scheduler's flush.";

export const fixStyles = css`
  .fix {
    padding: 0.8em 0.9em;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  .fix.first {
    border-color: var(--accent);
  }
  .fix sched-command {
    margin-block: 0.25em;
  }
  .fix .arrow {
    color: var(--muted);
  }
`;
