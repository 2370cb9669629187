import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { summaryHeading } from "../../model/narration/summary.ts";
import { type Digest, digestOf } from "../../model/summary/digest.ts";
import english from "../../model/summary/sentences.txt";
import { problemText } from "../../views/widgets/problem.ts";
import { readingDialog, readingDialogStyles } from "../../views/widgets/reading-dialog.ts";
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
    return readingDialog(
      digest ? sentence(summaryHeading(digest.summary)) : "Summary",
      html`${problemText(problem)}
      ${digest || problem ? nothing : html`<p role="status">${sentence(reason("Digest.Working"))}</p>`}
      ${digest && html`<sched-summary .digest=${digest}></sched-summary>`}`,
    );
  }

  static override styles = [
    theme,
    readingDialogStyles,
    css`
      dialog {
        width: min(78em, 100vw - 16px);
      }
    `,
  ];
}
