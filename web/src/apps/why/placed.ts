// The answer to "Why that node?".
import { html, nothing } from "lit";
import { sentence } from "../../base/reason.ts";
import type { IllustratedReconstruction } from "../../engine/illustration.ts";
import { REFUSING, refusalOf } from "../../model/diagnosis/placed.ts";
import { sceneOfPlaced } from "../../model/diagnosis/placed-scene.ts";
import "../../views/stage/picture-element.ts";

export function placedText(found: IllustratedReconstruction) {
  const { summary, refusing, caveats } = found.reconstruction;
  const scene = sceneOfPlaced(found);
  return html`<p class="answer">${summary}</p>
    ${caveats.length ? html`<p class="caution">${caveats.join(" ")}</p>` : nothing}
    ${scene ? html`<div class="picture"><sched-picture unfolds .scene=${scene}></sched-picture></div>` : nothing}
    ${
      refusing.length
        ? html`<h3>${sentence(REFUSING)}</h3>
            <ul>
              ${refusing.map((alike) => html`<li>${sentence(refusalOf(alike))}</li>`)}
            </ul>`
        : nothing
    }`;
}
