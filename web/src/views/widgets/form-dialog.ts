import { css, html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { sentencesIn, speaking } from "../../base/reason.ts";
import { allFields, FieldError, Values } from "../../model/actions/form.ts";
import type { Control, Field, Form, Row } from "../../model/actions/form.ts";
import { draftNote } from "./draft-note.ts";
import { drafts } from "../../model/editing/drafts.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Player } from "../../model/store/player.ts";
import type { Store } from "../../model/store/store.ts";
import { dialogStyles } from "./dialog.ts";
import { icon, iconButton } from "./icons.ts";
import { stopNotice } from "./stop-notice.ts";
import { theme } from "./theme.ts";
import { OPENED_AS_LARGE } from "../../model/store/budget.ts";
import { Translated, translationOf } from "./translated.ts";
import english from "./form-dialog.txt";

const say = sentencesIn(english);

/** Draws any `Form`, with the command that it stands for. A refusal or a reload keeps what was typed. */
@customElement("sched-form")
export class FormDialog extends Translated {
  @state() private form: Form | undefined;
  @state() private problem: { message: string; field?: string } | undefined;
  @state() private busy = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  #values!: Values;
  #store!: Store;
  #player!: Player;
  /** What was typed when each form was last cancelled, in case that was by accident. */
  readonly #cancelled = new Map<string, Row | undefined>();

  /** The dialog closes once the action is accepted, and shows the error if it is not. */
  async open(form: Form, { store, player }: { store: Store; player: Player }): Promise<void> {
    this.#values = new Values(form, drafts.read(draftOf(form)));
    this.#store = store;
    this.#player = player;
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
    return html`<dialog
      aria-labelledby="title"
      @cancel=${this.#cancel}
      @keydown=${(key: Event) => key.stopPropagation()}
    >
      <form novalidate @submit=${this.#submit}>
        <h2 id="title">${form.title}</h2>
        <div class="body">
          ${keyed(form, body)} ${this.#command(form)} ${draftNote(draftOf(form))}
        </div>
        <div class="foot">
          ${
            problem
              ? html`<p id="problem" class="problem" role="alert">${problem.message}</p>`
              : nothing
          }
          ${stopNotice(this.#store)} ${this.#wayBack(form)}
          <button type="button" @click=${this.#cancel}>${say("FormDialog.Cancel")}</button>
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
      this.#keepDraft();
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
              ${iconButton("cross", say("FormDialog.RemoveRow", { row: index + 1 }), () => void edit(() => rows.splice(index, 1), ".add")())}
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
      this.#keepDraft();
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

  #wayBack(form: Form) {
    const typed = this.#cancelled.get(form.title);
    if (!typed || this.#values.typed) return nothing;
    const bringBack = () => {
      this.#values = new Values(form, typed);
      this.#keepDraft();
      this.dialog.querySelector("input")?.focus();
    };
    return html`<button type="button" class="link way-back" @click=${bringBack}>
      ${say("FormDialog.BringBack")}
    </button>`;
  }

  #keepDraft(): void {
    if (this.form) drafts.write(draftOf(this.form), this.#values.typed);
    this.requestUpdate();
  }

  #cancel(): void {
    const { form } = this;
    if (!form) return;
    if (this.busy) this.#store.cancel();
    this.#close(form, this.#values.typed ?? this.#cancelled.get(form.title));
  }

  #close(form: Form, cancelled?: Row): void {
    this.#cancelled.set(form.title, cancelled);
    drafts.write(draftOf(form));
    this.dialog.close();
  }

  #command(form: Form) {
    if (form.hasNoCommand) return nothing;
    let command: string | undefined;
    try {
      command = form.action(this.#values).command;
    } catch (error) {
      // Half-typed text is no mistake yet; submitting reports it.
      if (!(error instanceof FieldError)) throw error;
    }
    // prettier-ignore
    return html`<div>
      <h3 id="command" class="eyebrow">${say("FormDialog.Command")}</h3>
      <pre role="region" aria-labelledby="command" tabindex="0">${command ?? "…"}</pre>
    </div>`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const { form } = this;
    if (!form || this.busy) return;
    Object.assign(this, { busy: true, problem: undefined });
    const unsubscribe = this.#store.subscribe(() => this.requestUpdate());
    try {
      const action = speaking(translationOf(this), () => form.action(this.#values));
      const outcome = await this.#player.act(action);
      if (outcome === "applied") this.#close(form);
      else this.problem = { message: OPENED_AS_LARGE };
    } catch (error) {
      if (form !== this.form) return;
      const field = blame(form, this.#values, error);
      this.problem = { message: (error as Error).message, field };
      const input = field && this.#partOf(field, "input");
      if (input) {
        input.closest("details")?.setAttribute("open", "");
        input.focus();
      }
    } finally {
      unsubscribe();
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
      .way-back {
        margin-right: auto;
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

function draftOf({ title }: Form): string {
  return `form ${title}`;
}

function blame(form: Form, values: Values, error: unknown): string | undefined {
  if (error instanceof FieldError) return error.field;
  if (!(error instanceof RefusalError)) return undefined;
  const path = error.path.join(".");
  const field = allFields(form).find(({ blamedFor }) => blamedFor?.test(path));
  return field?.madeFrom && !values.text(field.name) ? field.madeFrom : field?.name;
}
