import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { PodState, PodView } from "../../engine/protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import { answerFigure } from "../widgets/answer.ts";
import { VERDICTS } from "../widgets/hurdles.ts";
import { countdown, quantity, resourcesIn } from "../widgets/format.ts";
import { icon } from "../widgets/icons.ts";
import { measure } from "../widgets/measure.ts";
import { chip, chips, menuButton } from "./chip.ts";
import { groupBy } from "../../base/group-by.ts";
import { type Scene } from "./scene.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const CHIPS_SHOWN = 4;
const ROWS_SHOWN = 4;

/** The scheduling queue as the loop that it is: Backoff, Active, the cycle, Unschedulable. */
export function queues(scene: Scene, pods: PodView[], clock: number): TemplateResult {
  const byState = groupBy(pods, ({ state }) => state);
  const inState = (state: PodState) => byState.get(state) ?? [];
  const [active, backoff, trying] = [inState("Active"), inState("Backoff"), inState("Scheduling")];
  const [parked, gated] = [inState("Unschedulable"), inState("Gated")];
  const arrow = (direction: string) =>
    html`<span class="flow ${direction}">${icon("arrow")}</span>`;
  return html`
    <div class="loop">
      ${box(
        "Backoff",
        backoff,
        html`<div class="stack">
          ${chips(scene, backoff, CHIPS_SHOWN, (_, pod) => backingOff(scene, pod, clock))}
        </div>`,
      )}
      ${arrow("right")}
      ${box("Active", active, html`<div class="stack">${chips(scene, active, CHIPS_SHOWN)}</div>`)}
      ${arrow("right")}
      <div
        class="box cycle ${trying.length ? "busy" : ""}"
        role="group"
        aria-label="Scheduling cycle"
      >
        <h3>Cycle</h3>
        <div class="stack">${chips(scene, trying, 1)}</div>
      </div>
    </div>
    <div class="returns muted small" aria-hidden="true">
      <span>${arrow("up")} woken</span>
      <span>no node fits ${arrow("down")}</span>
    </div>
    ${inFlight(scene, pods)} ${box("Unschedulable", parked, rows(scene, parked, clock))}
    ${scene.viewModel.run.gatesAPod ? box("Gated", gated, rows(scene, gated, clock)) : nothing}
  `;
}

function box(name: string, pods: PodView[], content: unknown): TemplateResult {
  return html`<div class="box ${name.toLowerCase()}" role="group" aria-label=${name}>
    <h3>${name} <span class="muted">${pods.length.toLocaleString("en")}</span></h3>
    ${content}
  </div>`;
}

function backingOff(scene: Scene, pod: PodView, clock: number): TemplateResult {
  const { since, until } = pod.backoff ?? { since: clock, until: clock };
  const left = until - clock;
  return html`<div class="backing-off">
    ${chip(scene, pod)}
    <span class="countdown small">
      <span class="dial" ${measure("left", until > since ? left / (until - since) : 0)}></span>
      ${countdown(left)}
    </span>
  </div>`;
}

/** Events that arrived during an attempt, and how they are judged when it fails. */
function inFlight(scene: Scene, pods: PodView[]) {
  const { event, viewModel } = scene;
  const kept = viewModel.view.inFlightEvents;
  const waits = ({ state }: PodView) => state === "Unschedulable" || state === "Gated";
  const judged = pods.filter((pod) => scene.answers.has(pod.key) && !waits(pod));
  if (!kept.length && !judged.length && !event?.keptFor?.length) return nothing;
  const labels = kept.length || !event ? kept : [event.event];
  return html`<div
    class="box in-flight"
    role="group"
    aria-label="In-flight events"
    ?data-reached=${!!event?.keptFor?.length}
  >
    <h3>In-flight events <span class="muted">kept until the attempt ends</span></h3>
    <p class="chips small">
      ${[...groupBy(labels, (label) => label)].map(
        ([label, all]) =>
          html`<span class="accent">
            ${icon("event")} ${label}${all.length > 1 ? ` ×${all.length}` : ""}
          </span>`,
      )}
    </p>
    ${judged.map(
      (pod) =>
        html`<div class="row" data-answer=${scene.answers.get(pod.key)?.woken ? "woken" : "asleep"}>
          <p class="small">Judged now for ${podName(pod.key)}:</p>
          ${answerOf(scene, pod)}
        </div>`,
    )}
  </div>`;
}

function rows(scene: Scene, pods: PodView[], clock: number) {
  if (pods.length === 0) return nothing;
  const isWoken = (pod: PodView) => Number(scene.answers.get(pod.key)?.woken ?? false);
  const ordered =
    pods.length > ROWS_SHOWN ? pods.toSorted((a, b) => isWoken(b) - isWoken(a)) : pods;
  const rest = ordered.slice(ROWS_SHOWN);
  const restByAnswer = groupBy(
    rest.flatMap(({ key }) => scene.answers.get(key) ?? []),
    ({ why }) => why,
  );
  return html`<ul>
    ${repeat(
      ordered.slice(0, ROWS_SHOWN),
      ({ key }) => key,
      (pod) => row(scene, pod, clock),
    )}
    ${
      rest.length
        ? html`<li
            class="row"
            data-answer=${restByAnswer.size ? (rest.some(isWoken) ? "woken" : "asleep") : nothing}
          >
            <div class="chips">${chips(scene, rest, 8)}</div>
            ${[...restByAnswer].map(
              ([why, all]) =>
                html`<p class="small">
                  ${sentence(reason(all[0].woken ? "Stage.PodsWoken" : "Stage.PodsNotWoken", { count: all.length, why: VERDICTS[why] }))}
                </p>`,
            )}
          </li>`
        : nothing
    }
  </ul>`;
}

