import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { nodeGroupsEnding } from "../../model/narration/node-groups.ts";
import { duration } from "../../model/narration/phrases.ts";
import { summaryRows } from "../../model/narration/summary.ts";
import type { Digest, StepDigest } from "../../model/summary/digest.ts";
import { tellingStep } from "../../model/summary/findings.ts";
import { plotsOf } from "../../model/summary/plots.ts";
import english from "../../model/summary/sentences.txt";
import { tableStyles } from "../../views/widgets/table.ts";
import { theme } from "../../views/widgets/theme.ts";
import { plot, plotStyles } from "./plot.ts";
import { labelOf, stepTable, summaryTableStyles, workloadTable } from "./tables.ts";

const reason = reasonsIn(english);

const MOST_WORKLOADS = 8;

/** The summary of one run. */
@customElement("sched-summary")
export class SummaryView extends LitElement {
  @property({ attribute: false }) digest!: Digest;
  /** The run that stands beside it, and shares its scales. */
  @property({ attribute: false }) beside?: Digest;
  /** Set in its tables' names, where two stand on one page. */
  @property() name = "";
  @state() private step?: number;
  @state() private showsAll = false;

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("digest")) Object.assign(this, { step: undefined, showsAll: false });
  }

  override render() {
    const { summary, steps } = this.digest;
    const other = this.beside?.summary;
    const axis = { ...summary, length: Math.max(summary.duration, other?.duration ?? 0) };
    const chosen = steps.find(({ step }) => step === this.step) ?? tellingStep(steps);
    return html`<div class="plots">${plotsOf(summary, other).map((one) => plot(one, axis))}</div>
      <p class="muted small key">${sentence(reason("Plot.Key"))}</p>
      ${steps.length > 0 ? this.#steps(chosen) : nothing}
      <div class="columns">${chosen && this.#workloads(chosen)} ${this.#facts()}</div>`;
  }

  #steps(chosen: StepDigest | undefined) {
    const { steps } = this.digest;
    const cut = reason("Digest.OnlyLastSteps", { count: steps.length });
    return html`<div>
      ${stepTable(steps, chosen, (step) => (this.step = step), this.name)}
      ${steps[0].step > 0 ? html`<p class="muted small">${sentence(cut)}</p>` : nothing}
    </div>`;
  }

  #workloads(chosen: StepDigest) {
    const { step, workloads } = chosen;
    const isLong = workloads.length > MOST_WORKLOADS + 1;
    const shown = isLong && !this.showsAll ? workloads.slice(0, MOST_WORKLOADS) : workloads;
    const toggle = this.showsAll
      ? reason("Digest.ShowFewer")
      : reason("Digest.ShowAll", { count: workloads.length });
    return html`<div>
      <h3 aria-live="polite">
        ${sentence(reason("Digest.WorkloadsIn", { step, label: labelOf(chosen) }))}
      </h3>
      ${workloadTable(shown, this.name)}
      ${
        isLong
          ? html`<button
              type="button"
              class="link small"
              @click=${() => (this.showsAll = !this.showsAll)}
            >
              ${sentence(toggle)}
            </button>`
          : nothing
      }
    </div>`;
  }

  #facts() {
    const { summary, steps, nodeGroups } = this.digest;
    // The table of steps tells of the workloads, where there is one.
    const workloads = steps.length > 0 ? {} : summary.workloads;
    const rows = summaryRows({ ...summary, workloads }, MOST_WORKLOADS);
    const waited = reason("Digest.Waited", { time: duration(summary.pending.totalTime) });
    const [title, ...lines] = nodeGroups ? nodeGroupsEnding(nodeGroups) : [];
    return html`<div class="facts">
      <h3>The whole run</h3>
      <dl>
        ${rows.map(
          ({ title, lines }) =>
            html`<dt>${sentence(title)}</dt>
              <dd>${lines.map((line) => html`<p>${sentence(line)}</p>`)}</dd>`,
        )}
        <dt>Time Pending</dt>
        <dd>${sentence(waited)}</dd>
      </dl>
      ${
        title &&
        html`<h3>Node groups at the end</h3>
          <ul>
            ${lines.map(
              ({ label = "", text, style }) =>
                html`<li class=${style === "bad" ? "bad" : style === "faint" ? "muted" : ""}>
                  <strong>${label.trim()}</strong> ${sentence(text)}
                </li>`,
            )}
          </ul>`
      }
    </div>`;
  }

  static override styles = [
    theme,
    tableStyles,
    plotStyles,
    summaryTableStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 1em;
        container-type: inline-size;
        overflow-wrap: normal;
      }
      .plots,
      .columns {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.8em;
      }
      .key {
        margin-top: -0.6em;
      }
      h3 {
        margin-bottom: 0.2em;
        overflow-wrap: anywhere;
      }
      .facts :is(dl, ul) {
        margin-bottom: 0.8em;
        font-size: 0.93em;
        overflow-wrap: anywhere;
      }
      .facts dl {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 0.2em 1em;
      }
      .facts dt {
        color: var(--muted);
      }
      @container (min-width: 28em) {
        .plots {
          grid-template-columns: repeat(2, minmax(0, 1fr));
        }
      }
      @container (min-width: 60em) {
        .plots {
          grid-template-columns: repeat(4, minmax(0, 1fr));
        }
        .columns {
          grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
          gap: 2.5em;
        }
      }
    `,
  ];
}
