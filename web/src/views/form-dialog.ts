import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { allFields, FieldError, Values } from "../actions/form.ts";
import type { Control, Field, Form, Row } from "../actions/form.ts";
import { RefusalError } from "../engine/client.ts";
import type { Action } from "../store/store.ts";
import { dialogStyles } from "./dialog.ts";
import { icon, iconButton } from "./icons.ts";
import { theme } from "./theme.ts";

/** Draws any `Form`, with the command that it stands for. A refusal keeps what was typed. */
@customElement("sched-form")
export class FormDialog extends LitElement {
  @state() private form: Form | undefined;
  @state() private problem: { message: string; field?: string } | undefined;
  @state() private busy = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  #values!: Values;
  #perform!: (action: Action) => Promise<void>;

  /** The dialog closes once `perform` resolves, and shows the error if it rejects. */
  async open(form: Form, perform: (action: Action) => Promise<void>): Promise<void> {
    this.#values = new Values(form);
    this.#perform = perform;
    Object.assign(this, { form, problem: undefined });
    await this.updateComplete;
    this.dialog.showModal();
    this.dialog.querySelector<HTMLElement>("input")?.focus();
  }

  override render() {
    const { form, problem } = this;
    if (!form) return nothing;
    const fields = (some: Field[]) => html`<div class="fields">${some.map(this.#field)}</div>`;
    const body = html`${fields(form.fields)}
    ${form.more?.map(
      (section) =>
        html`<details>
          <summary>${section.title}</summary>
          ${fields(section.fields)}
        </details>`,
    )}`;
    return html`<dialog aria-labelledby="title" @keydown=${(key: Event) => key.stopPropagation()}>
      <form novalidate @submit=${this.#submit}>
        <h2 id="title">${form.title}</h2>
        <div class="body">${keyed(form, body)} ${this.#command(form)}</div>
        <div class="foot">
          ${
            problem
              ? html`<p id="problem" class="problem" role="alert">${problem.message}</p>`
              : nothing
          }
          <button type="button" @click=${() => this.dialog.close()}>Cancel</button>
          <button class="primary" aria-disabled=${this.busy}>${form.submit}</button>
        </div>
      </form>
    </dialog>`;
  }

  readonly #field = (field: Field) => {
    const { name, list, wide } = field;
    const hint = field.hint && html`<p id="${name}-hint" class="muted small">${field.hint}</p>`;
    if (!list) {
      return html`<div class=${wide ? "wide" : ""} data-field=${name}>
        ${this.#control(field, field, this.#values.texts, name)}${hint}
      </div>`;
    }
    const rows = this.#values.lists[name];
    const blank = list.columns.map((c) => [c.name, c.value ?? c.options?.[0][0] ?? ""] as const);
    const edit = (change: () => unknown, focus: string) => async () => {
      change();
      this.requestUpdate();
      await this.updateComplete;
      this.#partOf(name, focus)?.focus();
    };
    return html`<fieldset class="wide" data-field=${name}>
      <legend>${field.label}</legend>
      <div class="rows">
        ${rows.map(
          (row, index) =>
            html`<div class="row">
              ${list.columns.map((c) => this.#control(c, field, row, `${name}-${index}-${c.name}`))}
              ${iconButton("cross", `Remove row ${index + 1}`, () => void edit(() => rows.splice(index, 1), ".add")())}
            </div>`,
        )}
      </div>
      ${rows.length ? hint : nothing}
      <button
        type="button"
        class="link add"
        @click=${edit(() => rows.push(Object.fromEntries(blank)), ".row:last-child :is(input, select)")}
      >
        ${icon("plus")} ${list.add}
      </button>
    </fieldset>`;
  };

  #control(control: Control, field: Field, holder: Row, id: string) {
    const { name, label, options, suggestions, placeholder } = control;
    const blamed = this.problem?.field === field.name;
    const onInput = ({ target }: Event) => {
      holder[name] = (target as HTMLInputElement).value;
      this.requestUpdate();
    };
    return html`<div class="control">
      <label for=${id}>${label}</label>
      ${
        options
          ? html`<select id=${id} @change=${onInput}>
              ${options.map(
                ([value, text]) =>
                  html`<option value=${value} .selected=${live(value === holder[name])}>
                    ${text}
                  </option>`,
              )}
            </select>`
          : html`<input
                id=${id}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                placeholder=${placeholder ?? nothing}
                list=${suggestions ? `${id}-list` : nothing}
                aria-invalid=${blamed}
                aria-describedby=${blamed ? "problem" : field.hint ? `${field.name}-hint` : nothing}
                .value=${live(holder[name])}
                @input=${onInput}
              />
              ${
                suggestions &&
                html`<datalist id="${id}-list">
                  ${suggestions.map((value) => html`<option value=${value}></option>`)}
                </datalist>`
              }`
      }
    </div>`;
  }

