// What each step did, and how each workload came through one of them.
import { css, html, nothing } from "lit";
import { figure } from "../../base/numbers.ts";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { duration, podName } from "../../model/narration/phrases.ts";
import { type StepDigest, wentDown, type WorkloadInStep } from "../../model/summary/digest.ts";
import { findingOf } from "../../model/summary/findings.ts";
import english from "../../model/summary/sentences.txt";
import { icon } from "../../views/widgets/icons.ts";
import { headings, table } from "../../views/widgets/table.ts";

const reason = reasonsIn(english);

export function labelOf({ label }: StepDigest): string {
  return label ?? sentence(reason("Digest.Start"));
}

/** In a narrow table, a cell names its own column. */
function cell(column: string, content: unknown) {
  return html`<td><span class="narrow muted">${column}: </span>${content}</td>`;
}

const OF_STEPS = ["Took", "Nodes after", "Pending after", "Evictions"];

export function stepTable(
  steps: StepDigest[],
  chosen: StepDigest | undefined,
  choose: (step: number) => void,
  run: string,
) {
  const row = (one: StepDigest) => {
    const { text, isGood } = findingOf(one);
    const figures = [
      duration(one.duration),
      ...[one.nodes, one.pending, one.evictions].map(figure),
    ];
    const finding =
      isGood === undefined
        ? html`<span class="muted">${sentence(text)}</span>`
        : html`<button
            type="button"
            class="link ${isGood ? "good" : "bad"}"
            aria-pressed=${one === chosen}
            @click=${() => choose(one.step)}
          >
            ${icon(isGood ? "check" : "cross")}<span>${sentence(text)}</span>
          </button>`;
    return html`<tr class=${one === chosen ? "chosen" : ""}>
      <th scope="row"><span class="muted">${one.step}</span> ${labelOf(one)}</th>
      ${figures.map((content, index) => cell(OF_STEPS[index], content))}
      <td>${finding}</td>
    </tr>`;
  };
  const head = headings("Step", ...OF_STEPS, "Workloads");
  return table(`What each step did ${run}`.trim(), head, steps.map(row), "wide stacks");
}

const OF_WORKLOADS = ["Fewest ready", "Ready after", "Time with none"];

export function workloadTable(workloads: WorkloadInStep[], run: string) {
  const row = (one: WorkloadInStep) => {
    const { key, replicas, fewestReady, ready, timeWithoutReady, beganWithNone, whyShort } = one;
    const [namespace, kind, name] = key.split("/");
    const count = (ready: number, isBad: boolean) =>
      html`<span class="count ${isBad ? "bad" : ""}">
        <svg class="meter" aria-hidden="true">
          <rect width="${Math.min(100, (100 * ready) / replicas)}%" height="100%" />
        </svg>
        ${sentence(reason("Digest.OfReplicas", { ready, replicas }))}
        ${isBad ? icon("cross") : nothing}
      </span>`;
    const cells = [
      beganWithNone
        ? html`<span class="muted">${sentence(reason("Digest.NoneAtStart"))}</span>`
        : count(fewestReady, wentDown(one)),
      count(ready, ready < replicas),
      timeWithoutReady > 0 ? duration(timeWithoutReady) : "0",
    ];
    return html`<tr class=${whyShort ? "explained" : ""}>
        <th scope="row">
          ${podName(`${namespace}/${name}`)} <span class="muted kind">${kind}</span>
        </th>
        ${cells.map((content, index) => cell(OF_WORKLOADS[index], content))}
      </tr>
      ${
        whyShort &&
        html`<tr class="why">
          <td colspan="4">${whyShort.map((why) => html`<p>${sentence(why)}</p>`)}</td>
        </tr>`
      }`;
  };
  const head = headings("Workload", ...OF_WORKLOADS);
  return table(
    `Ready pods against replicas ${run}`.trim(),
    head,
    workloads.map(row),
    "wide stacks",
  );
}

export const summaryTableStyles = css`
  table.stacks tbody th {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  @container (min-width: 50em) {
    tbody th {
      min-width: 14em;
    }
  }
  .explained > * {
    border-bottom: 0;
  }
  table.stacks .why,
  .why td {
    padding-top: 0;
    border-top: 0;
    color: var(--bad);
  }
  .kind {
    font-weight: 400;
  }
  tr.chosen {
    background: var(--accent-wash);
  }
  td button.link {
    display: block;
    padding-left: 1.4em;
  }
  td button .icon {
    margin-inline: -1.4em 0.25em;
  }
  td button.link span {
    text-decoration: underline;
  }
  td button.link.good {
    color: var(--good);
  }
  td button.link.bad {
    color: var(--bad);
  }
  [aria-pressed="true"] {
    font-weight: 600;
  }
  .count {
    white-space: nowrap;
  }
  .meter {
    width: 4.5em;
    height: 0.75em;
    margin-right: 0.3em;
    border: 1px solid var(--edge);
    border-radius: 2px;
    forced-color-adjust: none;
  }
  .bad .meter {
    border-color: var(--bad);
  }
  .meter rect {
    fill: var(--accent);
  }
`;
