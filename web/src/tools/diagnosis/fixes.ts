import { css, html, nothing } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Fix, LongFix } from "../../engine/diagnosis.ts";
import { icon } from "../../views/widgets/icons.ts";
import "./command.ts";
import { folded } from "./parts.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The button under each fix, and what stands beside it. */
export interface FixAction<Kind = Fix> {
  label: string;
  note?: string;
  run(fix: Kind): Promise<void>;
}

/** `first` is the one to recommend, if any. */
export function fixList(
  fixes: LongFix[],
  first: LongFix | undefined,
  action: FixAction,
  choose: (fix: LongFix) => void,
) {
  const card = (fix: LongFix) =>
    html`<li class="fix stack tight ${fix === first ? "first" : ""}">
      <h4>${fix.summary}</h4>
      <p class="marked good small">
        ${icon("check")}<span>${sentence(reason("DiagnosisPage.Proved", { node: fix.node }))}</span>
      </p>
      ${fix.guard ? html`<p class="marked warn small">${icon("lock")}<span>${fix.guard}</span></p>` : nothing}
      ${fix.waitsForFlush ? html`<p class="marked warn small">${icon("timer")}<span>${sentence(reason("DiagnosisPage.WakesNobody"))}</span></p>` : nothing}
      ${fix.sideEffects.map((effect) => html`<p class="marked small">${icon("arrow")}<span>${effect}</span></p>`)}
      ${fix.commands.length ? html`<sched-command .text=${fix.commands.join("\n")}></sched-command>` : nothing}
      ${fixButton(action, fix.summary, fix === first, () => choose(fix))}
    </li>`;
  return folded(
    fixes,
    2,
    "fixes",
    (some) =>
      html`<ol class="fixes">
        ${some.map(card)}
      </ol>`,
  );
}

export function fixButton(
  { label, note }: Pick<FixAction, "label" | "note">,
  summary: string,
  isFirst: boolean,
  press: () => unknown,
) {
  return html`<div class="row">
    <button
      class="small ${isFirst ? "primary" : ""}"
      aria-label="${label}: ${summary}"
      @click=${press}
    >
      ${icon("play")} ${label}
    </button>
    ${note ? html`<span class="muted small">${note}</span>` : nothing}
  </div>`;
}

export const fixStyles = css`
  .fixes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr));
    gap: 0.8em;
  }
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
