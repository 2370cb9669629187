// The platform, its autoscalers, and what is wrong where no pod waits.
import { css, html, nothing } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Finding, Note, OwnerFix, Pool } from "../../engine/surroundings.ts";
import { stateOf, SURROUNDINGS } from "../../model/diagnosis/surroundings.ts";
import { capitalised } from "../../model/narration/phrases.ts";
import { icon } from "../../views/widgets/icons.ts";
import "./command.ts";
import { type FixAction, fixButton } from "./fixes.ts";
import { folded } from "./parts.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export function noteList(notes: Note[]) {
  return html`<ul class="stack notes">
    ${notes.map(
      (note) =>
        html`<li class="stack tight">
          <p><strong>${note.message}</strong></p>
          ${particulars(note)}
        </li>`,
    )}
  </ul>`;
}

export type FindingAction = (finding: Finding) => FixAction<OwnerFix>;

export function findingList(findings: Finding[], actionFor: FindingAction) {
  const article = (finding: Finding) =>
    html`<article class="finding stack">
      <h3 class="row">
        ${finding.key}
        <span class="status small ${finding.deliberate ? "warn" : "bad"}"
          >${capitalised(sentence(stateOf(finding)))}</span
        >
        <span class="muted small">${finding.kind}</span>
      </h3>
      <p class="answer">${finding.summary}</p>
      ${particulars(finding)}
      ${
        finding.fixes.length
          ? html`<ol class="fixes">
              ${finding.fixes.map((fix, index) => fixCard(fix, index === 0, actionFor(finding)))}
            </ol>`
          : nothing
      }
    </article>`;
  return folded(findings, 10, "findings", (some) => some.map(article));
}

function fixCard(fix: OwnerFix, isFirst: boolean, action: FixAction<OwnerFix>) {
  const { summary, outcome, sideEffects, commands } = fix;
  return html`<li class="fix stack tight ${isFirst ? "first" : ""}">
    <h4>${summary}</h4>
    <p class="marked good small">
      ${icon("check")}<span>${sentence(reason("DiagnosisPage.ProvedOutcome", { outcome }))}</span>
    </p>
    ${sideEffects.map((effect) => html`<p class="marked small">${icon("arrow")}<span>${effect}</span></p>`)}
    ${commandBox(commands)} ${fixButton(action, summary, isFirst, () => action.run(fix))}
  </li>`;
}

function particulars({ reported, details, commands }: Note | Finding) {
  const quote = html`<div class="message">
    <p class="muted small">${sentence(reason("DiagnosisPage.Reported"))}</p>
    <samp>${reported}</samp>
  </div>`;
  return html`${reported ? quote : nothing} ${details.map((detail) => html`<p>${detail}</p>`)}
  ${commandBox(commands)}`;
}

function commandBox(commands: string[]) {
  return commands.length
    ? html`<sched-command .text=${commands.join("\n")}></sched-command>`
    : nothing;
}

export function poolTable(pools: Pool[]) {
  const row = ({ name, nodes, zones, instanceTypes }: Pool) =>
    html`<tr>
      <th scope="row">${name ?? sentence(SURROUNDINGS.onlyPool)}</th>
      <td>${nodes}</td>
      <td>${instanceTypes.join(", ")}</td>
      <td>${Object.entries(zones).map(([zone, count]) => html`<div>${zone}: ${count}</div>`)}</td>
    </tr>`;
  return html`<table class="pools">
    <thead>
      <tr>
        ${["Pool", "Nodes", "Machines", "Nodes by zone"].map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${pools.map(row)}
    </tbody>
  </table>`;
}

export const surroundingsStyles = css`
  .notes {
    max-width: 52em;
  }
  .notes strong {
    font-weight: 600;
  }
  .notes p:only-child strong {
    font-weight: 400;
  }
  .finding {
    margin-bottom: 1.6em;
  }
  .finding h3 span {
    font-weight: 400;
  }
  .pools {
    max-width: 52em;
    border-collapse: collapse;
  }
  .pools :is(th, td) {
    padding: 0.4em 0.6em 0.4em 0;
    border-bottom: 1px solid var(--rule);
    text-align: start;
    vertical-align: top;
  }
  .pools thead th {
    color: var(--muted);
    font-size: var(--small);
    overflow-wrap: normal;
  }
`;
