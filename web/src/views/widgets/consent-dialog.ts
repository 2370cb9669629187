import { css, html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { count } from "../../model/narration/phrases.ts";
import type { PluginCode } from "../../model/store/consent.ts";
import { dialogStyles } from "./dialog.ts";
import { theme } from "./theme.ts";

/** Shows code that came from outside, and asks whether to run it. Closing it means no. */
@customElement("sched-consent")
export class ConsentDialog extends LitElement {
  @state() private plugins: PluginCode[] = [];
  @query("dialog") private dialog!: HTMLDialogElement;

  static async ask(plugins: PluginCode[]): Promise<boolean> {
    const element = document.body.appendChild(new ConsentDialog());
    element.plugins = [...new Map(plugins.map((plugin) => [plugin.code, plugin])).values()];
    await element.updateComplete;
    const { dialog } = element;
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed));
    element.remove();
    return dialog.returnValue === "run";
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
              <h3>${name} <span class="muted">${count(code.trimEnd().split("\n").length, "line")}</span></h3>
              <pre role="region" aria-label="Code of ${name}" tabindex="0">${revealed(code)}</pre>
            </div>`,
          )}
        </div>
        <div class="foot">
          <button value="" autofocus>Do not run</button>
          <button value="run" class="primary">Run the code</button>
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
