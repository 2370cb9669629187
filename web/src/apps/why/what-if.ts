import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import { type DrainPart, drainParts, drainTroubles } from "../../model/diagnosis/what-if.ts";
import type { Capacity, DrainOutcome } from "../../engine/diagnosis.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { countOfPods, figure } from "../../base/numbers.ts";
import { blockerStyles, nodeGroups } from "../../tools/diagnosis/blockers.ts";
import type { Dump } from "./dump.ts";
import { MOST_SUGGESTIONS, type Names } from "../../model/diagnosis/names.ts";
import { placedText } from "./placed.ts";
import { pictureFrame } from "../../views/stage/frame.ts";
import { folded, gapList, partStyles } from "../../tools/diagnosis/parts.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export const QUESTIONS = {
  placed: { title: "Why that node?", field: "Pod that has a node", button: "Reconstruct" },
  capacity: { title: "How many more fit?", field: "Copies of the pod", button: "Count" },
  drain: { title: "What if I drain?", field: "Node or zone", button: "Try the drain" },
};

/** Asks a dump why a pod is on its node, how many more copies of a pod fit, or what a drain would do. */
@customElement("sched-what-if")
export class WhatIf extends LitElement {
  @property({ attribute: false }) dump!: Dump;
  @property() question: keyof typeof QUESTIONS = "capacity";
  @state() private answer: unknown;
  #latest = 0;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("dump") && !changed.has("question")) return;
    this.answer = nothing;
    this.#latest++;
  }

  override render() {
    const { title, field, button } = QUESTIONS[this.question];
    const { pods, nodes, zones, placed } = this.dump.names;
    const drain = [...zones.map((zone) => `zone ${zone}`), ...nodes];
    const suggestions = { capacity: pods, placed, drain }[this.question];
    return html`<div class="stack">
      <h2>${title}</h2>
      <form class="row" @submit=${this.#ask}>
        <label for="subject">${field}</label>
        ${keyed(this.question, html`<input id="subject" list="names" ?required=${suggestions.length === 0} autocomplete="off" spellcheck="false" placeholder=${suggestions[0] ?? ""} />`)}
        <datalist id="names">
          ${suggestions.slice(0, MOST_SUGGESTIONS).map((name) => html`<option value=${name}></option>`)}
        </datalist>
        <button class="primary">${button}</button>
      </form>
      <div class="stack" aria-live="polite">${this.answer}</div>
    </div>`;
  }

  async #ask(event: Event): Promise<void> {
    event.preventDefault();
    const asked = ++this.#latest;
    const input = this.renderRoot.querySelector("input") as HTMLInputElement;
    // An empty field shows its first suggestion, and so means it.
    input.value = input.value.trim() || input.placeholder;
    const name = input.value;
    this.answer = html`<p class="muted">Computing…</p>`;
    const answer = await this.#answer(name).catch(({ message }: Error) => problemText(message));
    if (asked === this.#latest) this.answer = answer;
  }

  async #answer(name: string): Promise<unknown> {
    const { case: opened, names } = this.dump;
    const pod = name.includes("/") ? name : `default/${name}`;
    if (this.question === "capacity") return capacityText(await opened.capacity(pod));
    if (this.question === "placed") return placedText(await opened.whyThatNode(pod));
    return drainText(await opened.drain(drainTarget(name, names)));
  }

  static override styles = [
    theme,
    pictureFrame,
    partStyles,
    blockerStyles,
    css`
      :host {
        max-width: 52em;
      }
      input {
        flex: 1 1 14em;
        min-width: 0;
      }
      h3 {
        margin-top: 0.8em;
      }
      .note {
        display: inline-block;
        margin-bottom: 0.4em;
      }
    `,
  ];
}

/** Reads "worker-1, worker-2" or "zone eu-b". A zone's name will do alone, unless a node has it. */
function drainTarget(text: string, known: Names) {
  const target = { nodes: [] as string[], zones: [] as string[] };
  for (const [, prefix, name] of text.matchAll(/(zone +)?([^\s,]+)/g)) {
    const isZone = prefix || (known.zones.includes(name) && !known.nodes.includes(name));
    target[isZone ? "zones" : "nodes"].push(name);
  }
  if (target.nodes.length + target.zones.length === 0) throw new Error("Name a node or a zone.");
  return target;
}

function lines(title: string, items: [name: string, note?: string][]) {
  if (items.length === 0) return nothing;
  const draw = (some: typeof items) =>
    html`<ul>
      ${some.map(([name, note]) => html`<li>${name} <span class="muted small note">${note}</span></li>`)}
    </ul>`;
  return html`<h3>${title}</h3>
    <div>${folded(items, 8, "", draw)}</div>`;
}

function capacityText({ pod, copies, atLeast, nodes, message, groups, caveats }: Capacity) {
  const code = atLeast ? "WhyPage.CopiesFitAtLeast" : "WhyPage.CopiesFit";
  return html`<p class="answer">${sentence(reason(code, { count: figure(copies), pod }))}</p>
    ${caveats.length ? folded(caveats, 2, "notes", cautions) : nothing}
    ${lines(
      "Where they go",
      Object.entries(nodes).map(([node, count]) => [
        node,
        sentence(reason("WhyPage.Copies", { count: figure(count) })),
      ]),
    )}
    ${
      message
        ? html`<h3>What stops the next</h3>
            <samp>${message}</samp>${nodeGroups(groups)}`
        : nothing
    }`;
}

function drainText(outcome: DrainOutcome) {
  const { nodes, moved, gaps, caveats } = outcome;
  const parts = drainParts(outcome);
  const tally = ({ label, tone, pods }: DrainPart) =>
    html`<strong class=${tone === "bad" ? "bad" : "warn"}>
      ${sentence(reason("WhyPage.DrainTrouble", { count: figure(pods.length), label: label ?? "" }))}
    </strong>`;
  const pods = countOfPods(moved.length);
  return html`<p class="answer">
      ${sentence(reason("WhyPage.Drain", { nodes: firstFew(nodes), pods }))}
      ${drainTroubles(parts).map(tally)}
    </p>
    ${caveats.length ? folded(caveats, 2, "notes", cautions) : nothing}
    ${parts.map(({ heading, pods }) =>
      lines(
        sentence(heading),
        pods.map(({ pod, node, why = "" }) => [
          pod,
          sentence(node ? reason("WhyPage.MovedTo", { node }) : why),
        ]),
      ),
    )}
    ${
      gaps.length
        ? html`<h3>What could not be judged</h3>
            ${gapList(gaps)}`
        : nothing
    }`;
}

function cautions(caveats: string[]) {
  return html`<div class="stack tight">
    ${caveats.map((caveat) => html`<p class="caution">${caveat}</p>`)}
  </div>`;
}
