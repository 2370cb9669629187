import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { EngineFailure } from "../../engine/client.ts";
import type { Fix } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Session } from "../workbench/session.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { Case } from "./case.ts";
import "./diagnosis-view.ts";

const NAME = "playground";
const MOST_CHOICES = 500;

/** In the playground's Why tab: the diagnosis of a pod that is waiting at the moment shown. */
@customElement("sched-why-panel")
export class WhyPanel extends LitElement {
  @property({ attribute: false }) session!: Session;
  @property({ attribute: false }) viewModel!: ViewModel;
  @property({ attribute: false }) playing = false;
  /** A fix is proved for one moment only. */
  @state() private shown: { viewModel: ViewModel; case: Case; pod?: PodKey } | undefined;
  @state() private problem = "";
  #asked: ViewModel | undefined;
  /** Recovery draws this moment again, and asking again unbidden could stop engines forever. */
  #fatal: ViewModel | undefined;
  #work: Promise<void> = Promise.resolve();

  override willUpdate(): void {
    const { viewModel } = this;
    const isFatal =
      viewModel.run.scenario === this.#fatal?.run.scenario && viewModel.beat === this.#fatal.beat;
    if (this.playing || viewModel === this.#asked || isFatal) return;
    this.#fatal = undefined;
    this.#asked = viewModel;
    this.#inTurn(async () => {
      if (viewModel !== this.viewModel) return;
      const { run, beat, inspected } = viewModel;
      const opened = await run.query("openCase", run.frameOf(beat), { case: NAME });
      const pod = [inspected?.subject.key, this.shown?.pod, opened.waiting[0]].find(
        (key) => key && opened.waiting.includes(key),
      );
      await this.#show(viewModel, new Case(this.session.store.engine, NAME, opened), pod);
    });
  }

  override render() {
    const { shown, problem } = this;
    if (this.playing) return html`<p class="muted">The diagnosis follows when playing stops.</p>`;
    if (problem) {
      return html`${problemText(problem)}
        <button ?hidden=${!this.#fatal} @click=${this.#tryAgain}>Try again</button>`;
    }
    if (!shown) return html`<p class="muted">Computing…</p>`;
    if (!shown.pod) return html`<p class="muted">No pod is Pending at this moment.</p>`;
    const choices = [...new Set([...shown.case.waiting.slice(0, MOST_CHOICES), shown.pod])];
    const choose = ({ target }: Event) => {
      const pod = choices[(target as HTMLSelectElement).selectedIndex];
      // The stage's picture follows, and so does this tab.
      void this.session.store.select({ kind: "Pod", key: pod });
    };
    const picker = html`<select aria-label="Pending pod" @change=${choose}>
      ${choices.map((pod) => html`<option .selected=${live(pod === shown.pod)}>${podName(pod)}</option>`)}
    </select>`;
    return html`<div ?inert=${shown.viewModel !== this.viewModel}>
      ${choices.length > 1 ? picker : nothing}
      <sched-diagnosis
        .case=${shown.case}
        .pod=${shown.pod}
        .fixAction=${{ label: "Apply", run: (fix: Fix) => this.#apply(fix) }}
      ></sched-diagnosis>
    </div>`;
  }

  async #show(viewModel: ViewModel, opened: Case, pod: PodKey | undefined): Promise<void> {
    if (pod) await opened.diagnose(pod);
    Object.assign(this, { shown: { viewModel, case: opened, pod }, problem: "" });
  }

  /** The engine holds one case for this tab, so one question is finished before the next. */
  #inTurn(work: () => Promise<void>): void {
    this.#work = this.#work.then(work).catch((error: Error) => {
      if (error instanceof EngineFailure) this.#fatal = this.#asked;
      this.problem = error.message;
    });
  }

  #tryAgain(): void {
    this.#fatal = this.#asked = undefined;
    Object.assign(this, { shown: undefined, problem: "" });
  }

  async #apply({ summary, steps, commands }: Fix): Promise<void> {
    await this.session.player.act({ label: summary, steps, command: commands.join("\n") });
    scrollTo({ top: 0 });
  }

  static override styles = [
    theme,
    css`
      select,
      .problem {
        margin-bottom: 1em;
      }
      [inert] {
        opacity: 0.5;
      }
    `,
  ];
}