function row(scene: Scene, pod: PodView, clock: number): TemplateResult {
  const answer = scene.answers.get(pod.key);
  const gated = pod.state === "Gated";
  return html`<li class="row" data-answer=${answer ? (answer.woken ? "woken" : "asleep") : nothing}>
    <div class="who">
      ${chip(scene, pod)}
      <span class="wants muted small" title=${wants(pod)}>${wants(pod)}</span>
      <span class="flush muted small">
        ${pod.flushAt === undefined ? nothing : `flush in ${countdown(pod.flushAt - clock)}`}
      </span>
      ${menuButton(scene, { kind: "Pod", key: pod.key }, podName(pod.key))}
    </div>
    <p class="rejectors small">
      ${pod.rejectedBy?.map(
        (plugin) =>
          html`<span>
            <span class=${gated ? "muted" : "bad"}>${icon(gated ? "lock" : "cross")}</span>
            <span class="unseen">${gated ? "held by" : "rejected by"}</span>${plugin}
          </span>`,
      )}
      ${pod.rejectedBy?.length ? nothing : html`<span class="muted">${pod.message}</span>`}
      ${
        pod.nominatedNode
          ? html`<span class="accent">${icon("arrow")} nominated to ${pod.nominatedNode}</span>`
          : nothing
      }
    </p>
    ${answerOf(scene, pod)}
  </li>`;
}

function wants({ requests, priority }: PodView): string {
  const amounts = resourcesIn(requests)
    .filter((name) => name !== "pods" && requests[name])
    .map((name) => `${quantity(name, requests[name])}${name === "memory" ? "" : ` ${name}`}`);
  return [...amounts, ...(priority ? [`priority ${priority}`] : [])].join(", ");
}

function answerOf({ answers, event }: Scene, pod: PodView) {
  const answer = answers.get(pod.key);
  return answer && event ? answerFigure(answer, event) : nothing;
}

export const queueStyles = css`
  .loop {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr) auto minmax(0, 1fr);
  }
  .box {
    padding: 0.55em 0.7em;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--paper);
  }
  .loop .box {
    min-height: 5em;
    padding-inline: 0.6em;
  }
  .box h3 {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.5em;
    font-size: 0.93em;
  }
  .box h3 span {
    font-weight: 400;
  }
  @container (max-width: 26em) {
    .loop .box {
      padding-inline: 0.35em;
    }
    .flow.right {
      margin-inline: 0;
    }
  }
  .cycle {
    border: 1px dashed var(--edge);
    background: none;
  }
  .cycle.busy {
    border: 1px solid var(--accent);
    background: var(--accent-wash);
  }
  .queue {
    display: flex;
    flex-direction: column;
  }
  .unschedulable {
    flex: 1;
    min-height: 6.6em;
  }
  /* Room for one pod's answer, so that an event does not push the page about. */
  @container (min-width: 50em) {
    .queue {
      align-self: start;
      min-height: 21.5em;
    }
    .queue:has(.gated) {
      min-height: 24.6em;
    }
    .unschedulable {
      min-height: auto;
    }
  }
  .gated {
    margin-top: 0.6em;
  }
  .in-flight {
    margin-bottom: 0.6em;
    border: 1px dashed var(--accent);
  }
  .in-flight .chips {
    gap: 0.2em 0.9em;
    margin-top: 0.3em;
  }
  .stack {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 0.3em;
    margin-top: 0.4em;
  }
  .flow {
    display: inline-flex;
    color: var(--edge);
  }
  .flow.right {
    margin: 2em 0.1em 0;
  }
  .flow.up {
    rotate: -90deg;
  }
  .flow.down {
    rotate: 90deg;
  }
  .returns {
    display: flex;
    justify-content: space-between;
    padding: 0.3em 12%;
  }
  .returns > span {
    display: flex;
    align-items: center;
    gap: 0.2em;
  }
  .backing-off {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.15em 0.4em;
    max-width: 100%;
  }
  .countdown {
    display: inline-flex;
    align-items: center;
    gap: 0.3em;
  }
  .dial {
    width: 1em;
    height: 1em;
    border: 1px solid var(--accent);
    border-radius: 50%;
    background: conic-gradient(transparent calc((1 - var(--left)) * 1turn), var(--accent) 0);
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3em;
    margin-top: 0.45em;
  }
  li.row + li.row {
    padding-top: 0.5em;
    border-top: 1px solid var(--rule);
  }
  .who {
    display: flex;
    align-items: center;
    gap: 0.4em;
  }
  .wants {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .flush {
    white-space: nowrap;
  }
  .rejectors {
    display: flex;
    flex-wrap: wrap;
    gap: 0.1em 0.8em;
    overflow-wrap: anywhere;
  }
  .row .answer {
    padding: 0.65em 0.7em;
    border-radius: 6px;
    background: var(--wash);
  }
  .row .answer.woken {
    background: var(--accent-wash);
  }
`;
