import { css, html } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import { sentencesIn } from "../../base/reason.ts";
import type { Run } from "../../model/store/run.ts";
import { sceneAt } from "../../model/store/scene.ts";
import "../stage/picture-element.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

/** The cluster as the attempt at `beat` saw it, or else `fallback`. */
export function pastAttempt(run: Run, beat: number, fallback: unknown) {
  const label = say("Inspector.PastAttempt");
  const picture = () =>
    sceneAt(run, { beat }).then(
      (scene) =>
        html`<figure class="past" aria-label=${label}>
          <sched-picture .scene=${scene} .queue=${false}></sched-picture>
        </figure>`,
      () => fallback,
    );
  return html`${guard([run, beat, label], () => until(picture()))}`;
}

export const pastAttemptStyles = css`
  .past {
    max-width: 62em;
    margin: 0;
    padding: 0.7em;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--wash);
  }
  @container (max-width: 30em) {
    .past {
      padding: 0.4em;
    }
  }
`;
