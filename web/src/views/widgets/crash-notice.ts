import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { sentencesIn } from "../../base/reason.ts";
import { exactJson } from "../../engine/exact-integer.ts";
import { capitalised } from "../../model/narration/phrases.ts";
import { download } from "./download.ts";
import type { Crash } from "../../model/store/crash.ts";
import { iconButton } from "./icons.ts";
import { theme } from "./theme.ts";
import { Translated } from "./translated.ts";
import english from "./crash-notice.txt";

const say = sentencesIn(english);

/** Says that the engine stopped, and offers what it was playing. Its children say what was saved. */
@customElement("sched-crash")
export class CrashNotice extends Translated {
  @property({ attribute: false }) crash: Crash | undefined;
  @state() private dismissed: Crash | undefined;

  override render() {
    const { crash } = this;
    if (!crash || crash === this.dismissed) return nothing;
    return html`<div class="problem">
      <div>
        <p role="alert">
          <b lang="en">${capitalised(crash.message).replace(/\.?$/, ".")}</b> <slot></slot>
        </p>
        <p ?hidden=${!crash.scenario}>
          <button @click=${this.#download}>${say("Crash.Download")}</button>
          <span class="muted small"> ${say("Crash.WhatItHolds")} </span>
        </p>
      </div>
      ${iconButton("cross", say("Crash.Dismiss"), () => (this.dismissed = crash))}
    </div>`;
  }

  #download(): void {
    const { scenario = {} } = this.crash ?? {};
    download(
      "schedscope-bug-report.json",
      scenario instanceof Blob ? scenario : exactJson(scenario),
    );
  }

  static override styles = [
    theme,
    css`
      :host {
        display: contents;
      }
      .problem {
        display: flex;
        align-items: start;
        justify-content: space-between;
      }
      p + p {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.3em 0.8em;
        margin-top: 0.5em;
      }
    `,
  ];
}
