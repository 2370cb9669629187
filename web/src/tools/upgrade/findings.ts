import { css, html, nothing } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import { type Case, casesTold, type Finding, findingsOf } from "../../model/upgrade/findings.ts";
import english from "../../model/upgrade/sentences.txt";
import { folded } from "../../views/widgets/folded.ts";

const reason = reasonsIn(english);

/** The decisions that differ, beside the changes that cause them. */
export function upgradeFindings(upgrade: Upgrade) {
  const findings = findingsOf(upgrade);
  const section = (title: string, matters: boolean) => {
    const some = findings.filter((finding) => finding.matters === matters);
    if (some.length === 0) return nothing;
    return html`<section class="differences ${matters ? "grave" : ""}" aria-label=${title}>
      <p class="eyebrow">${title}</p>
      ${some.map(drawFinding)}
    </section>`;
  };
  return html`${section(sentence(reason("UpgradeSection.Matters")), true)}
  ${section(sentence(reason("UpgradeSection.Lesser")), false)}`;
}

function drawFinding(finding: Finding) {
  const { title, lead, causes, cases } = finding;
  const some = (shown: number, button: unknown) =>
    html`<ul>
        ${cases.slice(0, shown).map(drawCase)}
      </ul>
      ${button}`;
  return html`<div class="finding">
    <div class="cases">
      <p><strong>${sentence(title)}</strong></p>
      ${folded(cases.length, casesTold(finding), some)}
    </div>
    <div class="causes">
      <p class="muted small">${sentence(lead)}</p>
      ${causes.map(
        ({ name, when, description }) =>
          html`<p>
            <code>${name}</code> <span class="when small">${sentence(when)}</span
            ><br />${description}
          </p>`,
      )}
    </div>
  </div>`;
}

function drawCase({ summary, messages }: Case) {
  return html`<li>
    ${sentence(summary)}
    ${messages.map(
      ({ release, text }) =>
        html`<p class="said muted"><span>${release}</span><samp>${text}</samp></p>`,
    )}
  </li>`;
}

export const upgradeStyles = css`
  .differences {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6em;
    overflow-wrap: anywhere;
  }
  .finding {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6em 1.6em;
    padding: 0.7em 0.9em;
    border-left: 3px solid var(--rule);
    background: var(--wash);
  }
  .grave .finding {
    border-color: var(--warn);
    background: var(--warn-wash);
  }
  .finding > div,
  .finding ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    justify-items: start;
    gap: 0.35em;
  }
  .finding .cases {
    flex: 3 1 22em;
  }
  .finding .causes {
    flex: 2 1 15em;
  }
  .finding code {
    font-weight: 600;
  }
  .finding .when {
    color: var(--muted);
    white-space: nowrap;
  }
  .said {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 0.7em;
    margin-top: 0.2em;
    font-size: var(--small);
  }
  .said samp {
    font-family: var(--mono);
    font-size: 0.93em;
  }
`;
