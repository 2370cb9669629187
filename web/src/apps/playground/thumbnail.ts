import { css, html, unsafeCSS } from "lit";
import type { Scenario } from "../../engine/scenario.ts";
import { tellingBeat } from "../../model/store/telling-beat.ts";
import { Run } from "../../model/store/run.ts";
import { sceneAt } from "../../model/store/scene.ts";
import type { Store } from "../../model/store/store.ts";
import { draw } from "../../views/picture/draw.ts";
import { lightOrDark } from "../../views/picture/palette.ts";
import { shapesOf } from "../../views/picture/shapes.ts";
import { FONT } from "../../views/picture/text-width.ts";
import { liveShapes } from "../../views/stage/live-shapes.ts";

const DRAWN_WIDTH = 560;

export interface Example {
  scenario: Scenario;
  /** The step that shows its idea. */
  still: number;
}

/** The example's real picture, which scales to the box that it is given. */
export async function thumbnailOf({ scenario, still }: Example, store: Store) {
  const run = await Run.play(store.engine, scenario, { consent: store.consent });
  try {
    const scene = await sceneAt(run, { beat: tellingBeat(run, still) });
    const piece = draw(scene, { width: DRAWN_WIDTH });
    return html`<svg viewBox="0 0 ${DRAWN_WIDTH} ${Math.ceil(piece.height)}" aria-hidden="true">
      ${liveShapes(shapesOf(piece, lightOrDark), { lit: [] })}
    </svg>`;
  } finally {
    run.close();
  }
}

export const thumbnailStyles = css`
  .thumbnail {
    position: relative;
    aspect-ratio: 1.85;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--wash);
    font: normal 1em ${unsafeCSS(FONT)};
    forced-color-adjust: none;
  }
  .thumbnail svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    padding: 0.45em;
    overflow: visible;
    stroke-linecap: round;
    stroke-linejoin: round;
    text-rendering: geometricPrecision;
  }
  .thumbnail tspan {
    font-weight: bold;
  }
`;
