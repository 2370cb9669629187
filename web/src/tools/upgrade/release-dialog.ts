import { pageUrl, startWorker } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { RELEASES } from "../../engine/releases.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { WorkerTransport } from "../../engine/transport.ts";
import { switchedGates } from "../../model/store/release-words.ts";
import { type Moved, onRelease } from "../../model/store/on-release.ts";
import english from "../../model/upgrade/sentences.txt";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { noticeStyles, warningList } from "../workbench/notices.ts";
import type { Session } from "../workbench/session.ts";
import { releaseSelect, releaseSelectStyles } from "./release-select.ts";
import "./upgrade-view.ts";
import type { Upgradable } from "./upgrade-view.ts";

const reason = reasonsIn(english);

/** Picks the playground's release and feature gates, and tells what another release would change. */
@customElement("sched-release")
export class ReleaseDialog extends LitElement {
  /** Absent while the dialog is closed. */
  @state() private subject: Upgradable | undefined;
  @state() private problem = "";
  /** Of the gates that the last change of release left out. */
  @state() private warnings: string[] = [];
  @query("dialog") private dialog!: HTMLDialogElement;
  /** Its own, so that a long comparison can be stopped without touching the playground's. */
  readonly #engine = new WorkerTransport(() => startWorker("engine"));
  #session!: Session;

  async open(session: Session): Promise<void> {
    this.#session = session;
    this.#follow();
    await this.updateComplete;
    this.dialog.showModal();
  }

  override render() {
    return html`<dialog aria-labelledby="title" @close=${this.#onClose}>
      ${this.subject && this.#content()}
    </dialog>`;
  }

  #content() {
    const { name, unrecorded } = this.#session.store.run.release;
    return html`<form method="dialog">
      <div class="top">
        <h2 id="title">Release and feature gates</h2>
        ${iconButton("cross", "Close", () => this.dialog.close())}
      </div>
      <div class="body">
        ${releaseSelect("Release", name, (picked = name) => void this.#moveTo(picked))}
        ${unrecorded && html`<p class="muted">${sentence(reason("Release.NotRecorded", { release: name }))}</p>`}
        ${this.#gates()} ${problemText(this.problem)} ${warningList(this.warnings)}
        <h3>What changes if I upgrade?</h3>
        <sched-upgrade .subject=${this.subject}></sched-upgrade>
        <p class="small">
          <a href=${pageUrl("docs/releases")} target="_blank">All changes between the releases</a>
        </p>
      </div>
    </form>`;
  }

  #gates() {
    const played = this.#session.store.run.release;
    const defaults = RELEASES.find(({ name }) => name === played.name)?.featureGates ?? {};
    const gates = Object.entries({ ...defaults, ...played.featureGates });
    const set = (gate: string, isOn: boolean) =>
      this.#revise(`Turn ${gate} ${isOn ? "on" : "off"}`, (scenario) => ({
        scenario: { ...scenario, featureGates: { ...scenario.featureGates, [gate]: isOn } },
        warnings: [],
      }));
    return html`<details>
      <summary>
        Feature gates: ${sentence(switchedGates(played)) || "the release's defaults"}
      </summary>
      <div class="gates">
        ${gates.map(
          ([gate, isOn]) =>
            html`<label>
              <input type="checkbox" .checked=${live(isOn)} @change=${() => set(gate, !isOn)} />
              <span
                >${gate}${isOn === defaults[gate] ? nothing : html` <span class="accent small">changed</span>`}</span
              >
            </label>`,
        )}
      </div>
    </details>`;
  }

  async #moveTo(release: string): Promise<void> {
    const { engine } = this.#session.store;
    await this.#revise("Change the release", (scenario) => onRelease(engine, scenario, release));
    // The picker is back on the old release, so a refusal's "this release" would mislead.
    if (this.problem)
      this.problem = sentence(reason("ReleasePicker.Refused", { release, cause: this.problem }));
  }

  async #revise(label: string, change: (scenario: Scenario) => Moved | Promise<Moved>) {
    let warnings: string[] = [];
    const revised = async (present: Scenario) => {
      const moved = await change(present);
      warnings = moved.warnings;
      return moved.scenario;
    };
    try {
      if ((await this.#session.store.revise(revised, label)) === "applied") this.#follow(warnings);
    } catch (error) {
      this.problem = (error as Error).message;
      // The control goes back to what is played, even if the message is the same as before.
      this.requestUpdate();
    }
  }

  #follow(warnings: string[] = []): void {
    const { scenario, consent, run } = this.#session.store;
    Object.assign(this, { problem: "", warnings });
    this.subject = {
      release: run.release.name,
      upgrade: async (to) => {
        const allowedCode = await consent.require(scenario);
        return this.#engine.request("upgrade", { scenario, to, allowedCode });
      },
    };
  }

  #onClose(): void {
    this.subject = undefined;
    this.#engine.restart();
  }

  static override styles = [
    theme,
    dialogStyles,
    noticeStyles,
    releaseSelectStyles,
    css`
      dialog {
        width: min(56em, 100vw - 16px);
      }
      .top {
        display: flex;
        align-items: center;
        justify-content: space-between;
        padding-right: 0.6em;
      }
      .body {
        grid-auto-rows: max-content;
      }
      h3 {
        padding-top: 0.9em;
        border-top: 1px solid var(--rule);
        font-size: 1.15em;
      }
      summary {
        padding-block: 0.2em;
        cursor: pointer;
        overflow-wrap: anywhere;
      }
      .gates {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr));
        gap: 0 1.5em;
      }
      .gates label {
        display: flex;
        align-items: center;
        gap: 0.5em;
        overflow-wrap: anywhere;
      }
      .gates input {
        flex: none;
      }
    `,
  ];
}
