import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Control } from "../../engine/scenario.ts";
import { checked } from "../../input/controls/check.ts";
import { InputError } from "../../input/input-error.ts";
import { readInput } from "../../input/read.ts";
import { FocusKeeper } from "../../views/widgets/focus-keeper.ts";
import { icon, iconButton } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import {
  type ControlType,
  type Field,
  likelyChoices,
  likelyRange,
  likelySwitch,
  type Owner,
  ownersIn,
  typed,
  typesFor,
} from "./bindable.ts";
import { picker, textBox } from "./inputs.ts";
import { inputStyles } from "./layout.ts";
import { withControls } from "./with-controls.ts";

const TYPES: Record<ControlType, string> = { slider: "Slider", switch: "Switch", choice: "Choice" };

/** The form's fields. */
interface Draft extends Record<"label" | "min" | "max" | "step" | "choices", string> {
  owner: Owner;
  field: Field;
  type: ControlType;
}

/** Adds and removes a scenario's controls. `sched-rewrite` has the new YAML as its detail. */
@customElement("sched-control-maker")
export class ControlMaker extends LitElement {
  @property({ attribute: false }) yaml = "";
  /** The one that the figure plays on. */
  @property({ attribute: false }) release: string | undefined;
  @state() private draft: Draft | undefined;
  @state() private problem = "";
  #owners: Owner[] = [];
  #controls: Control[] = [];

  constructor() {
    super();
    new FocusKeeper(this);
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("yaml")) return;
    [this.#owners, this.#controls] = [[], []];
    try {
      const { scenario } = checked(readInput([{ content: this.yaml }]));
      [this.#owners, this.#controls] = [ownersIn(scenario), scenario.controls ?? []];
    } catch (error) {
      if (!(error instanceof InputError)) throw error; // The figure says why.
    }
    // What is typed in the form stays for as long as its field does.
    const { draft } = this;
    const owner = this.#owners.find(({ label }) => label === draft?.owner.label);
    const field = owner?.fields.find(({ path }) => path === draft?.field.path);
    if (this.#owners.length > 0) this.draft = draft && owner && field && { ...draft, owner, field };
    this.problem = "";
  }

  override render() {
    const [first] = this.#owners;
    if (!first) return html`<p class="muted">Controls need a scenario that runs.</p>`;
    const remove = (control: Control) =>
      this.#write(this.#controls.filter((one) => one !== control));
    return html`<div class="made">
        ${this.#controls.map(
          (control) =>
            html`<span class="chip">
              ${control.label}
              ${iconButton("cross", `Remove the control ${control.label}`, () => remove(control))}
            </span>`,
        )}
        <button
          aria-expanded=${!!this.draft}
          @click=${() => (this.draft ? (this.draft = undefined) : this.#guess(first))}
        >
          ${icon("plus")} New control
        </button>
      </div>
      ${this.draft ? this.#form(this.draft) : nothing} ${problemText(this.problem)}`;
  }

  #form(draft: Draft) {
    const { owner, field, type } = draft;
    const owners = this.#owners;
    const edit = (change: Partial<Draft>) =>
      Object.assign(this, { draft: { ...draft, ...change }, problem: "" });
    const box = (label: string, name: "label" | "min" | "max" | "step" | "choices") =>
      textBox(label, draft[name], (value) => edit({ [name]: value }));
    const add = (event: Event) => {
      event.preventDefault();
      if (this.#write([...this.#controls, controlOf(draft)])) this.draft = undefined;
    };
    return html`<form aria-label="New control" @submit=${add}>
      <div class="target">
        ${picker(
          "Object",
          owners.map(({ label }, index) => [`${index}`, label]),
          `${owners.indexOf(owner)}`,
          (index) => this.#guess(owners[Number(index)]),
        )}
        ${picker(
          "Field",
          owner.fields.map(({ name, path }, index) => [`${index}`, `${name} (${path})`]),
          `${owner.fields.indexOf(field)}`,
          (index) => this.#guess(owner, owner.fields[Number(index)]),
        )}
        ${picker(
          "Type",
          typesFor(field).map((one) => [one, TYPES[one]]),
          type,
          (one) => edit({ type: one as ControlType }),
        )}
        ${box("Label", "label")}
      </div>
      <div class="values">
        ${type === "slider" ? [box("From", "min"), box("To", "max"), box("Step", "step")] : nothing}
        ${type === "choice" ? box("Values, with commas between them", "choices") : nothing}
        ${
          type === "switch" && typeof field.value !== "boolean"
            ? html`<p class="muted">On keeps this field, and off removes it.</p>`
            : nothing
        }
        <button class="primary">Add</button>
      </div>
    </form>`;
  }

  #guess(owner: Owner, field = owner.fields[0]): void {
    const { bind, name } = field;
    this.problem = "";
    this.draft = {
      owner,
      field,
      type: typesFor(field)[0],
      label: typeof bind === "string" ? name : `${name} of ${bind.name}`,
      choices: likelyChoices(field, this.#owners).join(", "),
      ...likelyRange(field),
    };
  }

  /** Whether the controls were accepted. */
  #write(controls: Control[]): boolean {
    try {
      const detail = withControls(this.yaml, controls, this.release);
      return this.dispatchEvent(new CustomEvent("sched-rewrite", { detail }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problem = error.message;
      return false;
    }
  }

  static override styles = [
    theme,
    inputStyles,
    css`
      :host,
      form {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.7em;
      }
      .made,
      .values {
        display: flex;
        flex-wrap: wrap;
        align-items: end;
        gap: 0.5em 0.7em;
      }
      .chip {
        display: flex;
        align-items: center;
        padding-left: 0.7em;
        border-radius: 6px;
        background: var(--accent-wash);
        overflow-wrap: anywhere;
      }
      form {
        padding: 0.7em 0.9em 0.9em;
        border: 1px solid var(--rule);
        border-radius: 8px;
        background: var(--wash);
      }
      .target {
        display: grid;
        grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
        gap: 0.7em;
      }
      .values > :not(button) {
        flex: 1 1 4em;
      }
      .values button {
        margin-left: auto;
      }
      @media (max-width: 30em) {
        .target {
          grid-template-columns: minmax(0, 1fr);
        }
      }
    `,
  ];
}

function controlOf({ label, field, type, min, max, step, choices }: Draft): Control {
  const values = {
    slider: { min: typed(min, field), max: typed(max, field), step: typed(step, field) },
    switch: likelySwitch(field),
    choice: choices
      .split(",")
      .filter((text) => text.trim())
      .map((text) => typed(text, field)),
  };
  return { label, bind: field.bind, [type]: values[type] };
}
