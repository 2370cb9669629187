import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { type Reason, sentence } from "../../base/reason.ts";
import type { Clause, DecodedMessage } from "../../engine/messages.ts";
import {
  clausesToTell,
  HEADINGS,
  preemptionHeading,
  scopeOf,
  titleOf,
} from "../../model/diagnosis/messages.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./command.ts";
import { funnel, funnelStyles } from "./funnel.ts";
import { folded, partStyles } from "./parts.ts";

export function messageList(messages: DecodedMessage[]) {
  const draw = (some: DecodedMessage[]) =>
    some.map((message) => html`<sched-message .message=${message}></sched-message>`);
  return folded(messages, 8, "messages", draw);
}

/** One event, explained clause by clause. */
@customElement("sched-message")
export class MessageView extends LitElement {
  @property({ attribute: false }) message!: DecodedMessage;

  override render() {
    const { message } = this;
    const { text, summary, outdated, stages, preemption, limits } = message;
    const clauses = (list: Clause[]) => list.map((clause) => this.#clause(clause));
    const details = html`${stages.length ? funnel(message) : nothing}
    ${section(HEADINGS.clauses, clauses(clausesToTell(message)))}
    ${section(preemptionHeading(message), clauses(preemption))}
    ${section(
      HEADINGS.limits,
      limits.map((limit) => html`<li>${limit}</li>`),
    )}`;
    return html`<article class="stack">
      <h2>${sentence(titleOf(message))}</h2>
      ${text ? html`<samp class="said muted">${text}</samp>` : nothing}
      ${
        outdated
          ? html`<details>
              <summary>${outdated}</summary>
              <div class="stack">
                <p class="answer">${summary}</p>
                ${details}
              </div>
            </details>`
          : html`<p class="answer">${summary}</p>
              ${details}`
      }
    </article>`;
  }

  #clause(clause: Clause) {
    const { text, plugin, meaning, evidence, advice, command } = clause;
    const notes = [scopeOf(clause, this.message), plugin].flatMap((note) => note ?? []);
    return html`<li class="clause">
      <div>
        <samp>${text}</samp>
        <p class="muted small">${notes.map((note) => sentence(note)).join(" · ")}</p>
      </div>
      <div class="stack tight">
        <p>${meaning} ${evidence.map((fact) => html`<strong>${fact}</strong> `)}</p>
        ${advice ? html`<p>${advice}</p>` : nothing}
        ${command ? html`<sched-command .text=${command}></sched-command>` : nothing}
      </div>
    </li>`;
  }

  static override styles = [
    theme,
    partStyles,
    funnelStyles,
    css`
      :host {
        margin-bottom: 1.5em;
        container-type: inline-size;
      }
      .said {
        padding-left: 0.9em;
        border-left: 3px solid var(--rule);
      }
      section {
        margin-top: 1em;
      }
      strong,
      .clause samp {
        font-weight: 600;
      }
      .clause {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.3em 2em;
      }
      .clause + .clause {
        padding-top: 0.8em;
        border-top: 1px dotted var(--rule);
      }
      @container (min-width: 40em) {
        .clause {
          grid-template-columns: 17em minmax(0, 1fr);
        }
      }
    `,
  ];
}

function section(heading: Reason, items: unknown[]) {
  if (items.length === 0) return nothing;
  return html`<section class="stack">
    <h3>${sentence(heading)}</h3>
    <ul class="stack">
      ${items}
    </ul>
  </section>`;
}
