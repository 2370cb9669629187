import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { summaryHeading } from "../../model/narration/summary.ts";
import { type Digest, digestOf } from "../../model/summary/digest.ts";
import english from "../../model/summary/sentences.txt";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Session } from "../workbench/session.ts";
import "./summary-view.ts";

const reason = reasonsIn(english);

/** Of the whole of the present branch, wherever the timeline stands. */
@customElement("sched-summary-dialog")
export class SummaryDialog extends LitElement {
  @state() private digest: Digest | undefined;
  @state() private problem = "";
  @query("dialog") private dialog!: HTMLDialogElement;

  async open({ store }: Session): Promise<void> {
    const { run } = store;
    Object.assign(this, { digest: undefined, problem: "" });
    await this.updateComplete;
    this.dialog.showModal();
    const found = await digestOf(run).then(
      (digest) => ({ digest }),
      ({ message }: Error) => ({ problem: sentence(reason("Digest.Failed", { cause: message })) }),
    );
    if (run === store.run) Object.assign(this, found);
  }

  override render() {
    const { digest, problem } = this;
    return html`<dialog aria-labelledby="title" @keydown=${(key: Event) => key.stopPropagation()}>
      <form method="dialog">
        <div class="top">
          <h2 id="title">${digest ? sentence(summaryHeading(digest.summary)) : "Summary"}</h2>
          ${iconButton("cross", "Close", () => this.dialog.close())}
        </div>
        <div class="body">
          ${problemText(problem)}
          ${digest || problem ? nothing : html`<p role="status">${sentence(reason("Digest.Working"))}</p>`}
          ${digest && html`<sched-summary .digest=${digest}></sched-summary>`}
        </div>
      </form>
    </dialog>`;
  }

  static override styles = [
    theme,
    dialogStyles,
    css`
      dialog {
        width: min(78em, 100vw - 16px);
        margin-top: 3dvh;
      }
      form {
        max-height: 94dvh;
      }
      .top {
        display: flex;
        align-items: center;
        justify-content: space-between;
        padding-right: 0.7em;
      }
      .top h2 {
        padding-block: 0.7em;
      }
      .body {
        grid-auto-rows: max-content;
      }
      @media (max-width: 30em) {
        .body {
          padding-inline: 0.7em;
        }
      }
    `,
  ];
}