  #command(form: Form) {
    let command: string | undefined;
    try {
      command = form.action(this.#values).command;
    } catch (error) {
      // Half-typed text is no mistake yet; submitting reports it.
      if (!(error instanceof FieldError)) throw error;
    }
    // prettier-ignore
    return html`<div>
      <h3 id="command" class="eyebrow">The same with kubectl</h3>
      <pre role="region" aria-labelledby="command" tabindex="0">${command ?? "…"}</pre>
    </div>`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!this.form || this.busy) return;
    Object.assign(this, { busy: true, problem: undefined });
    try {
      await this.#perform(this.form.action(this.#values));
      this.dialog.close();
    } catch (error) {
      const field = blame(this.form, error);
      this.problem = { message: (error as Error).message, field };
      const input = field && this.#partOf(field, "input");
      if (input) {
        input.closest("details")?.setAttribute("open", "");
        input.focus();
      }
    } finally {
      this.busy = false;
    }
  }

  #partOf(field: string, selector: string): HTMLElement | null {
    return this.dialog.querySelector(`[data-field="${field}"] ${selector}`);
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      .fields {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(100%, 11.5em), 1fr));
        gap: 0.7em 0.9em;
      }
      .wide {
        grid-column: 1 / -1;
      }
      label,
      legend {
        display: block;
        margin-bottom: 0.2em;
        padding: 0;
        font-size: 0.93em;
        font-weight: 500;
      }
      input,
      select {
        width: 100%;
        height: 2.15em;
        border-color: var(--edge);
      }
      p.small {
        margin-top: 0.25em;
      }
      fieldset {
        min-width: 0;
        margin: 0;
        padding: 0;
        border: 0;
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        align-items: flex-end;
        gap: 0.3em 0.5em;
        margin-bottom: 0.4em;
      }
      .row .control {
        flex: 1 1 7em;
      }
      .row label {
        color: var(--muted);
        font-size: var(--small);
        font-weight: 400;
      }
      details {
        margin-bottom: -0.4em;
        padding-top: 0.5em;
        border-top: 1px solid var(--rule);
      }
      details:last-of-type {
        margin-bottom: 0;
      }
      summary {
        min-height: 24px;
        cursor: pointer;
      }
      details .fields {
        margin-block: 0.6em 0.4em;
      }
      pre {
        max-height: 11em;
        margin-top: 0.4em;
        padding: 0.7em 0.9em;
        overflow: auto;
        border-radius: 6px;
        background: var(--wash);
        white-space: pre-wrap;
        overflow-wrap: anywhere;
        user-select: all;
      }
    `,
  ];
}

function blame(form: Form, error: unknown): string | undefined {
  if (error instanceof FieldError) return error.field;
  if (!(error instanceof RefusalError)) return undefined;
  const path = error.path.join(".");
  return allFields(form).find(({ blamedFor }) => blamedFor?.test(path))?.name;
}
