import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { countOfNodes } from "../../base/numbers.ts";
import { type Reason, sentence } from "../../base/reason.ts";
import type { InstanceShape } from "../../engine/node-groups.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { LeastNodes, Shortage, SizingQuestion, SpareNodes } from "../../engine/sizing.ts";
import type { Names } from "../../model/diagnosis/names.ts";
import {
  amountsOf,
  nodesWorth,
  shortagesOf,
  SIZING_HEADINGS,
  waitingOf,
  zonesOf,
} from "../../model/diagnosis/sizing.ts";
import "./command.ts";
import { folded, gapList, partStyles } from "./parts.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Case } from "./case.ts";

export const SIZING_QUESTIONS = {
  least: "What is the least that I need?",
  spare: "Which nodes could go?",
};

/** The button that plays the input on the nodes of an answer. */
export interface GroupAction {
  label: string;
  run(nodeGroup: Manifest): Promise<void>;
}

const AMOUNTS = "cpu=4,memory=16Gi";
const MOST_SUGGESTED_NODES = 200;
/** With more nodes, the bars are not divided. */
const MOST_CELLS = 24;

/** Asks how few nodes of a shape hold the input, or which of its own nodes could go. */
@customElement("sched-sizing")
export class Sizing extends LitElement {
  @property({ attribute: false }) case!: Case;
  @property({ attribute: false }) names!: Names;
  /** Absent where the input has nodes of its own. */
  @property({ attribute: false }) groupAction: GroupAction | undefined;
  @state() private problem = "";
  @property() question: keyof typeof SIZING_QUESTIONS = "least";
  @state() private answer: unknown;
  @state() private shapes: InstanceShape[] = [];
  #latest = 0;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("case") && !changed.has("question")) return;
    this.answer = nothing;
    this.#latest++;
    if (this.question === "spare") void this.#show(this.case.spareNodes().then(spareText));
    // Without suggestions, the form still works.
    else
      this.case.shapes().then(
        (shapes) => (this.shapes = shapes),
        () => {},
      );
  }

  override render() {
    return html`<div class="stack">
      ${this.question === "least" ? this.#form() : nothing} ${problemText(this.problem)}
      <div class="stack" aria-live="polite">${this.answer}</div>
    </div>`;
  }

  #form() {
    const { groups, nodes, zones } = this.names;
    const own = [...groups, ...nodes.slice(0, MOST_SUGGESTED_NODES)];
    return html`<form @submit=${this.#ask}>
        <label>
          Shape of a node
          <input
            name="shape"
            list="shapes"
            autocomplete="off"
            spellcheck="false"
            aria-describedby="hint"
            placeholder=${this.#usualShape()}
          />
        </label>
        <label>
          Room to lose
          <select name="survive">
            <option value="">nothing</option>
            <option value="node">a node</option>
            <option value="zone">a zone</option>
          </select>
        </label>
        <label>
          Zones
          <input
            name="zones"
            autocomplete="off"
            spellcheck="false"
            placeholder=${zones.join(", ") || "a, b, c"}
          />
        </label>
        <button class="primary">Count</button>
        <datalist id="shapes">
          ${own.map((name) => html`<option value=${name}>From your input</option>`)}
          ${this.shapes.map(({ name, platform, cores, memoryGi }) => html`<option value=${name}>${platform}: ${cores} cpu, ${memoryGi}Gi</option>`)}
          <option value=${AMOUNTS}></option>
        </datalist>
      </form>
      <p id="hint" class="muted small">
        An instance type, a node or NodeGroup of your input, or amounts such as
        <code>${AMOUNTS}</code>. Your own nodes are set aside.
      </p>`;
  }

  #usualShape(): string {
    const { groups, ordinaryNode } = this.names;
    return groups.at(0) ?? ordinaryNode ?? "m5.large";
  }

  #ask(event: Event): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const typed = (name: string) => (form.get(name) as string).trim();
    const question: SizingQuestion = {
      shape: typed("shape") || this.#usualShape(),
      survive: (typed("survive") || undefined) as SizingQuestion["survive"],
      zones: typed("zones").match(/[^\s,]+/g) ?? [],
    };
    const text = (answer: LeastNodes) => leastText(answer, this.#tryIt(answer));
    void this.#show(this.case.leastNodes(question).then(text));
  }

  #tryIt({ nodeGroup }: LeastNodes) {
    const { groupAction } = this;
    if (!nodeGroup || !groupAction) return nothing;
    const run = () =>
      groupAction.run(nodeGroup).catch(({ message }: Error) => (this.problem = message));
    return html`<div class="row">
      <button class="primary" @click=${run}>${icon("play")} ${groupAction.label}</button>
      <span class="muted small">Then lose a zone or upgrade them, under Cluster.</span>
    </div>`;
  }

  async #show(coming: Promise<unknown>): Promise<void> {
    const asked = ++this.#latest;
    this.problem = "";
    this.answer = html`<p class="muted">Computing…</p>`;
    const answer = await coming.catch(({ message }: Error) => problemText(message));
    if (asked === this.#latest) this.answer = answer;
  }

  static override styles = [
    theme,
    partStyles,
    css`
      :host {
        max-width: 52em;
      }
      form {
        display: flex;
        flex-wrap: wrap;
        align-items: end;
        gap: 0.6em 0.8em;
      }
      label {
        display: grid;
        flex: 1 1 8em;
        gap: 0.2em;
      }
      label:first-child {
        flex-basis: 14em;
      }
      input {
        width: 100%;
        min-width: 0;
      }
      h3 {
        margin-top: 0.8em;
      }
      .bar {
        position: relative;
        display: flex;
        gap: 3px;
        height: 1.5em;
      }
      .bar i {
        flex: 1;
        border: 1px solid var(--muted);
        border-radius: 4px;
        background: linear-gradient(to right, var(--accent) var(--used), transparent 0);
        forced-color-adjust: none;
      }
    `,
  ];
}

