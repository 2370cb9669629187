import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { HOST_LABEL, taintText, ZONE_LABEL } from "../../model/actions/node-traits.ts";
import type { NodeView, PodView } from "../../engine/protocol.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { totalScore } from "../../model/store/plugin-turns.ts";
import { folded } from "../widgets/folded.ts";
import { resourcesIn, share } from "../widgets/format.ts";
import { icon } from "../widgets/icons.ts";
import { intend, openMenu } from "../widgets/intent.ts";
import { measure } from "../widgets/measure.ts";
import { chips, menuButton } from "./chip.ts";
import { groupBy } from "../../base/group-by.ts";
import { isPinned, type Scene } from "./scene.ts";

const PODS_SHOWN = 12;
const TRAITS_SHOWN = 4;

/** A card for each node. `pods` are the ones to draw; the meters count them all. */
export function nodeCards(scene: Scene, nodes: NodeView[], pods: PodView[]): TemplateResult {
  const drawn = groupBy(pods, ({ node, state }) => (state === "Scheduling" ? undefined : node));
  const all = groupBy(scene.viewModel.view.pods, ({ node }) => node);
  const nominated = groupBy(pods, ({ node, nominatedNode }) => (node ? undefined : nominatedNode));
  const zoned = nodes.some(({ zone }) => zone);
  const shared = sharedLabels(scene.viewModel.view.nodes);
  return html`<div class="cards ${zoned ? "zoned" : ""}">
    ${repeat(
      nodes,
      ({ name }) => name,
      (node) => {
        const subject: Subject = { kind: "Node", key: node.name };
        const pinned = isPinned(scene, "Node", node.name);
        const chosen = scene.attempt?.chosen === node.name;
        const counted = all.get(node.name)?.filter(({ state }) => state !== "Finished") ?? [];
        return html`<div class="cell">
          <p class="zone muted small" ?hidden=${!zoned}>${zoneName(node.zone)}</p>
          <div
            class="node ${node.unschedulable ? "cordoned" : ""} ${chosen || pinned ? "lit" : ""}"
            role="group"
            aria-label="Node ${node.name}"
            data-node=${node.name}
            @contextmenu=${scene.editable ? openMenu(subject) : undefined}
          >
            <div class="title">
              <button
                class="link"
                title=${node.name}
                aria-pressed=${pinned}
                @click=${intend({ type: "select", subject: pinned ? undefined : subject })}
              >
                <span>${node.name}</span>
              </button>
              ${node.unschedulable ? html`<span class="flag">cordoned</span>` : nothing}
              ${node.ready ? nothing : html`<span class="flag">not ready</span>`}
              ${menuButton(scene, subject, node.name)}
            </div>
            <div class="meters small">${meters(scene, node, counted)}</div>
            ${traits(node, shared)}
            <div class="chips residents">
              ${chips(scene, drawn.get(node.name) ?? [], PODS_SHOWN)}
              ${nominated
                .get(node.name)
                ?.slice(0, PODS_SHOWN)
                .map(
                  (pod) =>
                    html`<span class="chip unsettled ${scene.hue(pod)}">
                      <span class="head">${pod.name}</span>
                      <span class="mark accent">nominated</span>
                    </span>`,
                )}
            </div>
            ${verdict(scene, node.name)}
          </div>
        </div>`;
      },
    )}
  </div>`;
}

/** A tile for each node, filled as its cpu is, for clusters too large for cards. */
export function nodeTiles(scene: Scene, nodes: NodeView[]): TemplateResult[] {
  return [...groupBy(nodes, ({ zone }) => zone)].map(
    ([zone, members]) =>
      html`<p class="zone muted small">${zoneName(zone)}</p>
        <div class="tiles">
          ${members.map(({ name, requested, allocatable, unschedulable }) => {
            const subject: Subject = { kind: "Node", key: name };
            const cpu = share("cpu", requested.cpu ?? 0, allocatable.cpu ?? 0);
            const label = `${name}: ${cpu} cpu${unschedulable ? ", cordoned" : ""}`;
            const pinned = isPinned(scene, "Node", name);
            const lit = pinned || scene.attempt?.chosen === name;
            return html`<button
              class="tile ${unschedulable ? "cordoned" : ""} ${lit ? "lit" : ""}"
              data-node=${name}
              title=${label}
              aria-label=${label}
              aria-pressed=${pinned}
              ${measure("part", fraction(requested.cpu, allocatable.cpu))}
              @click=${intend({ type: "select", subject: pinned ? undefined : subject })}
              @contextmenu=${scene.editable ? openMenu(subject) : undefined}
            ></button>`;
          })}
        </div>`,
  );
}

function meters(scene: Scene, { allocatable, requested }: NodeView, pods: PodView[]) {
  const slotsScarce = (requested.pods ?? 0) >= 0.8 * (allocatable.pods ?? 0);
  const matters = (name: string) =>
    name === "pods"
      ? slotsScarce
      : name === "cpu" || name === "memory" || name.includes("/") || requested[name] > 0;
  return resourcesIn(allocatable, requested)
    .filter(matters)
    .map((name) => {
      const [part, whole] = [requested[name] ?? 0, allocatable[name] ?? 0];
      const segment = (amount: number, hue: string) =>
        html`<span
          class=${hue}
          ${measure("part", fraction(amount, Math.max(part, whole)))}
        ></span>`;
      const byPod = name !== "pods" && pods.length <= 2 * PODS_SHOWN;
      return html`<span class="muted" title=${name}>
          ${name === "memory" ? "mem" : name.split("/").at(-1)}
        </span>
        <span class="meter">
          ${
            byPod
              ? pods
                  .filter(({ requests }) => requests[name])
                  .map((pod) => segment(pod.requests[name], scene.hue(pod)))
              : segment(part, "hue-7")
          }
        </span>
        <span class="amount ${part > whole ? "bad" : ""}">${share(name, part, whole)}</span>`;
    });
}

