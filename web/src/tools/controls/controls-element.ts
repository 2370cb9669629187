import { html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { rounded } from "../../input/controls/amounts.ts";
import {
  type BoundControl,
  type Chooser,
  type Slider,
  textOf,
} from "../../input/controls/controls.ts";
import { Adjuster } from "../../model/controls/adjuster.ts";
import type { Store } from "../../model/store/store.ts";
import { measure } from "../../views/widgets/measure.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { controlStyles } from "./styles.ts";
import { translationOf } from "../../views/widgets/translated.ts";

/** A choice whose labels have more letters than this does not fit a phone side by side. */
const MOST_LETTERS = 34;

/** The sliders, switches and choices of a store's scenario. Hidden if it has none. */
@customElement("sched-controls")
export class ControlsElement extends LitElement {
  @property({ attribute: false }) store!: Store;
  #adjuster!: Adjuster;
  #unsubscribe: (() => void) | undefined;
  /** One drag of a slider, or all that keys do to it while it has the focus. */
  #gesture = {};

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  override willUpdate(): void {
    const redraw = () => this.requestUpdate();
    this.#adjuster ??= new Adjuster(this.store, redraw);
    this.#adjuster.catalogue = translationOf(this)?.catalogue;
    if (this.isConnected) this.#unsubscribe ??= this.store.subscribe(redraw);
    this.hidden = this.#adjuster.controls.length === 0;
  }

  override render() {
    const { controls, refused } = this.#adjuster;
    return html`<div class="controls">${controls.map((control) => this.#control(control))}</div>
      ${problemText(refused?.why)}`;
  }

  #control(control: BoundControl) {
    const position = this.#adjuster.positionOf(control);
    if (control.type === "slider") return this.#slider(control, position);
    if (control.type === "switch") return this.#switch(control, position);
    const letters = control.options.reduce((sum, { label }) => sum + label.length + 1, 0);
    return letters > MOST_LETTERS ? this.#menu(control, position) : this.#radios(control, position);
  }

  #slider(control: Slider, position: number) {
    const { label, index, min, max, step } = control;
    const text = textOf(control, position);
    const widest = Math.max(
      ...[min, min + step, max - step, max].map((at) => textOf(control, rounded(at)).length),
    );
    const isRefused = this.#adjuster.refused?.control.index === index;
    const begin = () => (this.#gesture = {});
    return html`<div class="control" ${measure("letters", widest)}>
      <label class="name" for="control-${index}">${label}</label>
      <span class="track">
        <input
          id="control-${index}"
          type="range"
          min=${min}
          max=${max}
          step=${step}
          aria-valuetext=${text}
          aria-invalid=${isRefused ? "true" : nothing}
          .value=${live(String(position))}
          ${measure("at", (position - min) / (max - min))}
          @pointerdown=${begin}
          @pointerup=${begin}
          @blur=${begin}
          @input=${(event: Event) =>
            this.#adjuster.move(control, inputOf(event).valueAsNumber, this.#gesture)}
        />
        <span class="value" aria-hidden="true">${text}</span>
      </span>
    </div>`;
  }

  #switch(control: Chooser, position: number) {
    return html`<label class="control">
      <span class="name">${control.label}</span>
      <input
        type="checkbox"
        role="switch"
        .checked=${live(position === 1)}
        @change=${(event: Event) => this.#adjuster.move(control, Number(inputOf(event).checked))}
      />
    </label>`;
  }

  #radios(control: Chooser, position: number) {
    const { label, index, options } = control;
    return html`<div class="control" role="radiogroup" aria-labelledby="control-${index}">
      <span class="name" id="control-${index}">${label}</span>
      <span class="options">
        ${options.map(
          (option, at) =>
            html`<label>
              <input
                type="radio"
                name="control-${index}"
                .checked=${live(at === position)}
                @change=${() => this.#adjuster.move(control, at)}
              />${option.label}
            </label>`,
        )}
      </span>
    </div>`;
  }

  #menu(control: Chooser, position: number) {
    const { label, index, options } = control;
    return html`<div class="control">
      <label class="name" for="control-${index}">${label}</label>
      <select
        id="control-${index}"
        @change=${(event: Event) => this.#adjuster.move(control, Number(inputOf(event).value))}
      >
        ${options.map(
          (option, at) =>
            html`<option value=${at} .selected=${live(at === position)}>${option.label}</option>`,
        )}
      </select>
    </div>`;
  }

  static override styles = [theme, controlStyles];
}

function inputOf({ target }: Event): HTMLInputElement {
  return target as HTMLInputElement;
}
