import { css, html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { ENGLISH, sentencesIn, type Translation } from "../../base/reason.ts";
import type { PluginCode } from "../../model/store/consent.ts";
import { dialogStyles, Question } from "./dialog.ts";
import { theme } from "./theme.ts";
import english from "./consent.txt";

const say = sentencesIn(english);

/** Shows code that came from outside, and asks whether to run it. Closing it means no. */
@customElement("sched-consent")
export class ConsentDialog extends Question {
  translation = ENGLISH;
  @state() private plugins: PluginCode[] = [];

  static ask(plugins: PluginCode[], translation: Translation = ENGLISH): Promise<boolean> {
    const dialog = Object.assign(new ConsentDialog(), { translation, lang: translation.lang });
    dialog.plugins = [...new Map(plugins.map((plugin) => [plugin.code, plugin])).values()];
    return dialog.ask();
  }

  override render() {
    return html`<dialog aria-labelledby="title" aria-describedby="about">
      <form method="dialog">
        <h2 id="title">${say("Consent.Question")}</h2>
        <div class="body">
          <p id="about">${say("Consent.Risk")}</p>
          ${this.plugins.map(
            // prettier-ignore
            ({ name, code }) => html`<div>
              <h3>${name} <span class="muted">${say("Consent.Lines", { count: code.trimEnd().split("\n").length })}</span></h3>
              <pre role="region" aria-label=${say("Consent.CodeOf", { name })} tabindex="0">${revealed(code)}</pre>
            </div>`,
          )}
        </div>
        <div class="foot">
          <button value="" autofocus>${say("Consent.No")}</button>
          <button value="yes" class="primary">${say("Consent.Yes")}</button>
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
