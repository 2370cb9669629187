import { html } from "lit";
import { live } from "lit/directives/live.js";

export function picker(
  label: string,
  choices: (readonly [value: string, text: string])[],
  chosen: string,
  choose: (value: string) => void,
) {
  return html`<label class="picker">
    <span>${label}</span>
    <select @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}>
      ${choices.map(
        ([value, text]) =>
          html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
      )}
    </select>
  </label>`;
}

/** Without `set`, it cannot be changed. */
export function checkbox(label: string, checked: boolean, set?: (checked: boolean) => void) {
  const onChange = ({ target }: Event) => set?.((target as HTMLInputElement).checked);
  return html`<label
    ><input
      type="checkbox"
      .checked=${live(checked)}
      ?disabled=${!set}
      @change=${onChange}
    />${label}</label
  >`;
}

export function switcher(
  label: string,
  choices: Record<string, string>,
  chosen: string,
  choose: (value: string) => void,
) {
  return html`<div class="switcher" role="group" aria-label=${label}>
    ${Object.entries(choices).map(
      ([value, text]) =>
        html`<button class="plain" aria-pressed=${value === chosen} @click=${() => choose(value)}>
          ${text}
        </button>`,
    )}
  </div>`;
}

export function textBox(label: string, value: string, set: (value: string) => void) {
  const onInput = ({ target }: Event) => set((target as HTMLInputElement).value);
  return html`<label class="picker">
    <span>${label}</span>
    <input spellcheck="false" autocomplete="off" .value=${live(value)} @input=${onInput} />
  </label>`;
}
