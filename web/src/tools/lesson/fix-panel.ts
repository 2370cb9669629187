import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { redrawWithDrafts } from "../../views/widgets/draft-note.ts";
import { EngineFailure, RefusalError } from "../../engine/client.ts";
import type { Manifest, Scenario } from "../../engine/scenario.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { fieldName } from "../../input/text.ts";
import { download } from "../../views/widgets/download.ts";
import { toYaml } from "../../model/actions/commands.ts";
import { codeIn } from "../../model/store/consent.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { send } from "../../views/widgets/intent.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { changed, type Fix, stepsOf } from "../../model/lessons/lesson.ts";
import { attemptText, manifestsText } from "../../model/lessons/listings.ts";
import "./manifest-editor.ts";
import { discardDrafts, hasUntriedEdits } from "../../model/lessons/part-drafts.ts";
import { OPEN_PART, PartPanel } from "./part-panel.ts";
import { listing, phrase, prose } from "./prose.ts";
import { Task, type Verdict } from "../../model/lessons/task.ts";
import { goalList, goalStyles, outcomeOf } from "./verdict-view.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Saved progress knows a try by this note, so it is part of that format. */
const TRY = "Try your manifest";
/** Real milliseconds of judging code, after which the learner is offered a stop. */
const STALLED_AFTER = 2000;

interface Judgement {
  scenario: Scenario;
  /** Absent while the work is being judged. */
  verdict?: Verdict;
  /** A verdict is held back until the learner has seen the scenario end. */
  watched?: boolean;
  /** A goal's trial can meet an endless loop that the run on show does not. */
  trouble?: "stalled" | "stopped";
}

/** Sets a task, and judges each change that the learner makes. */
@customElement("sched-lesson-fix")
export class FixPanel extends PartPanel {
  @property({ attribute: false }) fix!: Fix;
  @state() private task: Task | undefined;
  @state() private judgement: Judgement | undefined;
  @state() private hintsGiven = 0;
  /** The learner's saved work, if the engine refuses some of it. */
  @state() private refused: { error: string; whole: Scenario } | undefined;
  #isFirstVerdict = true;

  constructor() {
    super();
    redrawWithDrafts(this);
  }

