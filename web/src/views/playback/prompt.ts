import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { describeStep } from "../../model/actions/commands.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import type { Action } from "../../model/store/store.ts";
import { icon } from "../widgets/icons.ts";
import { intend } from "../widgets/intent.ts";
import { theme } from "../widgets/theme.ts";

/** The scenario's title, and the one thing to do next: its next step. */
@customElement("sched-prompt")
export class Prompt extends LitElement {
  @property({ attribute: false }) viewModel!: ViewModel;
  @property({ attribute: false }) playing = false;
  /** The reader's own name for the work, which stands in for its title. */
  @property({ attribute: false }) name: string | undefined;
  /** Leaves out the description, to give the figure more height. */
  @property({ type: Boolean, reflect: true }) brief = false;
  /** What the reader has just done, if anything. */
  @property({ attribute: false }) action: Action | undefined;

  override render() {
    const { title = "Your cluster", description } = this.viewModel.run.scenario;
    const { note, command, button } = this.#next();
    return html`<div class="prompt">
      <div>
        <h1>${this.name ?? title}</h1>
        ${description && !this.brief ? html`<p class="description muted">${description}</p>` : nothing}
      </div>
      <div class="next">
        <div class="what">
          <p>${note}</p>
          ${
            command && !command.includes("\n")
              ? html`<code class="muted" title=${command}>$ ${command}</code>`
              : nothing
          }
          <slot name="outcome"></slot>
        </div>
        <slot name="offer"></slot>
        ${
          button &&
          html`<button class=${button.primary ? "primary" : ""} @click=${intend(button.intent)}>
            ${button.primary ? icon("play") : nothing}<span>${button.label}</span>
          </button>`
        }
      </div>
    </div>`;
  }

  #next() {
    const { run, beat, now, turn } = this.viewModel;
    const steps = run.scenario.steps ?? [];
    const between = run.endsStep(beat) && !this.playing && turn === undefined;
    if (between && now.step >= steps.length) {
      const invitation = run.scenario.controls?.length
        ? "Your turn: use the control above the timeline, or add a node or a pod."
        : "Your turn: add a node or a pod, or open the ⋯ menu of one.";
      return {
        note: this.action ? `Last action: ${this.action.label}.` : invitation,
        command: this.action?.command,
        button: steps.length
          ? { label: "Start over", intent: { type: "seek", beat: run.endOfStep(0) } as const }
          : undefined,
      };
    }
    // Steps without a note belong to the one before, as the settling after a wait does.
    const wanted = between ? now.step + 1 : now.step;
    const first = steps.slice(0, wanted).findLastIndex(({ note }) => note) + 1;
    const number = between || first === 0 ? wanted : first;
    const following = steps.findIndex(({ note }, index) => note && index >= number);
    const last = following >= 0 ? following : first > 0 ? steps.length : number;
    const step = steps[number - 1];
    const described = step?.apply
      ? { label: describeStep(step).label }
      : step && describeStep(step);
    const own = this.action && step?.note === this.action.label ? this.action : undefined;
    return {
      note: step ? (step.note ?? `Step ${number} of ${steps.length}.`) : "The scheduler starts.",
      command: (own ?? described)?.command,
      button: this.playing
        ? { label: "Skip ahead", intent: { type: "seek", beat: run.endOfStep(last) } as const }
        : {
            label: between && described ? described.label : "Continue",
            intent: { type: "playThrough", step: step ? last : 0 } as const,
            primary: true,
          },
    };
  }

  static override styles = [
    theme,
    css`
      :host {
        container-type: inline-size;
      }
      .prompt {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-items: center;
        gap: 0.6em 2em;
        line-height: 1.35;
        overflow-wrap: anywhere;
      }
      h1 {
        font-size: 1.22em;
        letter-spacing: -0.01em;
        line-height: 1.25;
      }
      .description {
        font-size: 0.93em;
      }
      .next {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.5em 1.2em;
        min-height: 4.5em;
        padding: 0.3em 0.7em 0.3em 1em;
        border-radius: 8px;
        background: var(--accent-wash);
      }
      .what {
        flex: 1 1 14em;
        min-width: 0;
      }
      code {
        display: block;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
        user-select: all;
      }
      button {
        min-height: 2.5em;
        max-width: 100%;
        padding-inline: 0.9em;
      }
      button .icon {
        width: 0.9em;
        fill: currentColor;
      }
      @container (min-width: 50em) {
        .prompt {
          grid-template-columns: repeat(2, minmax(0, 1fr));
        }
        :host([brief]) .prompt {
          grid-template-columns: fit-content(40%) minmax(0, 1fr);
        }
        :host([brief]) .next {
          min-height: 3.3em;
        }
      }
    `,
  ];
}
