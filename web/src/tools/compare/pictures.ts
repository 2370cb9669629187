// Both runs in the stage's picture: where their pods end, and where they first differ.
import { css, html, nothing } from "lit";
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import { type Comparison, endOf, movedPods } from "../../model/compare/comparison.ts";
import type { Moment } from "../../model/compare/scenes.ts";
import type { Pair } from "../../model/compare/sides.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { podName } from "../../model/narration/phrases.ts";
import { asInPicture } from "../../views/picture/names.ts";
import { pictureFrame } from "../../views/stage/frame.ts";
import "../../views/stage/picture-element.ts";
import { clockText } from "../../views/widgets/format.ts";
import { headings, table } from "../../views/widgets/table.ts";
import { legend } from "./charts.ts";
import english from "../../model/compare/sentences.txt";

const reason = reasonsIn(english);

const MOST_PODS = 50;

type Watch = (side: number, beat: number) => void;

/** The end is left out where only the way to it differs. */
export function pictures(comparison: Comparison, names: Pair<string>, watch?: Watch) {
  const { outcomes, end, parting } = comparison;
  const moved = movedPods(outcomes);
  const ending = html`<section class="pictures">
    ${sideBySide(reason("Compare.AtTheEnd"), end, names)}
    ${moved.length > 0 ? endings(comparison, moved, names) : nothing}
  </section>`;
  return [
    moved.length > 0 || !parting ? ending : nothing,
    firstDifference(comparison, names, watch),
  ];
}

function firstDifference({ difference, parting }: Comparison, names: Pair<string>, watch?: Watch) {
  if (!difference || !parting) return nothing;
  const { step, lines } = difference;
  const captions = lines.map((line, side) => {
    if (!line) return html`<p>${sentence(reason("Compare.NotDone"))}</p>`;
    const button = html`<button
      type="button"
      class="link small"
      aria-label="Show in the playground: ${names[side]}"
      @click=${() => watch?.(side, line.beat)}
    >
      Show in the playground
    </button>`;
    return html`<p>
      <span class="muted small">${clockText(line.record.time)}</span>
      ${asInPicture(narrate(line.record), parting[side].scene)} ${watch ? button : nothing}
    </p>`;
  });
  return html`<section class="pictures">
    ${sideBySide(reason("Compare.FirstDifference", { step }), parting, names, captions)}
  </section>`;
}

function sideBySide(
  title: Reason,
  moments: Pair<Moment>,
  names: Pair<string>,
  captions: unknown[] = [],
) {
  return html`<h3 class="eyebrow">${sentence(title)}</h3>
    <div class="pair">
      ${moments.map(
        ({ scene, clock }, side) =>
          html`<div class="side" role="group" aria-label="${sentence(title)}: ${names[side]}">
            <div class="picture">
              <strong>${legend(side, names[side])}</strong>
              <sched-picture
                unfolds
                .scene=${scene}
                .clock=${clock}
                .queue=${false}
              ></sched-picture>
            </div>
            ${captions[side]}
          </div>`,
      )}
    </div>`;
}

function endings({ outcomes }: Comparison, moved: string[], names: Pair<string>) {
  const rows = moved.slice(0, MOST_PODS).map(
    (pod) =>
      html`<tr>
        <th scope="row">${podName(pod)}</th>
        ${outcomes.map((outcome) => html`<td>${endOf(outcome, pod)}</td>`)}
      </tr>`,
  );
  const rest = moved.length - rows.length;
  const title = sentence(reason("Compare.MovedPods"));
  return html`<details>
    <summary>${title}</summary>
    ${table(title, headings("Pod", ...names), rows, "endings")}
    ${rest ? html`<p class="muted small">${sentence(reason("Compare.MorePods", { count: rest }))}</p>` : nothing}
  </details>`;
}

export const pictureStyles = css`
  ${pictureFrame}
  .pictures {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4em;
  }
  /* The two frames are equally high, whatever their captions are. */
  .side {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / minmax(0, 1fr);
  }
  .pictures .pair {
    row-gap: 0.35em;
  }
  .picture sched-picture {
    margin-top: 0.4em;
    font-size: 0.92em;
  }
  .endings td {
    min-width: 7em;
  }
`;
