import { css, html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import { theme } from "../../views/widgets/theme.ts";
import { PARAMETERS, parametersIn, type Parameters } from "../../model/large/example.ts";

/** The generated example's few parameters. */
@customElement("sched-example-form")
export class ExampleForm extends LitElement {
  @property({ attribute: false }) parameters!: Parameters;
  @property({ attribute: false }) generate!: (parameters: Parameters) => void;

  override render() {
    return html`<form class="small" aria-label="The example's size" @submit=${this.#submit}>
      ${Object.entries(PARAMETERS).map(
        ([name, { label, least, most }]) =>
          html`<label>
            <span class="muted">${label}</span>
            <input
              type="number"
              required
              name=${name}
              min=${least}
              max=${most}
              .value=${String(this.parameters[name as keyof Parameters])}
            />
          </label>`,
      )}
      <button>Generate</button>
    </form>`;
  }

  #submit(event: Event): void {
    event.preventDefault();
    const fields = [...this.renderRoot.querySelectorAll("input")];
    this.generate(
      parametersIn(new URLSearchParams(fields.map(({ name, value }) => [name, value]))),
    );
  }

  static override styles = [
    theme,
    css`
      form {
        display: flex;
        flex-wrap: wrap;
        align-items: end;
        gap: 0.5em;
      }
      label {
        display: grid;
      }
      input {
        width: 7em;
      }
    `,
  ];
}
