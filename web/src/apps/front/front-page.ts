import { assetUrl, IS_HOSTED, licensesUrl, pageUrl } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { reason, sentence } from "../../base/reason.ts";
import { RELEASES } from "../../engine/releases.ts";
import { icon } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";
import { layout } from "./layout.ts";
import "./showcase.ts";

const link = (page: string, text: string) => html`<a href=${pageUrl(page)}>${text}</a>`;

const door = (page: string, text: string) =>
  html`<a class="door" href=${pageUrl(page)}>${text} ${icon("arrow")}</a>`;

/** A live scheduler, and a way in for each kind of reader. */
@customElement("sched-front")
export class FrontPage extends LitElement {
  override render() {
    return html`<main>
        <div class="opening">
          <div class="claim">
            <h1>The Kubernetes scheduler, <span>in your browser</span></h1>
            <p class="lead muted">
              See why a pod goes to one node, or to none. Change one thing, and the scheduler
              decides again.
            </p>
            <div class="ways">
              ${door("docs/how-it-works", "Read how it works")}
              ${door("gallery", "See every figure")} ${door("playground", "Build your own cluster")}
            </div>
          </div>
          <sched-showcase></sched-showcase>
        </div>
        <div class="columns readers">${this.#readers()}</div>
        <div class="columns facts">${this.#facts()}</div>
      </main>
      <footer class="muted small">
        <span>schedscope is open source, under Apache-2.0.</span>
        <a href=${licensesUrl()}>Licences</a> ${link("docs/index", "Manual")}
      </footer>`;
  }

  #readers() {
    return html`<section>
        <p class="eyebrow">You have a Pending pod</p>
        <h2>Find out what blocks it</h2>
        <p>
          Paste what <code>kubectl get</code> prints. See every blocker on every node, and fixes
          that were each tried on a copy of your cluster.
        </p>
        ${door("why-pending", "Ask why it is Pending")}
      </section>
      <section>
        <p class="eyebrow">You teach or learn Kubernetes</p>
        <h2>Predict, watch, then fix it</h2>
        <p>
          Each lesson takes one common misconception, and ends in a goal that the scheduler checks.
          Write your own in YAML.
          ${
            IS_HOSTED
              ? html`For a room without a network, take
                  <a href=${assetUrl("schedscope-classroom.html")} download>the one-file copy</a>.`
              : nothing
          }
        </p>
        ${door("lessons", "Start the lessons")}
      </section>
      <section>
        <p class="eyebrow">You write documentation</p>
        <h2>Make an example run</h2>
        <p>
          One script and one tag turn a YAML block into a figure like the one above. The command
          line checks in CI that it still does what your text says.
        </p>
        ${IS_HOSTED ? door("embed", "Build an embed") : door("docs/embedding", "Read how to embed")}
      </section>`;
  }

  #facts() {
    return html`<section>
        <h2>Checked against the real one</h2>
        <p>
          It rebuilds kube-scheduler ${RELEASES.at(-1)?.name} to ${RELEASES[0].name} in C++. Its
          tests hold messages, scores and wake-ups to recordings of the real scheduler.
          ${RELEASES.map(({ name, unrecorded }) => unrecorded && sentence(reason("Release.NotRecorded", { release: name })))}
          ${link("docs/fidelity", "Where the two differ")}
        </p>
      </section>
      <section>
        <h2>Plain about its limits</h2>
        <p>
          Extenders, admission webhooks and Karpenter are not modelled. Time is simulated, so a race
          in a real cluster comes out one fixed way here.
        </p>
      </section>
      <section>
        <h2>Nothing leaves your browser</h2>
        <p>
          There is no account and no tracking, and what you paste is sent nowhere. The same engine
          is a ${link("docs/library", "library")} and a ${link("docs/cli", "command")}.
        </p>
      </section>`;
  }

  static override styles = [theme, layout];
}
