import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { sentence } from "../../base/reason.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { decision, whyUntried } from "../../views/inspector/decision.ts";
import { manifestText } from "../../views/inspector/manifest.ts";
import { nodeInfo } from "../../views/inspector/node-info.ts";
import { ABSENT, Panel, subjectHeading, type Tab } from "../../views/inspector/panel.ts";
import { wakeConditions } from "../../views/inspector/wake-ups.ts";
import { intend } from "../../views/widgets/intent.ts";
import type { Inspected } from "../../model/large/large-run.ts";

const REPLAYING = html`<p class="muted">Replaying…</p>`;

/** The inspector's tabs that need no trace, and a Decision from a replayed attempt. */
@customElement("sched-large-inspector")
export class LargeInspector extends Panel {
  @property({ attribute: false }) subject!: Subject;
  /** Absent until the engine has answered. */
  @property({ attribute: false }) inspected: Inspected | undefined;
  @property({ attribute: false }) nodes: string[] = [];

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("subject")) Object.assign(this, { page: 0, field: "" });
  }

  override render() {
    const heading = html`<div class="subject">
      ${subjectHeading(this.subject)}
      ${iconButton("cross", "Close the inspector", intend({ type: "select" }))}
    </div>`;
    const tab = (label: string, draw: (inspected: Inspected) => unknown): Tab => ({
      label,
      render: () => (this.inspected ? (draw(this.inspected) ?? ABSENT) : REPLAYING),
    });
    const yaml = tab("YAML", ({ manifest }) => manifest && manifestText(manifest, this.field));
    const beat = this.inspected?.attemptMove;
    return this.tabbed(
      html`${heading}
      ${beat && html`<button class="small visit" @click=${intend({ type: "seek", beat })}>Go to its last attempt</button>`}`,
      this.subject.kind === "Node"
        ? [tab("NodeInfo", ({ nodeInfo: info }) => info && nodeInfo(info, this.paging)), yaml]
        : [
            tab("Decision", (inspected) => this.#decision(inspected)),
            tab("Wake-ups", ({ pod, detail }) => pod && detail && wakeConditions(pod, detail)),
            yaml,
          ],
    );
  }

  #decision({ pod, attemptMove, attempt }: Inspected) {
    if (!pod) return undefined;
    if (!attemptMove) return html`<p class="muted">${sentence(whyUntried(pod))}</p>`;
    if (!attempt) return REPLAYING;
    const failedLater = !attempt.message && pod.message;
    return html`${guard([attempt, this.nodes, this.page], () => decision(attempt, this.nodes, this.paging))}
    ${failedLater ? html`<p>Its binding then failed: <span class="message">${failedLater}</span></p>` : nothing}`;
  }

  static override styles = [
    Panel.styles,
    css`
      .visit {
        order: 1;
        margin-block: 0.3em;
      }
    `,
  ];
}
