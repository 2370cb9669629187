import { css, html } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentencesIn } from "../../base/reason.ts";
import { toYaml } from "../../model/actions/commands.ts";
import { type CodeEditor, editorStyles } from "../../views/widgets/code-editor.ts";
import type { Step } from "../../engine/scenario.ts";
import { decode } from "../../input/decode.ts";
import type { Source } from "../../input/read.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Story } from "./story.ts";
import { Translated } from "../../views/widgets/translated.ts";
import english from "./edits.txt";

const say = sentencesIn(english);

/** The figure's own YAML, without its hidden set-up. What is typed stays, whatever is refused. */
@customElement("sched-source")
export class SourceEditor extends Translated {
  @property({ attribute: false }) story!: Story;
  @property({ attribute: false }) source!: Source;
  /** A change has it drawn again. */
  @property() override lang = "";
  @state() private problem = "";
  @query("sched-code") private editor!: CodeEditor;

  override render() {
    return html`<sched-code
        label=${say("Edits.Yaml")}
        @sched-edit=${() => (this.problem = "")}
      ></sched-code>
      ${problemText(this.problem)}
      <div class="small">
        <button class="primary" @click=${() => this.#run(this.story.actions)}>
          ${say("Edits.Run")}
        </button>
        <button @click=${this.#restore}>${say("Edits.Restore")}</button>
        <span class="muted">${say("Edits.WhatRunDoes")}</span>
      </div>`;
  }

  override firstUpdated(): void {
    this.editor.value = textOf(this.source);
  }

  async reveal(): Promise<void> {
    await this.updateComplete;
    this.scrollIntoView({ block: "nearest" });
  }

  async #restore(): Promise<void> {
    this.editor.value = textOf(this.source);
    await this.#run([]);
  }

  async #run(actions: Step[]): Promise<void> {
    this.problem = "";
    try {
      await this.story.open({ content: this.editor.value }, true, actions);
      await this.story.player.playFromStart();
    } catch (error) {
      this.problem = (error as Error).message;
      this.editor.showError(error);
    }
  }

  static override styles = [
    theme,
    editorStyles,
    css`
      :host {
        padding-block: 0.3em;
      }
      span {
        margin-left: 0.4em;
      }
      sched-code {
        height: 18em;
      }
    `,
  ];
}

function textOf({ content }: Source): string {
  if (typeof content === "string") return content;
  if (!(content instanceof Uint8Array)) return toYaml(content);
  return decode(content);
}
