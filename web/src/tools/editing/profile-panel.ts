import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { toYaml } from "../../model/actions/commands.ts";
import { FieldError } from "../../model/actions/form.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Session } from "../workbench/session.ts";
import type { Run } from "../../model/store/run.ts";
import { breakable } from "../../views/widgets/table.ts";
import { theme } from "../../views/widgets/theme.ts";
import { draftNote, redrawWithDrafts } from "../../views/widgets/draft-note.ts";
import { drafts } from "../../model/editing/drafts.ts";
import {
  applyEdits,
  initialTexts,
  RATIO,
  standardProfile,
  switchablePlugins,
} from "../../model/editing/profile-values.ts";
import type { Basis, Standard, Texts } from "../../model/editing/profile-values.ts";

const STRATEGIES = [
  ["LeastAllocated", "LeastAllocated: spread"],
  ["MostAllocated", "MostAllocated: pack"],
  [RATIO, RATIO],
];

const HEADER = { apiVersion: "kubescheduler.config.k8s.io/v1", kind: "KubeSchedulerConfiguration" };

/** A form for the scheduler's configuration. Applying it plays the scenario again. */
@customElement("sched-profile")
export class ProfilePanel extends LitElement {
  @property({ attribute: false }) session!: Session;
  @property({ attribute: false }) run!: Run;
  /** The name of its draft. */
  @property({ attribute: false }) draft = "";
  @state() private standard: Standard | undefined;
  @state() private index = 0;
  @state() private problem: { message: string; field?: string } | undefined;
  @state() private outcome = "";

  constructor() {
    super();
    redrawWithDrafts(this);
  }

