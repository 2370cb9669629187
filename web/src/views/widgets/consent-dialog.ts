import { css, html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { PluginCode } from "../../model/store/consent.ts";
import { dialogStyles, Question } from "./dialog.ts";
import { theme } from "./theme.ts";
import english from "./consent.txt";

const reason = reasonsIn(english);

/** Shows code that came from outside, and asks whether to run it. Closing it means no. */
@customElement("sched-consent")
export class ConsentDialog extends Question {
  @state() private plugins: PluginCode[] = [];

  static ask(plugins: PluginCode[]): Promise<boolean> {
    const dialog = new ConsentDialog();
    dialog.plugins = [...new Map(plugins.map((plugin) => [plugin.code, plugin])).values()];
    return dialog.ask();
  }

  override render() {
    return html`<dialog aria-labelledby="title" aria-describedby="about">
      <form method="dialog">
        <h2 id="title">Run this scenario's code?</h2>
        <div class="body">
          <p id="about">
            It has JavaScript that was not written in this page. Such code can use the network and
            read what this site has stored. Run it only if you trust it.
          </p>
          ${this.plugins.map(
            // prettier-ignore
            ({ name, code }) => html`<div>
              <h3>${name} <span class="muted">${sentence(reason("Consent.Lines", { count: code.trimEnd().split("\n").length }))}</span></h3>
              <pre role="region" aria-label="Code of ${name}" tabindex="0">${revealed(code)}</pre>
            </div>`,
          )}
        </div>
        <div class="foot">
          <button value="" autofocus>Do not run</button>
          <button value="yes" class="primary">Run the code</button>
        </div>
      </form>
    </dialog>`;
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      h3 {
        overflow-wrap: anywhere;
      }
      h3 span {
        margin-left: 0.5em;
        font-weight: 400;
      }
      pre {
        margin-top: 0.4em;
        padding: 0.7em 0.9em;
        border-radius: 6px;
        background: var(--wash);
        line-height: 1.5;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
    `,
  ];
}

/** Invisible characters could reorder the text, or end a comment where no line seems to end. */
function revealed(code: string): string {
  return code
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/[^\P{C}\n\t]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}
