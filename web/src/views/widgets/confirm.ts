import { css, html } from "lit";
import { customElement, property } from "lit/decorators.js";
import { dialogStyles, Question } from "./dialog.ts";
import { theme } from "./theme.ts";

export interface Warning {
  question: string;
  /** What will be lost. */
  consequence: string;
  /** The label of the button that goes ahead. */
  action: string;
}

/** Asks before something that cannot be undone. Closing the dialog means no. */
export function confirmed(warning: Warning): Promise<boolean> {
  return Object.assign(new ConfirmDialog(), { warning }).ask();
}

@customElement("sched-confirm")
class ConfirmDialog extends Question {
  @property({ attribute: false }) warning!: Warning;

  override render() {
    const { question, consequence, action } = this.warning;
    return html`<dialog
      role="alertdialog"
      aria-labelledby="title"
      aria-describedby="about"
      @click=${ignoreSecondClick}
      @keydown=${(key: Event) => key.stopPropagation()}
    >
      <form method="dialog">
        <h2 id="title">${question}</h2>
        <div class="body"><p id="about">${consequence}</p></div>
        <div class="foot">
          <button value="" autofocus>Cancel</button>
          <button value="yes" class="bad">${action}</button>
        </div>
      </form>
    </dialog>`;
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      dialog {
        width: min(28em, 100vw - 16px);
      }
      p {
        overflow-wrap: anywhere;
      }
      button.bad {
        border-color: currentColor;
        font-weight: 600;
      }
    `,
  ];
}

/** A button may appear under the pointer between the two clicks of a double click. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