  get #edits(): Texts {
    return drafts.read(this.draft) ?? {};
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("run")) return;
    if (this.index >= this.run.profiles.length) this.index = 0;
    Object.assign(this, { outcome: "", problem: undefined });
    standardProfile(this.session.store.engine, this.run.release).then(
      (standard) => (this.standard = standard),
      ({ message }: Error) => (this.problem = { message }),
    );
  }

  override render() {
    const { run, index, standard, problem } = this;
    const alert = problem
      ? html`<p id="problem" class="problem" role="alert">${problem.message}</p>`
      : nothing;
    if (!standard) return alert;
    const basis = { scenario: run.scenario, index, profile: run.profiles[index], standard };
    const texts = { ...initialTexts(basis), ...this.#edits };
    const plugins = switchablePlugins(basis);
    const scores = (name: string) => `weight:${name}` in texts;
    const group = (legend: string, names: string[]) =>
      html`<fieldset>
        <legend class="eyebrow">${legend}</legend>
        ${names.map((name) => this.#plugin(name, texts))}
      </fieldset>`;
    return html`<form novalidate @submit=${(event: Event) => this.#apply(event, basis)}>
      ${run.profiles.length > 1 ? this.#picker() : nothing}
      <div class="groups">
        ${group("Plugins that score, and weights", plugins.filter(scores))}
        ${group(
          "Other plugins",
          plugins.filter((name) => !scores(name)),
        )}
        ${this.#settings(texts, standard)}
      </div>
      ${alert}
      <div class="bar">
        <button class="primary">Apply the profile</button>
        <button type="button" @click=${this.#discard}>Discard edits</button>
        <span class="muted" role="status"
          >${drafts.read(this.draft) ? "Not applied yet." : this.outcome}</span
        >
      </div>
      ${draftNote(this.draft)}
      <details>
        <summary>As a KubeSchedulerConfiguration</summary>
        <pre>${this.#preview(basis)}</pre>
      </details>
    </form>`;
  }

  #picker() {
    const pick = ({ target }: Event) => (this.index = (target as HTMLSelectElement).selectedIndex);
    return html`<label class="bar">
      Profile
      <select @change=${pick}>
        ${this.run.profiles.map(({ name }, index) => html`<option .selected=${live(index === this.index)}>${name}</option>`)}
      </select>
    </label>`;
  }

  #plugin(name: string, texts: Texts) {
    const [on, weight] = [`on:${name}`, `weight:${name}`];
    return html`<div class="row">
      <label>
        <input type="checkbox" name=${on} .checked=${live(!!texts[on])} @change=${this.#onInput} />
        <span>${breakable(name)}</span>
      </label>
      ${weight in texts ? this.#input(weight, texts, { label: `Weight of ${name}`, off: !texts[on] }) : nothing}
    </div>`;
  }

  #settings(texts: Texts, standard: Standard) {
    const row = (field: string, label: string, placeholder: string) =>
      html`<label class="row"
        ><span>${label}</span>${this.#input(field, texts, { placeholder })}</label
      >`;
    return html`<fieldset>
      <legend class="eyebrow">Settings</legend>
      <div class="row wraps">
        <label for="strategy">Scoring strategy</label>
        <select id="strategy" name="strategy" @change=${this.#onInput}>
          ${STRATEGIES.map(([value, text]) => html`<option value=${value} .selected=${live(value === texts.strategy)}>${text}</option>`)}
        </select>
      </div>
      ${texts.strategy === RATIO ? row("shape", "Shape, as utilisation=score", "") : nothing}
      ${row("podInitialBackoffSeconds", "First backoff, in seconds", `${standard.podInitialBackoffSeconds}`)}
      ${row("podMaxBackoffSeconds", "Longest backoff, in seconds", `${standard.podMaxBackoffSeconds}`)}
      ${row("percentageOfNodesToScore", "Percentage of nodes to score", "auto")}
      <p class="muted small">
        The strategy is NodeResourcesFit's. The percentage matters only above 100 nodes.
      </p>
    </fieldset>`;
  }

  #input(
    field: string,
    texts: Texts,
    extra: { label?: string; placeholder?: string; off?: boolean },
  ) {
    const blamed = this.problem?.field === field;
    return html`<input
      name=${field}
      class="text"
      inputmode=${field === "shape" ? "text" : "numeric"}
      autocomplete="off"
      placeholder=${extra.placeholder ?? nothing}
      aria-label=${extra.label ?? nothing}
      aria-invalid=${blamed}
      aria-describedby=${blamed ? "problem" : nothing}
      ?disabled=${extra.off}
      .value=${live(texts[field])}
      @input=${this.#onInput}
    />`;
  }

  #onInput({ target }: Event): void {
    const { name, type, checked, value } = target as HTMLInputElement;
    drafts.write(this.draft, {
      ...this.#edits,
      [name]: type === "checkbox" && !checked ? "" : value,
    });
    this.problem = undefined;
  }

  #discard(): void {
    drafts.write(this.draft);
    Object.assign(this, { problem: undefined, outcome: "" });
  }

  #preview(basis: Basis): string {
    try {
      return toYaml({ ...HEADER, ...applyEdits(basis, this.#edits).scheduler });
    } catch (error) {
      if (error instanceof FieldError) return `# ${error.message}`;
      throw error;
    }
  }

  async #apply(event: Event, basis: Basis): Promise<void> {
    event.preventDefault();
    const edits = this.#edits;
    this.problem = undefined;
    try {
      const outcome = await this.session.store.revise(
        applyEdits(basis, edits),
        "Change the profile",
      );
      if (outcome !== "applied") return;
      if (this.#edits === edits) drafts.write(this.draft);
      await this.updateComplete;
      this.outcome = "The scenario was played again with this profile.";
    } catch (error) {
      if ((error as Error).name === "AbortError") return;
      const field = blame(error);
      this.problem = { message: (error as Error).message, field };
      [...this.renderRoot.querySelectorAll("input")].find(({ name }) => name === field)?.focus();
    }
  }

  static override styles = [
    theme,
    css`
      form {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.9em;
      }
      .groups {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(100%, 19em), 24em));
        gap: 1.2em 3em;
      }
      fieldset {
        min-width: 0;
        margin: 0;
        padding: 0;
        border: 0;
      }
      legend {
        margin-bottom: 0.4em;
        padding: 0;
      }
      .row,
      .row label,
      .bar {
        display: flex;
        align-items: center;
        gap: 0.3em 0.6em;
      }
      .row {
        justify-content: space-between;
        min-height: 2.2em;
        overflow-wrap: anywhere;
      }
      .bar,
      .wraps {
        flex-wrap: wrap;
      }
      .row input[type="checkbox"] {
        flex: none;
        width: 1.15em;
        min-height: 1.15em;
        margin: 0;
        accent-color: var(--accent);
      }
      .row :is(.text, select) {
        min-height: 1.9em;
        padding-block: 0;
        border-color: var(--edge);
      }
      .text {
        flex: none;
        width: 4em;
        text-align: end;
      }
      .text[name="shape"] {
        width: 10em;
      }
      .text:disabled {
        opacity: 0.45;
      }
      .row .text[aria-invalid="true"] {
        border-color: var(--bad);
        box-shadow: 0 0 0 1px var(--bad);
      }
      p.small {
        margin-top: 0.4em;
      }
      summary {
        min-height: 24px;
        cursor: pointer;
      }
      pre {
        padding: 0.7em 0.9em;
        border-radius: 6px;
        background: var(--wash);
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
    `,
  ];
}

function blame(error: unknown): string | undefined {
  if (error instanceof FieldError) return error.field;
  if (!(error instanceof RefusalError)) return undefined;
  return error.path.includes("shape") ? "shape" : String(error.path.at(-1));
}
