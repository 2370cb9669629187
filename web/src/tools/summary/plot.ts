import { css, html, svg } from "lit";
import { figure } from "../../base/numbers.ts";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { duration } from "../../model/narration/phrases.ts";
import {
  endOfLines,
  type Plot,
  type PlotLine,
  shareOf,
  type TimeAxis,
} from "../../model/summary/plots.ts";
import english from "../../model/summary/sentences.txt";

const reason = reasonsIn(english);

const [WIDTH, HEIGHT] = [1000, 100];
/** Of the width, between two steps' numbers. */
const LEAST_APART = 0.07;

export function plot({ title, unit, lines, top }: Plot, axis: TimeAxis) {
  const amount = (value: number) => figure(value) + unit;
  const share = (time: number) => shareOf(axis, time);
  const x = (time: number) => (share(time) * WIDTH).toFixed(1);
  const path = ({ points }: PlotLine) => {
    const y = (value: number) => (HEIGHT * (1 - value / top)).toFixed(1);
    const moves = points.map(({ time, value }) => `H${x(time)}V${y(value)}`);
    return `M0 ${y(points[0]?.value ?? 0)}${moves.join("")}H${(endOfLines(axis) * WIDTH).toFixed(1)}`;
  };
  // Of steps that begin close together, the last is the one that fills the time after them.
  const marked = [...axis.steps.entries()].filter(
    ([step, time]) =>
      step > 0 && share(axis.steps[step + 1] ?? Infinity) - share(time) >= LEAST_APART,
  );
  const spoken = reason("Plot.Spoken", {
    title,
    duration: duration(axis.duration),
    lines: lines.map(({ name, last, most }) =>
      reason("Plot.Line", { name, last: amount(last), most: amount(most) }),
    ),
  });
  return html`<figure>
    <figcaption>${sentence(title)}</figcaption>
    <dl>
      ${lines.map(
        ({ name, last, most }, index) =>
          html`<div class="line-${index}">
            <dt class="small">
              <i></i>${sentence(name)}
              <span class="muted">${sentence(reason("Plot.Peak", { most: amount(most) }))}</span>
            </dt>
            <dd>${amount(last)}</dd>
          </div>`,
      )}
    </dl>
    <div class="plot" role="img" aria-label=${sentence(spoken)}>
      <div class="scale"><span>${amount(top)}</span><span>0</span></div>
      <div class="field">
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none">
          <path class="grid" d="M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}" />
          <path class="grid" d=${marked.map(([, time]) => `M${x(time)} 0V${HEIGHT}`).join("")} />
          ${lines.map((line, index) => svg`<path class="line-${index}" d=${path(line)} />`)}
        </svg>
        <svg class="steps">
          ${marked.map(([step, time]) => svg`<text x="${100 * share(time)}%" y="-0.35em">${step}</text>`)}
        </svg>
      </div>
      <div class="time"><span>0</span><span>${duration(axis.length)}</span></div>
    </div>
  </figure>`;
}

export const plotStyles = css`
  /* Not the colours that stand for the two runs in Compare. */
  .line-0 {
    --line: light-dark(#0f7f73, #4fc0b2);
  }
  .line-1 {
    --line: light-dark(#8052c2, #b592e3);
  }
  figure {
    display: flex;
    flex-direction: column;
    margin: 0;
    padding: 0.6em 0.9em 0.4em;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  figcaption {
    font-weight: 600;
  }
  figure dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.2em;
    margin-bottom: auto;
  }
  figure dl div {
    display: flex;
    flex-direction: column-reverse;
  }
  figure dd {
    color: var(--line);
    font-size: 1.6em;
    font-weight: 650;
    line-height: 1.2;
  }
  dt i {
    display: inline-block;
    width: 1.1em;
    margin-right: 0.35em;
    border-top: 2.5px solid var(--line);
    vertical-align: middle;
  }
  dt .muted {
    display: block;
  }
  .line-1 i {
    border-top-style: dashed;
  }
  .plot {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.15em 0.5em;
    margin-top: 1.9em;
    color: var(--muted);
    font-size: 0.79em;
  }
  .scale,
  .time {
    display: flex;
    justify-content: space-between;
  }
  .scale {
    flex-direction: column;
    margin-block: -0.5em;
    line-height: 1;
    text-align: right;
  }
  .time {
    grid-column: 2;
  }
  .field {
    position: relative;
    height: 7.5em;
  }
  .field svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .steps {
    fill: currentColor;
    font-weight: 600;
    text-anchor: middle;
  }
  .field path {
    fill: none;
    stroke: var(--line);
    stroke-width: 2.2;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .field path.line-1 {
    stroke-dasharray: 5 3;
  }
  .field path.grid {
    stroke: var(--rule);
    stroke-width: 1;
  }
`;