  /** Only ever about the scenario that is shown. */
  get #current(): Judgement | undefined {
    const { judgement } = this;
    return judgement && judgement.scenario === this.context.session.store.scenario
      ? judgement
      : undefined;
  }

  /** Nor does it speak for text that was typed since. */
  get #verdict(): Verdict | undefined {
    const { watched, verdict } = this.#current ?? {};
    return watched && !(verdict?.solved && hasUntriedEdits(this.context.scope))
      ? verdict
      : undefined;
  }

  protected async begin(): Promise<void> {
    await this.open(this.start);
    const task = await Task.prepare(this.context.runner, this.start, this.fix);
    const { work } = this.context.saved();
    try {
      for (const { scenario, label } of work ? task.historyOf(work) : [])
        await this.open(scenario, label);
    } catch (error) {
      if (error instanceof EngineFailure) throw error;
      const { cause } = error as Error;
      // Otherwise its code was not allowed to run.
      if (work && cause instanceof RefusalError)
        this.refused = {
          error: [fieldName(cause.path.slice(2)), cause.message].filter(Boolean).join(": "),
          whole: keepListed([changed(this.start, work)]).clean[0],
        };
    }
    this.task = task;
  }

  override updated(): void {
    const { task } = this;
    if (!task || !this.isConnected) return;
    this.context.conclude(!!this.#verdict?.solved);
    const judgement = this.#current;
    if (!judgement) return this.context.attempt(() => this.#judge(task));
    if (!judgement.verdict || judgement.watched || !this.isAtEnd) return;
    this.judgement = { ...judgement, watched: true };
    if (judgement.verdict.solved) this.context.save({ done: true });
    if (!this.#isFirstVerdict) void this.revealOutcome();
    this.#isFirstVerdict = false;
  }

  override render() {
    const { task, fix } = this;
    const changes = task?.changesIn(this.context.session.store.scenario);
    const hasActed = !!task && !(changes && task.isUntouched(changes));
    return html`${prose(fix.text)} ${goalList(fix, this.#verdict, hasActed)} ${this.#refusedWork()}
      ${task && fix.edit ? this.#editor(task) : nothing}
      <div class="stack" role="status">${task && this.#outcome(hasActed)}</div>
      ${task && this.#buttons()}
      <div class="stack" aria-live="polite">${task && this.#hints()}</div>`;
  }

  #refusedWork() {
    if (!this.refused) return nothing;
    const { error, whole } = this.refused;
    return html`<div>
      ${problemText(sentence(reason("FixPanel.SavedWorkRefused", { error })))}
      <button class="link" @click=${() => download("my-work.scenario.yaml", toYaml(whole))}>
        Download all of your work
      </button>
    </div>`;
  }

  #editor(task: Task) {
    const steps = stepsOf(this.context.session.store.scenario).slice(task.given);
    const tried = steps[0]?.note === TRY ? steps.find(({ apply }) => apply)?.apply : undefined;
    return html`<sched-lesson-editor
      .draft=${`${this.context.scope}.manifest`}
      .original=${manifestsText(tried ?? task.manifests)}
      .onTry=${(manifests: Manifest[]) => this.#try(task, manifests)}
    ></sched-lesson-editor>`;
  }

  #outcome(hasActed: boolean) {
    const { verdict, watched, trouble } = this.#current ?? {};
    const say = (words: unknown) => html`<p class="muted">${words}</p>`;
    if (trouble === "stopped") return say(sentence(reason("FixPanel.CodeStopped")));
    if (trouble === "stalled" && !verdict) {
      return say(
        html`${sentence(reason("FixPanel.CodeStalled"))}
          <button @click=${this.#stop}>Stop</button>`,
      );
    }
    if (!watched) return verdict && !this.isAtEnd ? say("Watch what follows.") : nothing;
    if (hasActed && hasUntriedEdits(this.context.scope))
      return say("You have edits that have not been tried yet.");
    return verdict && outcomeOf(this.fix, verdict, hasActed);
  }

  #buttons() {
    const { undoes = OPEN_PART } = this.context.session.store.state;
    const solved = this.#current?.watched && this.#current.verdict?.solved;
    const hints = this.fix.hints?.length ?? 0;
    const canUndo = undoes !== OPEN_PART;
    const canHelp = this.hintsGiven <= hints;
    return html`<div class="row">
      ${solved ? html`<slot></slot>` : nothing}
      ${this.#current?.watched ? nothing : this.skipButton()}
      <button aria-disabled=${!canHelp} ?hidden=${!!solved} @click=${() => this.hintsGiven++}>
        ${this.hintsGiven < hints ? "Hint" : "Show a solution"}
      </button>
      <button
        aria-disabled=${!canUndo}
        title=${canUndo ? `Undo: ${undoes}` : nothing}
        @click=${() => send(this, { type: "undo" })}
      >
        Undo
      </button>
      <button @click=${() => this.context.attempt(() => this.#startAgain())}>Start again</button>
    </div>`;
  }

  #hints() {
    const { hints = [], solution } = this.fix;
    return html`${hints
      .slice(0, this.hintsGiven)
      .map((hint, index) => html`<p><strong>Hint ${index + 1}.</strong> ${phrase(hint)}</p>`)}
    ${
      this.hintsGiven > hints.length
        ? html`<p><strong>A solution.</strong> ${phrase(solution.text)}</p>
            ${listing("A solution", attemptText(solution))}`
        : nothing
    }`;
  }

  async #judge(task: Task): Promise<void> {
    const { scenario, engine } = this.context.session.store;
    const changes = task.changesIn(scenario);
    // Saved work that could not be opened stays until the learner does something else.
    if (changes && this.judgement)
      this.context.save({ work: task.isUntouched(changes) ? undefined : changes });
    const judgement: Judgement = (this.judgement = { scenario });
    const stall = () => {
      if (engine.restart && codeIn(scenario).length > 0) judgement.trouble ??= "stalled";
      this.requestUpdate();
    };
    const watch = setTimeout(stall, STALLED_AFTER);
    try {
      judgement.verdict = await task.judge(scenario).catch((error: unknown) => {
        if (!(error instanceof EngineFailure)) throw error;
        // On a new engine, or the learner's change would go unjudged.
        const isWanted = judgement === this.judgement && judgement.trouble !== "stopped";
        return isWanted ? task.judge(scenario) : undefined;
      });
    } finally {
      clearTimeout(watch);
      this.requestUpdate();
    }
  }

  #stop(): void {
    if (this.judgement) this.judgement.trouble = "stopped";
    this.context.session.store.stopEngine();
  }

  async #try(task: Task, manifests: Manifest[]): Promise<void> {
    const { store, player } = this.context.session;
    if (!task.changesIn(store.scenario)) await this.open(this.start, "Start again");
    await player.actAfter(task.given, { label: TRY, steps: task.stepsToTry(manifests) });
    send(this, { type: "playThrough", step: Infinity });
  }

  async #startAgain(): Promise<void> {
    const { scope } = this.context;
    const warning = {
      question: "Start again?",
      consequence: "Your edits that have not been tried will be lost.",
      action: "Discard my edits",
    };
    if (hasUntriedEdits(scope) && !(await confirmed(warning))) return;
    await this.open(this.start, "Start again");
    discardDrafts(scope);
  }

  static override styles = [...PartPanel.styles, goalStyles];
}
