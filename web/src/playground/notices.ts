import { pageUrl } from "#site/places";
import { css, html, nothing, type TemplateResult } from "lit";
import type { ExpectationResult } from "../engine/report.ts";
import { count, list } from "../narration/phrases.ts";
import { icon } from "../views/icons.ts";
import type { KeptSession } from "./session.ts";

const SHOWN_AT_ONCE = 3;

/** The first few warnings are always in sight; the rest fold away. */
export function warningList(warnings: string[]): TemplateResult | typeof nothing {
  if (warnings.length === 0) return nothing;
  const items = (some: string[]) => some.map((warning) => html`<li>${warning}</li>`);
  const rest = warnings.slice(SHOWN_AT_ONCE);
  return html`<section class="warnings" aria-label="Warnings">
    ${icon("warning")}
    <div>
      <ul>
        ${items(warnings.slice(0, SHOWN_AT_ONCE))}
      </ul>
      ${
        rest.length
          ? html`<details>
              <summary>${count(rest.length, "more warning")}</summary>
              <ul>
                ${items(rest)}
              </ul>
            </details>`
          : nothing
      }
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
      ${failed.slice(0, SHOWN_AT_ONCE).map(({ step, message }) => html`<li>Step ${step} ${message}</li>`)}
      ${rest > 0 ? html`<li>And ${count(rest, "more failed expectation")}.</li>` : nothing}
    </ul>
  </section>`;
}

/** What went wrong with a link or with saving, and what was left out of the latest input. */
export function keepingNotices({ keeper, store }: KeptSession): TemplateResult {
  const { removed = [] } = store.state;
  return html`${keeper.warnings.map(
    (warning) => html`<p class="warnings" role="alert">${icon("warning")} ${warning}</p>`,
  )}
  ${
    removed.length
      ? html`<p class="muted small" role="status">
          ${icon("lock")} Removed for privacy: ${list(removed, 6)}. Scheduling does not depend on
          them, and they are never saved or shared.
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
  .warnings > div > ul,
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