function section<Item>(heading: Reason, items: Item[], draw: (item: Item) => unknown) {
  if (items.length === 0) return nothing;
  const list = (some: Item[]) =>
    html`<ul class="stack">
      ${some.map((item) => html`<li>${draw(item)}</li>`)}
    </ul>`;
  return html`<h3>${sentence(heading)}</h3>
    <div>${folded(items, 6, "", list)}</div>`;
}

/** A box for each node, filled as far as the requests would fill them if they could be poured. */
function bar(percentOfNode: number, count: number) {
  const shares =
    count > MOST_CELLS
      ? [percentOfNode / count]
      : Array.from({ length: count }, (_, at) => Math.max(percentOfNode - 100 * at, 0));
  return html`<div class="bar" aria-hidden="true">
    ${shares.map((share) => html`<i .style=${`--used: ${share}%`}></i>`)}
  </div>`;
}

function leastText(answer: LeastNodes, tryIt: unknown) {
  const { count = 0, summary, limit, needs, nodeGroup, caveats } = answer;
  const shortage = (each: Shortage) =>
    html`<p>${sentence(waitingOf(each))}</p>
      <samp class="muted">${each.message}</samp>`;
  return html`<p class="answer"><strong>${summary}</strong></p>
    <p>${limit} <span class="muted">${sentence(zonesOf(answer))}</span></p>
    ${tryIt}
    ${section(
      SIZING_HEADINGS.needs,
      count ? needs : [],
      (need) =>
        html`<p>${need.resource}: ${nodesWorth(need)} of ${sentence(countOfNodes(count))}</p>
          ${bar(need.percentOfNode, count)}
          <p class="muted small">${sentence(amountsOf(need))}</p>`,
    )}
    ${shortagesOf(answer).map(([heading, list]) => section(heading, list, shortage))}
    ${section(SIZING_HEADINGS.caveats, caveats, (caveat) => caveat)}
    ${
      nodeGroup
        ? html`<h3>As a NodeGroup</h3>
            <p>Add this to your manifests, in place of any nodes, to play them on these.</p>
            <sched-command .text=${JSON.stringify(nodeGroup)}></sched-command>`
        : nothing
    }`;
}

function spareText({ summary, spare, needed, gaps, caveats }: SpareNodes) {
  return html`<p class="answer"><strong>${summary}</strong></p>
    ${section(SIZING_HEADINGS.spare, spare, (node) => node)}
    ${section(
      SIZING_HEADINGS.needed,
      needed,
      ({ node, why }) =>
        html`<p>${node}</p>
          <p class="muted small">${why}</p>`,
    )}
    ${section(SIZING_HEADINGS.caveats, caveats, (caveat) => caveat)}
    ${gaps.length ? gapList(gaps) : nothing}`;
}
