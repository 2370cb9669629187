import { pageUrl } from "#site/places";
import { css, html, nothing, type TemplateResult } from "lit";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { ExpectationResult } from "../../engine/report.ts";
import { branchFiles } from "./branch-files.ts";
import { download } from "../../views/widgets/download.ts";
import { scenarioYaml } from "../../model/sharing/exports.ts";
import type { Store } from "../../model/store/store.ts";
import { icon } from "../../views/widgets/icons.ts";
import type { AutosavedSession } from "./session.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const SHOWN_AT_ONCE = 3;

/** The first few lines are always in sight; the rest fold away. */
function foldedList(lines: string[], codeForMore: string): TemplateResult {
  const items = (some: string[]) => some.map((line) => html`<li>${line}</li>`);
  const rest = lines.slice(SHOWN_AT_ONCE);
  return html`<ul>
      ${items(lines.slice(0, SHOWN_AT_ONCE))}
    </ul>
    ${
      rest.length
        ? html`<details>
            <summary>${sentence(reason(codeForMore, { count: rest.length }))}</summary>
            <ul>
              ${items(rest)}
            </ul>
          </details>`
        : nothing
    }`;
}

export function warningList(warnings: string[]): TemplateResult | typeof nothing {
  if (warnings.length === 0) return nothing;
  return html`<section class="warnings" aria-label="Warnings">
    ${icon("warning")}
    <div>
      ${foldedList(warnings, "Workbench.MoreWarnings")}
      <a href=${pageUrl("docs/fidelity")} target="_blank">What is and is not modelled</a>
    </div>
  </section>`;
}

export function failedExpectations(results: ExpectationResult[]): TemplateResult | typeof nothing {
  const failed = results.filter(({ passed }) => !passed);
  if (failed.length === 0) return nothing;
  const rest = failed.length - SHOWN_AT_ONCE;
  return html`<section class="problem" aria-label="Failed expectations">
    <ul>
      ${failed.slice(0, SHOWN_AT_ONCE).map(({ step, message = "" }) => html`<li>${sentence(reason("Workbench.FailedExpectation", { step, message }))}</li>`)}
      ${rest > 0 ? html`<li>${sentence(reason("Workbench.MoreFailed", { count: rest }))}</li>` : nothing}
    </ul>
  </section>`;
}

/** Names the refused parts of stored work, and offers the branch with them, to `edit` as YAML. */
export function leftOutNotice(store: Store, edit: (yaml: string) => void) {
  const { leftOut = [] } = store.state;
  if (leftOut.length === 0) return nothing;
  const whole = () => scenarioYaml(store.wholeScenario);
  return html`<section class="warnings left-out" role="alert">
    ${icon("warning")}
    <div>
      <p>
        <strong>${sentence(reason("Workbench.LeftOut", { count: leftOut.length }))}</strong>
        ${sentence(reason("Workbench.NothingLost"))}
      </p>
      ${foldedList(leftOut, "Workbench.MoreParts")}
      <button class="link" @click=${() => edit(whole())}>Fix it in the YAML editor</button>
      <button class="link" @click=${() => download("whole.scenario.yaml", whole())}>
        Download the whole branch
      </button>
    </div>
  </section>`;
}

/** What went wrong with a link or with saving, and what was left out of the latest input. */
export function autosaveNotices({ autosave, store }: AutosavedSession): TemplateResult {
  const { removed = [] } = store.state;
  return html`${autosave.warnings.map(
    (warning) => html`<p class="warnings" role="alert">${icon("warning")} ${warning}</p>`,
  )}
  ${branchFiles(autosave.unplayed)}
  ${
    removed.length
      ? html`<p class="muted small" role="status">
          ${icon("lock")} ${sentence(reason("Workbench.Removed", { fields: firstFew(removed, 6) }))}
        </p>`
      : nothing
  }`;
}

export const noticeStyles = css`
  .warnings {
    display: flex;
    gap: 0.6em;
    padding: 0.6em 0.8em;
    border-left: 3px solid var(--warn);
    background: var(--warn-wash);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .warnings > .icon {
    margin-top: 0.15em;
    color: var(--warn);
  }
  .warnings :is(summary, a) {
    padding-block: 0.25em;
    cursor: pointer;
  }
  .warnings > div {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1.5em;
    min-width: 0;
  }
  .left-out li {
    margin-block: 0.3em;
  }
  .warnings > div > :is(p, ul),
  .warnings details[open] {
    flex-basis: 100%;
  }
  .notice {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1em;
  }
`;
