import { css, html, LitElement } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { icon } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";

/** A shell command, and a button that copies it. */
@customElement("sched-command")
export class Command extends LitElement {
  @property() text = "";
  @state() private copied: string | undefined;

  override render() {
    const done = this.copied === this.text;
    const breakable = (line: string) => line.split(/(?<=,)/).map((part) => html`<wbr />${part}`);
    const lines = this.text.split(/(?<=\n)/).map((line) => html`<span>${breakable(line)}</span>`);
    return html`<button
        class="plain small"
        aria-label=${done ? "Copied" : "Copy the command"}
        aria-live="polite"
        @click=${this.#copy}
      >
        ${done ? html`${icon("check")} Copied` : "Copy"}
      </button>
      <pre>${lines}</pre>`;
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.text);
      this.copied = this.text;
      setTimeout(() => (this.copied = undefined), 2000);
    } catch {
      getSelection()?.selectAllChildren(this.renderRoot.querySelector("pre") as Node);
    }
  }

  static override styles = [
    theme,
    css`
      :host {
        display: flow-root;
        border-radius: 6px;
        background: var(--wash);
      }
      pre {
        padding: 0.6em 0.9em;
        line-height: 1.55;
        overflow-wrap: anywhere;
        white-space: pre-wrap;
      }
      /* Wrapped text hangs, so that each command of a chain is seen to start. */
      span {
        display: block;
        padding-inline-start: 2ch;
        text-indent: -2ch;
      }
      span + span {
        margin-block-start: 0.35em;
      }
      button {
        position: relative;
        float: inline-end;
        margin: 0.25em;
        color: var(--accent);
      }
    `,
  ];
}
