import { css, html, nothing, type TemplateResult } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { clockText } from "../../views/widgets/format.ts";
import { markOf } from "../../views/widgets/marks.ts";
import { legend } from "./charts.ts";
import type { Comparison } from "../../model/compare/comparison.ts";
import type { Pair } from "../../model/compare/sides.ts";
import type { Line } from "../../model/compare/story.ts";
import english from "../../model/compare/sentences.txt";

const reason = reasonsIn(english);

const MOST_LINES = 12;
const MOST_STEPS = 40;

export function stepByStep({ outcomes, difference }: Comparison, names: Pair<string>) {
  const steps = [...Array(Math.max(...outcomes.map(({ story }) => story.length))).keys()];
  const chapter = (step: number) => {
    const cells = outcomes.map(({ story }) => story[step] ?? []);
    const [a, b] = cells.map(([first]) => first);
    const shared = a && a.key === b?.key;
    return html`<li>
      <h4><span class="muted">Step ${step}</span> ${shared ? narrate(a.record) : nothing}</h4>
      <div class="pair">
        ${cells.map((lines, side) => {
          const marked = difference?.lines[side];
          const own = shared ? lines.slice(1) : lines;
          const show = (line: Line) => lineItem(line, line === marked);
          return html`<div class="cell side-${side}">
            <p class="whose small">${legend(side, names[side])}</p>
            <ul>
              ${around(own, marked, MOST_LINES, ["Compare.EarlierLines", "Compare.LaterLines"], show)}
              ${own.length ? nothing : html`<li class="muted">Nothing is tried or woken.</li>`}
            </ul>
          </div>`;
        })}
      </div>
    </li>`;
  };
  return html`<section aria-labelledby="story">
    <h3 id="story" class="eyebrow">Step by step</h3>
    <div class="pair heads" aria-hidden="true">
      ${names.map((name, side) => html`<strong>${legend(side, name)}</strong>`)}
    </div>
    <ol class="story">
      ${around(steps, difference?.step, MOST_STEPS, ["Compare.EarlierSteps", "Compare.LaterSteps"], chapter)}
    </ol>
  </section>`;
}

function lineItem({ record, wasted }: Line, marked: boolean): TemplateResult {
  return html`<li class="line ${marked ? "marked" : ""}">
    <span class="mark ${markOf(record) ?? ""}"></span>
    <span>
      ${marked ? html`<strong class="tag">First difference</strong>` : nothing}
      ${wasted ? html`<strong class="tag bad">Wasted</strong>` : nothing} ${narrate(record)}
    </span>
    <span class="muted small">${clockText(record.time)}</span>
  </li>`;
}

/** At most `most` of the items, the `centre` among them, and a count of those left out. */
function around<Item>(
  items: Item[],
  centre: Item | undefined,
  most: number,
  [earlier, later]: Pair<string>,
  show: (item: Item) => TemplateResult,
) {
  const wanted = items.indexOf(centre as Item) - Math.floor(most / 2);
  const from = Math.max(0, Math.min(wanted, items.length - most));
  const gap = (count: number, code: string) =>
    count > 0 ? html`<li class="muted">${sentence(reason(code, { count }))}</li>` : nothing;
  const shown = items.slice(from, from + most).map(show);
  return [gap(from, earlier), shown, gap(items.length - from - most, later)];
}

export const sideBySideStyles = css`
  summary {
    width: fit-content;
    padding-block: 0.25em;
    color: var(--accent);
    font-size: var(--small);
    cursor: pointer;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.6em 1.6em;
    overflow-wrap: anywhere;
  }
  .marked .tag:first-child {
    color: var(--warn);
  }
  .heads,
  .whose-summary {
    padding-block: 0.4em;
  }
  .story > li {
    padding-block: 0.5em;
    border-top: 1px solid var(--rule);
  }
  h4 {
    margin-bottom: 0.2em;
    overflow-wrap: anywhere;
  }
  h4 .muted {
    margin-right: 0.4em;
  }
  .cell li {
    padding: 0.15em 0.4em;
    font-size: 0.93em;
  }
  .line {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: baseline;
    column-gap: 0.6em;
  }
  .marked {
    border-radius: 4px;
    background: var(--warn-wash);
  }
  .tag {
    margin-right: 0.3em;
    font-size: 0.82em;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  @container (min-width: 40.01em) {
    .whose {
      position: absolute;
      width: 1px;
      height: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  @container (max-width: 40em) {
    .pair {
      grid-template-columns: minmax(0, 1fr);
    }
    .heads {
      display: none;
    }
    .line > :last-child {
      grid-column: 2;
    }
    .line {
      grid-template-columns: auto minmax(0, 1fr);
    }
  }
`;
