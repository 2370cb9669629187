import { startWorker } from "#site/places";
import { css, html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { sentence } from "../../base/reason.ts";
import { WorkerTransport } from "../../engine/transport.ts";
import { HINTS_EXAMPLE } from "../../model/examples/scenarios.ts";
import { noticeStyles, warningList } from "../workbench/notices.ts";
import type { Session } from "../workbench/session.ts";
import { dialogStyles } from "../../views/widgets/dialog.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { tableStyles } from "../../views/widgets/table.ts";
import { markStyles } from "../../views/widgets/marks.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { charts, chartStyles, legend } from "./charts.ts";
import { type ComparedSides, compareSides } from "../../model/compare/compare-sides.ts";
import { RefusedSide } from "../../model/compare/comparison.ts";
import { digestOf } from "../../model/summary/digest.ts";
import { pictures, pictureStyles } from "./pictures.ts";
import { sideBySideStyles, stepByStep } from "./side-by-side.ts";
import { summaries } from "./summaries.ts";
import { choicesIn, presetsFor, PROFILES } from "../../model/compare/sides.ts";
import type { Choices, Pair, Side } from "../../model/compare/sides.ts";
import { refusal, verdict } from "../../model/compare/verdict.ts";
import { upgradeFindings, upgradeStyles } from "../upgrade/findings.ts";

@customElement("sched-compare")
export class CompareDialog extends LitElement {
  /** Absent while the dialog is closed. */
  @state() private sides: Pair<Side> | undefined;
  @state() private result: ComparedSides | undefined;
  @state() private problem = "";
  @query("dialog") private dialog!: HTMLDialogElement;
  /** Its own, so that a run that never ends can be stopped without touching the playground's. */
  readonly #engine = new WorkerTransport(() => startWorker("engine"));
  #computing: AbortController | undefined;
  #session!: Session;
  #choices!: Choices;

  async open(session: Session): Promise<void> {
    this.#session = session;
    this.#choices = await choicesIn(session.store);
    void this.#compare(...presetsFor(this.#choices).map(({ sides }) => sides));
    await this.updateComplete;
    this.dialog.showModal();
  }

  override render() {
    return html`<dialog aria-labelledby="title" @close=${this.#onClose}>
      ${this.sides && this.#content(this.sides)}
    </dialog>`;
  }

  #content(sides: Pair<Side>) {
    const { result, problem } = this;
    const current = result?.sides === sides;
    const presets = presetsFor(this.#choices).map(
      (preset) =>
        html`<button
          type="button"
          aria-pressed=${JSON.stringify(preset.sides) === JSON.stringify(sides)}
          @click=${() => this.#compare(preset.sides)}
        >
          ${preset.label}
        </button>`,
    );
    return html`<form method="dialog">
      <div class="top">
        <h2 id="title">Compare two runs</h2>
        <div class="presets" role="group" aria-label="What to compare">${presets}</div>
        ${iconButton("cross", "Close", () => this.dialog.close())}
      </div>
      <div class="body">
        <div class="pair">${[0, 1].map((side) => this.#picker(sides, side))}</div>
        ${problemText(problem)}
        <p class="verdict" role="status">
          ${current ? sentence(verdict(result, result.names)) : problem ? "" : "Playing both runs…"}
        </p>
        ${result ? this.#findings(result) : nothing}
      </div>
    </form>`;
  }

  #picker(sides: Pair<Side>, side: number) {
    const run = `Run ${"AB"[side]}`;
    const select = (field: keyof Side, label: string, options: readonly string[]) => {
      const pick = ({ target }: Event) => {
        const picked = { ...sides[side], [field]: (target as HTMLSelectElement).selectedIndex };
        void this.#compare(sides.with(side, picked) as Pair<Side>);
      };
      return html`<select aria-label="${label} of ${run}" @change=${pick}>
        ${options.map((text, index) => html`<option .selected=${live(index === sides[side][field])}>${text}</option>`)}
      </select>`;
    };
    const branches = this.#choices.branches.map(({ name }) => name);
    const labels = this.#choices.releases.map(({ label }) => label);
    return html`<div class="picker small">
      <strong>${legend(side, run)}</strong>
      ${branches.length > 1 ? select("branch", "Branch", branches) : nothing}
      ${select("release", "Release", labels)} ${select("profile", "Profile", PROFILES)}
    </div>`;
  }

  #findings(result: ComparedSides) {
    const { outcomes, names, difference, upgrade } = result;
    const watch = (side: number, beat: number) => this.#attempt(this.#watch(result, side, beat));
    const [a, b] = result.sides.map(({ release }) => this.#choices.releases[release].hints);
    const offer = html`<p>
      <button type="button" class="link" @click=${() => this.#attempt(this.#openHintsExample())}>
        Open an example in which hints matter
      </button>
    </p>`;
    return html`${warningList(result.warnings)} ${a !== b && !difference ? offer : nothing}
    ${pictures(result, names, watch)} ${upgrade ? upgradeFindings(upgrade) : nothing}
    ${charts(outcomes, names, difference?.step)} ${summaries(outcomes, names)}
    ${stepByStep(result, names)}`;
  }

  /** Compares the first of these pairs that is not refused. */
  async #compare(...[sides, ...others]: Pair<Side>[]): Promise<void> {
    if (this.#computing) this.#stop();
    const { signal } = (this.#computing = new AbortController());
    Object.assign(this, { sides, problem: "" });
    try {
      const { consent } = this.#session.store;
      const options = { signal, consent, digestOf };
      this.result = await compareSides(this.#engine, this.#choices, sides, options);
    } catch (error) {
      if (signal.aborted) return;
      const isRefused = error instanceof RefusedSide;
      if (isRefused && others.length > 0) return this.#compare(...others);
      this.result = undefined;
      this.problem = isRefused
        ? sentence(refusal(this.#choices, sides, error))
        : `These two cannot be compared: ${(error as Error).message}`;
    }
    this.#computing = undefined;
  }

  async #watch(
    { sides, names, outcomes }: ComparedSides,
    side: number,
    beat: number,
  ): Promise<void> {
    const { store } = this.#session;
    const { scenario } = outcomes[side];
    if (sides[side].branch !== store.state.branch) await store.switchBranch(sides[side].branch);
    if (scenario !== store.scenario) await store.revise(scenario, `Switch to ${names[side]}`);
    await store.seek({ beat });
    this.dialog.close();
  }

  async #openHintsExample(): Promise<void> {
    const { store } = this.#session;
    await store.open(HINTS_EXAMPLE, "Open an example");
    this.dialog.querySelector("button")?.focus();
    this.#choices = await choicesIn(store);
    await this.#compare(presetsFor(this.#choices)[0].sides);
  }

  #attempt(work: Promise<void>): void {
    work.catch(({ message }: Error) => (this.problem = message));
  }

  #onClose(): void {
    this.#stop();
    Object.assign(this, { sides: undefined, result: undefined });
  }

  #stop(): void {
    this.#computing?.abort();
    this.#computing = undefined;
    this.#engine.restart();
  }

  static override styles = [
    theme,
    dialogStyles,
    tableStyles,
    markStyles,
    noticeStyles,
    chartStyles,
    sideBySideStyles,
    pictureStyles,
    upgradeStyles,
    css`
      dialog {
        width: min(84em, 100vw - 16px);
        margin-top: 3dvh;
      }
      form {
        height: 94dvh;
        max-height: none;
        container-type: inline-size;
      }
      .top {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em 1.4em;
        padding: 0.6em 0.7em 0.6em 1.2em;
        border-bottom: 1px solid var(--rule);
      }
      .top h2 {
        padding: 0;
      }
      .top > button {
        margin-left: auto;
      }
      .presets,
      .picker {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em;
      }
      [aria-pressed="true"],
      [aria-pressed="true"]:hover {
        border-color: var(--accent);
        background: var(--accent-wash);
        box-shadow: 0 0 0 1px var(--accent);
        color: var(--accent);
      }
      .picker select {
        max-width: 15em;
        text-overflow: ellipsis;
      }
      .picker strong {
        margin-right: 0.4em;
      }
      .body {
        position: relative;
        grid-auto-rows: max-content;
        padding-top: 0.9em;
      }
      .verdict {
        font-size: 1.25em;
        font-weight: 600;
        overflow-wrap: anywhere;
      }
      .body > details {
        margin-top: -0.8em;
      }
      @container (max-width: 44em) {
        .presets {
          order: 1;
          flex-basis: 100%;
          font-size: var(--small);
        }
        .top,
        .body {
          padding-inline: 0.7em;
        }
        .verdict {
          font-size: 1.1em;
        }
      }
    `,
  ];
}
