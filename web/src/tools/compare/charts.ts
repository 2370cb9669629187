import { css, html, svg, type TemplateResult } from "lit";
import { duration } from "../../model/narration/phrases.ts";
import { headings, table } from "../../views/widgets/table.ts";
import { figure } from "../../base/numbers.ts";
import type { Outcome } from "../../model/compare/comparison.ts";
import { valueAt, type Measure, type Point } from "../../model/compare/measures.ts";
import type { Pair } from "../../model/compare/sides.ts";

interface Chart {
  measure: Measure;
  title: string;
  meaning: string;
  format: (value: number) => string;
}

const CHARTS: Chart[] = [
  { measure: "attempts", title: "Attempts", meaning: "Scheduling cycles", format: figure },
  {
    measure: "wasted",
    title: "Wasted attempts",
    meaning: "Retries that fail again",
    format: figure,
  },
  { measure: "waiting", title: "Time Pending", meaning: "Summed over all pods", format: duration },
  {
    measure: "utilisation",
    title: "Utilisation",
    meaning: "Cpu requested on nodes in use",
    format: (share) => `${Math.round(share * 100)}%`,
  },
];
const [WIDTH, HEIGHT] = [1000, 100];
const MOST_LABELS = 8;

/** A run's name, after a sample of its line. */
export function legend(side: number, name: string): TemplateResult {
  return html`<span class="legend side-${side}"><i></i><span>${name}</span></span>`;
}

/** Each step is as wide as any other, since one may last 2 ms and the next five minutes. */
export function charts(outcomes: Pair<Outcome>, names: Pair<string>, marked?: number) {
  const steps = Math.max(...outcomes.map(({ durations }) => durations.length));
  const spans = Array.from({ length: steps }, (_, step) =>
    Math.max(1, ...outcomes.map(({ durations }) => durations[step] ?? 0)),
  );
  const x = (step: number, after = 0) => Math.round(((step + after / spans[step]) / steps) * WIDTH);
  const labelled = [...spans.keys()].filter((step) => step % Math.ceil(steps / MOST_LABELS) === 0);

  const draw = ({ measure, title, meaning, format }: Chart) => {
    const highest = outcomes
      .flatMap((outcome) => outcome[measure])
      .reduce((most, { value }) => Math.max(most, value), 1);
    const path = (points: Point[], lastStep: number) => {
      const moves = points.map(({ step, after, value }) => {
        const y = (HEIGHT * (1 - value / highest)).toFixed(1);
        return measure === "waiting" ? `L${x(step, after)} ${y}` : `H${x(step, after)}V${y}`;
      });
      const distinct = moves.filter((move, index) => move !== moves[index - 1]);
      return `M0 ${HEIGHT}${distinct.join("")}H${x(lastStep, spans[lastStep])}`;
    };
    const totals = outcomes.map((outcome) => format(valueAt(outcome[measure])));
    const summary = totals.map((total, side) => `${names[side]} ends at ${total}`).join("; ");
    return html`<figure>
      <figcaption>
        <h3>${title}</h3>
        <p class="muted small">${meaning}</p>
      </figcaption>
      <dl>
        ${totals.map(
          (total, side) =>
            html`<div class="side-${side}">
              <dt class="small">${legend(side, names[side])}</dt>
              <dd>${total}</dd>
            </div>`,
        )}
      </dl>
      <p class="scale muted" aria-hidden="true">${format(highest)}</p>
      <svg
        role="img"
        aria-label="${title}, step by step: ${summary}."
        viewBox="0 0 ${WIDTH} ${HEIGHT}"
        preserveAspectRatio="none"
      >
        ${marked === undefined ? "" : svg`<rect x=${x(marked)} width=${WIDTH / steps} height=${HEIGHT} />`}
        <path
          class="grid"
          d="M0 0H${WIDTH}M0 ${HEIGHT}H${WIDTH}${labelled.map((step) => `M${x(step)} 0V${HEIGHT}`).join("")}"
        />
        ${outcomes.map(
          (outcome, side) =>
            svg`<path class="side-${side}" d=${path(outcome[measure], outcome.durations.length - 1)} />`,
        )}
      </svg>
      <svg class="axis" aria-hidden="true">
        ${labelled.map((step) => svg`<text x="${((step + 0.5) / steps) * 100}%" y="1.3em">${step}</text>`)}
      </svg>
    </figure>`;
  };

  const row = (step: number) =>
    html`<tr>
      <th scope="row">${step}</th>
      ${CHARTS.flatMap(({ measure, format }) =>
        outcomes.map((outcome) => html`<td>${format(valueAt(outcome[measure], step))}</td>`),
      )}
    </tr>`;
  const columns = CHARTS.flatMap(({ title }) => names.map((name) => `${title}: ${name}`));
  const [endA, endB] = outcomes.map(({ endTime }) => duration(endTime));
  return html`<div class="charts">${CHARTS.map(draw)}</div>
    <p class="muted small">
      Along the bottom are the scenario's steps.
      ${marked === undefined ? "" : "The shaded one holds the first difference."}
      ${endA === endB ? "" : `The runs last ${endA} and ${endB}, which also shows in their time Pending.`}
    </p>
    <details>
      <summary>The charts as a table</summary>
      ${table("Values at the end of each step", headings("Step", ...columns), [...spans.keys()].map(row), "wide figures")}
    </details>`;
}

export const chartStyles = css`
  .side-0 {
    --side: var(--accent);
  }
  .side-1 {
    --side: light-dark(#ad4f00, #f2a65a);
  }
  .legend {
    display: inline-flex;
    align-items: baseline;
    gap: 0.45em;
    overflow-wrap: anywhere;
  }
  .legend i {
    flex: none;
    width: 1.2em;
    border-top: 2.5px solid var(--side);
    translate: 0 -0.25em;
  }
  .legend.side-1 i {
    border-top-style: dashed;
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.8em;
  }
  figure {
    display: flex;
    flex-direction: column;
    margin: 0;
    padding: 0.7em 0.9em 0.5em;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  figure dl {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.6em;
    margin: 0.5em 0 auto;
  }
  figure dl div {
    display: flex;
    flex-direction: column-reverse;
    justify-content: flex-end;
  }
  figure dd {
    color: var(--side);
    font-size: 1.6em;
    font-weight: 650;
    line-height: 1.2;
  }
  figure svg {
    width: 100%;
    height: 6.5em;
    overflow: visible;
  }
  figure rect {
    fill: color-mix(in srgb, var(--warn) 14%, transparent);
  }
  figure path {
    fill: none;
    stroke: var(--side);
    stroke-width: 2.2;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  figure path.side-1 {
    stroke-dasharray: 5 3;
  }
  figure path.grid {
    stroke: var(--rule);
    stroke-width: 1;
  }
  .scale {
    margin-block: 0.5em 0.2em;
    font-size: 0.79em;
  }
  figure .axis {
    height: 1.6em;
    fill: var(--muted);
    font-size: 0.79em;
    text-anchor: middle;
  }
  @container (max-width: 60em) {
    .charts {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  @container (max-width: 28em) {
    .charts {
      grid-template-columns: minmax(0, 1fr);
    }
  }
`;
