import { startWorker } from "#site/places";
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { compare, type Comparison } from "../../model/compare/comparison.ts";
import { setUpConsent } from "../../views/widgets/set-up-consent.ts";
import { pluginTool, profileTool } from "../editing/tools.ts";
import { type Transport, WorkerTransport } from "../../engine/transport.ts";
import { kubectlToolIn } from "../terminal/tool.ts";
import { shortcutFor } from "../workbench/keys.ts";
import { bands } from "../workbench/layout.ts";
import { noticeStyles, warningList } from "../workbench/notices.ts";
import { Workbench } from "../workbench/workbench.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { Store } from "../../model/store/store.ts";
import "../../views/stage/picture-element.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { icon } from "../../views/widgets/icons.ts";
import type { Intent } from "../../views/widgets/intent.ts";
import { theme } from "../../views/widgets/theme.ts";
import { beforeTheAnswer, type Outlook } from "../../model/lessons/before-the-answer.ts";
import "./comparison-figure.ts";
import "./fix-panel.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { lessonLayout } from "./lesson-layout.ts";
import { LessonPlayer } from "../../model/lessons/lesson-player.ts";
import { type Exercise, settingsOf, storyOf } from "../../model/lessons/lesson.ts";
import { discardDrafts, scopeOf } from "../../model/lessons/part-drafts.ts";
import { OPEN_PART, type PartContext } from "./part-panel.ts";
import "./predict-panel.ts";
import { Progress, progressKey } from "../../model/lessons/progress.ts";
import { LessonRunner } from "../../model/lessons/lesson-runner.ts";

/** A lesson beside a live scheduler. Its child with `slot="end"` is offered after the last part. */
@customElement("sched-lesson")
export class LessonElement extends Workbench {
  /** The lesson's YAML. */
  @property({ attribute: false }) source = "";
  /** In place of the lesson's own. Set it with `source`. */
  @property({ attribute: false }) release = "";
  /** One of the course's own: its code needs no consent, and its progress outlasts a rewording. */
  @property({ attribute: false }) builtIn = false;
  readonly session: PartContext["session"];
  protected override readonly suggests = false;
  @state() private current = 0;
  @state() private context: PartContext | undefined;
  @state() private entry: "opening" | "open" | "failed" = "opening";
  @state() private outlook: Outlook | undefined;
  @state() private revealed = false;
  @state() private concluded = false;
  @state() private comparison: Comparison | undefined;
  #intended: string[] = [];
  #lesson: { runner: LessonRunner; progress: Progress; key: string } | undefined;

