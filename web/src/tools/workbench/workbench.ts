import { html, LitElement, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { creationForm, type Creatable } from "../../model/actions/creation.ts";
import { choiceOf, menuFor, type MenuItem } from "../../model/actions/menus.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { podName } from "../../model/narration/phrases.ts";
import { MOST_BRANCHES } from "../../model/store/budget.ts";
import type { ViewModel, Subject } from "../../model/store/view-model.ts";
import type { Store } from "../../model/store/store.ts";
import "../../views/widgets/crash-notice.ts";
import { FocusKeeper } from "../../views/widgets/focus-keeper.ts";
import "../../views/widgets/form-dialog.ts";
import type { FormDialog } from "../../views/widgets/form-dialog.ts";
import { icon } from "../../views/widgets/icons.ts";
import "../../views/inspector/inspector.ts";
import type { Inspector } from "../../views/inspector/inspector.ts";
import type { Intent } from "../../views/widgets/intent.ts";
import "../../views/widgets/menu.ts";
import type { Menu } from "../../views/widgets/menu.ts";
import { storeProblems } from "../../views/widgets/problem.ts";
import { reveal } from "../../views/widgets/reveal.ts";
import "../../views/stage/stage.ts";
import { stopNotice } from "../../views/widgets/stop-notice.ts";
import { prefersStillness } from "../../views/widgets/theme.ts";
import "../../views/playback/timeline.ts";
import "../controls/controls-element.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";
import "./yaml-dialog.ts";
import type { YamlDialog } from "./yaml-dialog.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

interface FigureOptions {
  editable: boolean;
  tools: Tool[];
  /** The inspector's tab or tool to start on. */
  tab?: string;
  /** Drawn before the buttons that add objects. */
  controls?: unknown;
  /** Drawn between the stage and the inspector. */
  below?: unknown;
  /** Whether the scenario's own controls are offered. They are by default. */
  adjustable?: boolean;
  /** For a question that the reader has yet to answer. */
  hidesVerdicts?: boolean;
}

/**
 * What the playground and a lesson share: the views of a session, and the turning of their intents
 * into calls on it. A subclass draws `figure`, `notices` and one each of the menu, form and YAML elements.
 */
export abstract class Workbench extends LitElement {
  abstract readonly session: Session;
  @state() protected problem = "";
  @state() protected messages: string[] = [];
  @query("sched-menu") protected menu!: Menu;
  @query("sched-yaml") protected yaml!: YamlDialog;
  @query("sched-form") private form!: FormDialog;
  /** Whether a form may open with a likely answer. */
  protected readonly suggests: boolean = true;
  #tools: Tool[] = [];

  constructor(store: Store) {
    super();
    new FocusKeeper(this);
    let shown: Scenario | undefined;
    store.subscribe(() => {
      const { branches, branch } = store.state;
      if (shown !== branches[branch]?.scenario) Object.assign(this, { messages: [], problem: "" });
      shown = branches[branch]?.scenario;
      this.requestUpdate();
    });
    this.addEventListener("sched-intent", (event) =>
      this.perform((event as CustomEvent<Intent>).detail),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.player.pause();
  }

  protected figure(
    viewModel: ViewModel,
    {
      editable,
      tools,
      tab = "",
      controls,
      below,
      adjustable = true,
      hidesVerdicts = false,
    }: FigureOptions,
  ) {
    const { store, player } = this.session;
    const { position, clock, branches, branch } = store.state;
    const create = (label: Creatable) =>
      html`<button
        aria-label="Add a ${label.toLowerCase()}"
        @click=${() => this.attempt(() => this.#create(label))}
      >
        ${icon("plus")} ${label}
      </button>`;
    this.#tools = tools;
    const tabs = tools.map((tool) => ({ ...tool, render: () => tool.render(this.session) }));
    return html`
      <div class="band figure">
        <sched-stage
          ?editable=${editable}
          .viewModel=${viewModel}
          .clock=${clock}
          .speed=${player.speed}
          .hidesVerdicts=${hidesVerdicts}
        >
          <div slot="tools" class="create" ?hidden=${!editable}>
            ${controls} ${create("Node")} ${create("Pod")} ${create("Workload")} ${create("Gang")}
            <button @click=${() => this.yaml.open()}>YAML</button>
          </div>
        </sched-stage>
      </div>
      ${below}
      <div class="band panel">
        <sched-inspector
          ?editable=${editable}
          .viewModel=${viewModel}
          .tools=${tabs}
          .tab=${tab}
        ></sched-inspector>
      </div>
      <div class="band transport">
        <sched-timeline
          .viewModel=${viewModel}
          .beat=${position.beat}
          .clock=${clock}
          .playing=${player.playing}
          .speed=${player.speed}
          .stride=${player.stride}
          .branches=${branches.map(({ name }) => name)}
          .branch=${branch}
        >
          ${adjustable ? html`<sched-controls slot="controls" .store=${store}></sched-controls>` : nothing}
        </sched-timeline>
      </div>
    `;
  }

  protected notices() {
    const { store } = this.session;
    const { dropped } = store.state;
    return html`${storeProblems(store.state, this.problem)}
    ${
      dropped
        ? html`<p class="muted small" role="status">
            ${sentence(reason("Workbench.BranchDropped", { count: MOST_BRANCHES, branch: dropped }))}
          </p>`
        : nothing
    }
    ${stopNotice(store)}`;
  }

  protected perform(intent: Intent): void {
    const { store, player } = this.session;
    switch (intent.type) {
      case "select":
        return void store
          .select(intent.subject)
          .then(() => intent.subject && reveal(this.renderRoot.querySelector("sched-inspector")));
      case "menu":
        return this.attempt(() => this.#openMenu(intent.subject, intent.anchor));
      case "playThrough":
        this.revealStage();
        return player.playThrough(intent.step);
      case "skipToTimer":
        return this.attempt(() => player.skipToTimer());
      case "branch":
        return this.attempt(() => store.switchBranch(intent.branch));
      case "undo":
      case "redo":
        return this.attempt(() => store[intent.type as "undo" | "redo"]());
      default:
        return player.control(intent);
    }
  }

  protected attempt(work: () => Promise<unknown>): void {
    work().catch((error: Error) => {
      if (error.name !== "AbortError") this.problem = error.message;
      this.requestUpdate(); // A picker goes back to what is still true.
      void this.updateComplete.then(() =>
        this.renderRoot.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" }),
      );
    });
  }

  async #openMenu(subject: Subject, anchor: Element): Promise<void> {
    const { store, player } = this.session;
    const box = anchor.getBoundingClientRect();
    await player.readyToAct();
    const items = await menuFor(store, subject, this.suggests);
    if (items.length === 0) return;
    const pod = store.state.viewModel?.view.pods.find(({ key }) => key === subject.key);
    const tabs = this.#tools.filter((tool) => pod && tool.concerns?.(pod));
    const entries = [...tabs, ...items];
    const choices = entries.map(choiceOf);
    const index = await this.menu.choose(
      `Actions for ${podName(subject.key)}`,
      choices,
      anchor,
      box,
    );
    if (index === undefined) return;
    const item = entries[index];
    if ("render" in item) await this.#openTab(item.label, subject);
    else await this.carryOut(item);
  }

  protected async carryOut(item: MenuItem): Promise<void> {
    if ("form" in item) await this.form.open(item.form, this.session);
    else await this.session.player.act(item.action);
  }

  async #openTab(label: string, subject: Subject): Promise<void> {
    await this.session.store.select(subject);
    await this.updateComplete;
    const inspector = this.renderRoot.querySelector<Inspector>("sched-inspector");
    // A newly pinned subject brings up its own first tab.
    await inspector?.updateComplete;
    if (inspector) inspector.tab = label;
    await inspector?.updateComplete;
    reveal(inspector);
  }

  async #create(what: Creatable): Promise<void> {
    const { store, player } = this.session;
    await player.readyToAct();
    await this.form.open(await creationForm(store, what), this.session);
  }

  /** On a phone the prompt fills the screen, and the step would play out of sight. */
  protected revealStage(): void {
    const stage = this.renderRoot.querySelector("sched-stage");
    if (!stage || stage.getBoundingClientRect().top < 0.4 * innerHeight) return;
    stage.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
  }
}
