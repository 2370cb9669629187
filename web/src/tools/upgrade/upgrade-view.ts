import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { RELEASES } from "../../engine/releases.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import { headline } from "../../model/upgrade/findings.ts";
import english from "../../model/upgrade/sentences.txt";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { noticeStyles, warningList } from "../workbench/notices.ts";
import { upgradeFindings, upgradeStyles } from "./findings.ts";
import { releaseSelect, releaseSelectStyles } from "./release-select.ts";

const reason = reasonsIn(english);

/** Something that can be played on two releases. */
export interface Upgradable {
  /** The one that it is on. */
  release: string;
  /** Without `to`, the engine picks it. */
  upgrade(to?: string): Promise<Upgrade>;
}

/** "What changes if I upgrade?", with the choice of the release to go to. */
@customElement("sched-upgrade")
export class UpgradeView extends LitElement {
  @property({ attribute: false }) subject!: Upgradable;
  @state() private answer: Upgrade | undefined;
  @state() private problem = "";
  /** The user's choice, which outlasts a change of the subject. */
  #to: string | undefined;
  #latest = 0;

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("subject"))
      void this.#ask(this.#to === this.subject.release ? undefined : this.#to);
  }

  override render() {
    const { answer, problem } = this;
    const unanswered = this.#hasNoTarget
      ? sentence(reason("UpgradeView.NoNewerRelease", { release: this.subject.release }))
      : "Playing both releases…";
    return html`${releaseSelect("Go to", answer?.to.name ?? this.#to, (name) => void this.#ask(name))}
      ${problemText(problem)}
      <p class="answer ${answer ? "" : "muted"}" role="status" ?hidden=${!!problem}>
        ${answer ? sentence(headline(answer)) : unanswered}
      </p>
      ${answer ? html`${upgradeFindings(answer)} ${warningList(answer.warnings)}` : nothing}`;
  }

  get #hasNoTarget(): boolean {
    return !this.#to && this.subject.release === RELEASES[0].name;
  }

  async #ask(to?: string): Promise<void> {
    const asked = ++this.#latest;
    this.#to = to;
    Object.assign(this, { answer: undefined, problem: "" });
    this.requestUpdate();
    if (this.#hasNoTarget) return;
    const found = await this.subject.upgrade(to).then(
      (answer) => ({ answer }),
      ({ message }: Error) => ({ problem: message }),
    );
    if (asked === this.#latest) Object.assign(this, found);
  }

  static override styles = [
    theme,
    noticeStyles,
    upgradeStyles,
    releaseSelectStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.9em;
      }
      .answer {
        font-size: 1.14em;
        overflow-wrap: anywhere;
      }
    `,
  ];
}