/** Taints, and the labels that set this node apart. */
function traits({ taints, labels }: NodeView, shared: Set<string>) {
  const telling = Object.entries(labels)
    .filter(([key]) => key !== HOST_LABEL && key !== ZONE_LABEL)
    .map(([key, value]) => `${key}=${value}`)
    .filter((label) => !shared.has(label));
  const all = [
    ...taints.map((taint) => {
      const text = taintText(taint);
      const short = text.replace(/^node\.kubernetes\.io\//, "");
      return html`<li class="taint" title="taint ${text}"><b>taint</b> ${short}</li>`;
    }),
    ...telling.map((label) => html`<li class="muted" title=${label}>${label}</li>`),
  ];
  if (all.length === 0) return nothing;
  const draw = (shown: number, more: unknown) =>
    html`<ul class="traits small">
      ${all.slice(0, shown)} ${more === nothing ? nothing : html`<li>${more}</li>`}
    </ul>`;
  return folded(all.length, TRAITS_SHOWN, draw);
}

/** Kubernetes' own labels that every node has alike, such as the operating system. */
function sharedLabels(nodes: NodeView[]): Set<string> {
  const alike = Object.entries(nodes[0]?.labels ?? {}).filter(
    ([key, value]) =>
      key.includes("kubernetes.io/") && nodes.every(({ labels }) => labels[key] === value),
  );
  return new Set(alike.map(([key, value]) => `${key}=${value}`));
}

/** How the node fares in the attempt under way. */
function verdict({ attempt }: Scene, name: string) {
  if (!attempt?.verdicts) return nothing;
  const visit = attempt.verdicts.find(({ node }) => node === name);
  const rejection = attempt.preFilter ?? visit?.rejection;
  if (rejection) return html`<p class="verdict bad">${icon("cross")} ${rejection.plugin}</p>`;
  if (!visit) return html`<p class="verdict muted">not examined</p>`;
  const scores = attempt.scores?.[name];
  const text = scores ? `score ${totalScore(scores)}` : "passes";
  return attempt.chosen === name
    ? html`<p class="verdict chosen">${icon("check")} chosen${scores ? `, ${text}` : ""}</p>`
    : html`<p class="verdict good">${icon("check")} ${text}</p>`;
}

/** Pods that are in no queue and on no node that exists. */
export function strays(scene: Scene, title: string, pods: PodView[]) {
  if (pods.length === 0) return nothing;
  return html`<div class="strays chips" role="group" aria-label=${title}>
    <span class="muted small">${title}:</span>
    ${chips(scene, pods, PODS_SHOWN)}
  </div>`;
}

function zoneName(zone: string | undefined): string {
  return zone ? `zone ${zone}` : "no zone";
}

function fraction(part = 0, whole = 0): number {
  return whole > 0 ? Math.min(1, part / whole) : 0;
}

export const nodeStyles = css`
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 13.2em), 1fr));
    gap: 1.9em 0.9em;
  }
  .cards.zoned {
    row-gap: 1.2em;
  }
  .cell {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }
  .zone {
    height: 1.5em;
    margin-bottom: 0.2em;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .node {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.5em;
    padding: 0.4em 0.7em 1.1em;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--paper);
  }
  .node.cordoned {
    border: 1px dashed var(--edge);
  }
  .node.lit,
  .tile.lit {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .title {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .title .link {
    min-width: 24px;
    color: inherit;
    font-weight: 600;
  }
  .title .link span,
  .traits li {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .title .menu {
    margin: 0 -0.3em 0 auto;
  }
  .flag {
    padding: 0.05em 0.5em;
    border-radius: 4px;
    background: var(--warn-wash);
    color: var(--warn);
    font-size: var(--small);
    font-weight: 500;
    white-space: nowrap;
  }
  .meters {
    display: grid;
    grid-template-columns: auto minmax(2em, 1fr) minmax(4.8em, auto);
    align-items: center;
    gap: 0.2em 0.6em;
  }
  .meter {
    display: flex;
    height: 0.7em;
    overflow: hidden;
    border-radius: 2px;
    background: color-mix(in srgb, var(--ink) 9%, var(--paper));
  }
  .meter span {
    width: calc(var(--part) * 100%);
    background: linear-gradient(to right, var(--hue) max(2px, 100% - 1px), var(--paper) 0);
    forced-color-adjust: none;
  }
  .amount {
    text-align: right;
    white-space: nowrap;
  }
  .traits {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.8em;
  }
  .taint b {
    color: var(--warn);
    font-weight: 500;
  }
  .residents {
    min-height: 1.75em;
  }
  @container (min-width: 50em) {
    .residents {
      min-height: 3.8em;
    }
  }
  .verdict {
    position: absolute;
    bottom: 0;
    left: 50%;
    translate: -50% 50%;
    padding: 0.1em 0.7em 0.1em 0.5em;
    border: 1px solid;
    border-radius: 1em;
    background: var(--paper);
    font-size: var(--small);
    font-weight: 500;
    white-space: nowrap;
  }
  .verdict.chosen {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper);
  }
  .tiles {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
    margin-bottom: 0.8em;
  }
  button.tile {
    width: 24px;
    min-height: 24px;
    padding: 0;
    border-radius: 3px;
    background: linear-gradient(
      to top,
      color-mix(in srgb, var(--accent) 55%, var(--paper)) calc(var(--part) * 100%),
      var(--paper) 0
    );
  }
  button.tile.cordoned {
    border: 2px dashed var(--warn);
  }
  .strays {
    margin-top: 1.8em;
  }
`;