  constructor(engine: Transport = new WorkerTransport(() => startWorker("engine"))) {
    const store = new Store(engine);
    super(store);
    const player = new LessonPlayer(store, () => this.requestUpdate());
    this.session = { store, player, notify: (messages) => (this.messages = messages) };
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("source")) return;
    const { engine, consent } = this.session.store;
    Object.assign(this, { context: undefined, problem: "" });
    this.#lesson = undefined;
    try {
      const release = this.release ? { name: this.release, field: "release" } : undefined;
      const file = new LessonFile(this.source, undefined, release);
      const { exercises } = file;
      const scenarios = exercises.flatMap(settingsOf);
      setUpConsent(consent, this.builtIn ? scenarios : [], this.builtIn ? [] : scenarios);
      const key = progressKey(file, this.builtIn);
      const progress = new Progress(key);
      this.#lesson = { runner: new LessonRunner(file, engine, consent), progress, key };
      this.#goTo(
        Math.max(
          0,
          exercises.findIndex((_, part) => !progress.of(part).done),
        ),
      );
    } catch (error) {
      this.problem = `This lesson cannot be opened: ${(error as Error).message}`;
    }
  }

  override render() {
    if (!this.#lesson || !this.context) return html`<div class="band">${this.notices()}</div>`;
    const { runner, progress } = this.#lesson;
    const { lesson, exercises } = runner.file;
    const exercise = exercises[this.current];
    const { store } = this.session;
    const viewModel = this.entry === "open" ? store.state.viewModel : undefined;
    const warnings = viewModel?.run.warnings.filter((one) => !this.#intended.includes(one)) ?? [];
    return html`<div class="lesson" ?data-behind=${store.isBehind}>
        <div class="band words">
          <slot name="above"></slot>
          <h1 tabindex="-1">${lesson.title}</h1>
          <nav aria-label="Parts of the lesson">
            ${exercises.map(
              ({ title }, part) =>
                html`<button
                  aria-current=${part === this.current ? "step" : nothing}
                  @click=${() => this.#goTo(part)}
                >
                  ${progress.of(part).done ? html`${icon("check")}<span class="unseen">Done:</span>` : nothing}
                  ${title}
                </button>`,
            )}
          </nav>
          ${keyed(this.context, this.#panel(exercise, this.context, this.current === exercises.length - 1))}
          ${this.notices()}
          ${this.entry === "failed" ? html`<p><button @click=${() => this.#moveOn(this.current)}>Try again</button></p>` : nothing}
          ${progress.problem ? html`<p class="warnings" role="alert">${progress.problem}</p>` : nothing}
          ${warningList([...this.messages, ...warnings])}
          <slot name="below"></slot>
        </div>
        <div class="bench">
          <button class="return" @click=${this.#returnToWords}>
            ${icon("arrow")} ${this.concluded ? "Done. Read why" : "Back to the text"}
          </button>
          ${viewModel && this.#bench(exercise, viewModel, this.context)}
        </div>
        <sched-menu></sched-menu>
      </div>
      <sched-form></sched-form>
      <sched-yaml .session=${this.session}></sched-yaml>`;
  }

  /** Asks, and then forgets the learner's answers, work and drafts, and goes to the first part. */
  async startOver(): Promise<void> {
    const lesson = this.#lesson;
    const agreed = await confirmed({
      question: "Clear your progress in this lesson?",
      consequence:
        "Your answers and your work on its tasks will be lost. Other lessons keep theirs.",
      action: "Clear it",
    });
    if (!agreed || !lesson || lesson !== this.#lesson) return;
    lesson.progress.clear();
    for (const part of lesson.runner.file.exercises.keys())
      discardDrafts(scopeOf(lesson.key, part));
    this.#moveOn(0);
  }

  protected override perform(intent: Intent): void {
    if (intent.type === "undo" && this.session.store.state.undoes === OPEN_PART) return;
    super.perform(intent);
  }

  #panel(exercise: Exercise, context: PartContext, isLast: boolean) {
    const onward = isLast
      ? html`<slot name="end"></slot>`
      : html`<button class="primary" @click=${() => this.#moveOn(this.current + 1)}>
          Continue ${icon("arrow")}
        </button>`;
    const tick = this.session.store.state;
    return "fix" in exercise
      ? html`<sched-lesson-fix
          .context=${context}
          .start=${exercise.start}
          .fix=${exercise.fix}
          .tick=${tick}
          >${onward}</sched-lesson-fix
        >`
      : html`<sched-lesson-predict
          .context=${context}
          .start=${exercise.start}
          .predict=${exercise.predict}
          .tick=${tick}
          >${this.#questionPicture()}${onward}</sched-lesson-predict
        >`;
  }

  /** Where the figure is below the text, the learner would meet the question before the cluster. */
  #questionPicture() {
    const { viewModel } = this.session.store.state;
    if (!viewModel || !this.outlook || this.revealed) return nothing;
    const { scene } = beforeTheAnswer(viewModel, this.outlook);
    return html`<sched-picture slot="picture" hidesVerdicts .scene=${scene}></sched-picture>`;
  }

  #bench(exercise: Exercise, viewModel: ViewModel, { scope }: PartContext) {
    if ("fix" in exercise) {
      const { scheduler, plugins } = exercise.fix.allow;
      const tools = [
        ...(scheduler ? [profileTool(scope)] : []),
        ...(plugins ? [pluginTool(scope)] : []),
      ];
      return this.figure(viewModel, {
        editable: true,
        // They would get round the task's rule.
        adjustable: false,
        tools: [...tools, kubectlToolIn(`${scope}.terminal`)],
        tab: tools[0]?.label,
      });
    }
    const below =
      this.comparison &&
      html`<div class="band comparison">
        <sched-lesson-comparison
          .comparison=${this.comparison}
          .names=${exercise.predict.compare?.names}
        ></sched-lesson-comparison>
      </div>`;
    const question = this.revealed ? undefined : this.outlook;
    return this.figure(question ? beforeTheAnswer(viewModel, question) : viewModel, {
      editable: false,
      // The answer must play to its end as it was written.
      adjustable: this.concluded,
      hidesVerdicts: !this.revealed,
      tools: [],
      below,
    });
  }

  #goTo(part: number): void {
    if (!this.#lesson) return;
    const { runner, progress, key } = this.#lesson;
    this.session.player.pause();
    const context: PartContext = {
      session: this.session,
      runner,
      scope: scopeOf(key, part),
      ask: (outlook) => {
        if (context === this.context) this.outlook = outlook;
      },
      reveal: (revealed) => {
        if (context === this.context) this.revealed = revealed;
      },
      conclude: (concluded) => {
        if (context === this.context) this.concluded = concluded;
      },
      saved: () => progress.of(part),
      save: (change) => {
        progress.update(part, change);
        if (change.done) this.#compare(context, runner.file.exercises[part]);
        this.requestUpdate();
      },
      enter: (begin) => void this.#enter(context, begin),
      attempt: (work) => this.attempt(work),
    };
    Object.assign(this, {
      current: part,
      context,
      entry: "opening",
      outlook: undefined,
      revealed: false,
      concluded: false,
      comparison: undefined,
      problem: "",
    });
  }

  async #enter(context: PartContext, begin: () => Promise<void>): Promise<void> {
    const intended = this.#intendedWarnings(context);
    const failure = await begin().catch((error: Error) => error);
    const warnings = await intended;
    if (context !== this.context) return;
    this.#intended = warnings;
    Object.assign(this, { entry: failure ? "failed" : "open", problem: failure?.message ?? "" });
    if (!failure && context.saved().done)
      this.#compare(context, context.runner.file.exercises[this.current]);
  }

  /** What a built-in lesson's own story is warned of is its point, which its text explains. */
  async #intendedWarnings({ runner }: PartContext): Promise<string[]> {
    if (!this.builtIn || this.release) return [];
    const exercise = runner.file.exercises[this.current];
    const story = "fix" in exercise ? exercise.start : storyOf(exercise.start, exercise.predict);
    // The part itself reports a story that cannot be played.
    return runner.play(story, (run) => run.warnings).catch(() => []);
  }

  /** The button that was pressed goes away, so the focus needs a new place. */
  #moveOn(part: number): void {
    this.#goTo(part);
    void this.updateComplete.then(() => {
      this.renderRoot.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
      this.renderRoot.querySelector("h1")?.scrollIntoView({ block: "nearest" });
    });
  }

  /** Where the figure is below the text, the outcome is out of sight while one watches. */
  #returnToWords(): void {
    this.renderRoot.querySelector(".words")?.scrollIntoView({ block: "end" });
  }

  #compare(context: PartContext, exercise: Exercise): void {
    if ("fix" in exercise || !exercise.predict.compare) return;
    const story = storyOf(exercise.start, exercise.predict);
    const other = { ...story, ...exercise.predict.compare.with };
    const { engine, consent } = this.session.store;
    this.attempt(async () => {
      const both = await context.runner.placing(
        other,
        compare(engine, [story, other], { consent }),
      );
      if (context === this.context) this.comparison = both;
    });
  }

  #onKey(event: KeyboardEvent): void {
    const shortcut = this.session.store.state.viewModel && shortcutFor(event);
    if (!shortcut) return;
    event.preventDefault();
    this.perform(shortcut);
  }

  static override styles = [theme, noticeStyles, bands, lessonLayout];
}
