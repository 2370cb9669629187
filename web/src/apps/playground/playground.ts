import { startWorker } from "#site/places";
import { html } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { setUpConsent } from "../../views/widgets/set-up-consent.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { WorkerTransport } from "../../engine/transport.ts";
import { clusterMenu } from "../../model/actions/cluster-menu.ts";
import { choiceOf } from "../../model/actions/menus.ts";
import type { LargeRun } from "../../model/large/large-run.ts";
import { browserTab } from "./browser-tab.ts";
import { Autosave } from "../../model/sharing/autosave.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { Player } from "../../model/store/player.ts";
import { Store } from "../../model/store/store.ts";
import { icon, iconButton } from "../../views/widgets/icons.ts";
import "../../views/playback/prompt.ts";
import type { Stage } from "../../views/stage/stage.ts";
import { theme } from "../../views/widgets/theme.ts";
import { controllerChoices, controllerSummary } from "./controllers.ts";
import "./example-chooser.ts";
import type { ExampleChooser } from "./example-chooser.ts";
import { EXAMPLES } from "../../model/examples/scenarios.ts";
import { shortcutFor } from "../../tools/workbench/keys.ts";
import { promptAnswers } from "./prompt-answers.ts";
import { LargeMode } from "./large-mode.ts";
import { bands, layout } from "../../tools/workbench/layout.ts";
import {
  failedExpectations,
  autosaveNotices,
  leftOutNotice,
  noticeStyles,
  warningList,
} from "../../tools/workbench/notices.ts";
import type { AutosavedSession } from "../../tools/workbench/session.ts";
import { HEADER_TOOLS, PANEL_TOOLS, RELEASE_TOOL, SIZING_TOOL, SUMMARY_TOOL } from "./tools.ts";
import { Workbench } from "../../tools/workbench/workbench.ts";

const EMPTY: Scenario = {
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  title: "Your cluster",
  newestByDefault: true,
};

/** The whole page: a workbench with examples, saved work, and the document's keys, pastes and drops. */
@customElement("sched-playground")
export class Playground extends Workbench {
  readonly session: AutosavedSession;
  @state() private controllers: string[] = [];
  @state() private presenting = false;
  /** The address names the large example, so the work that it will hide is not drawn first. */
  @state() private startsLarge = false;
  /** Draws a notice that stays above the figure. */
  @state() banner: (() => unknown) | undefined;
  @query("sched-example-chooser") private chooser!: ExampleChooser;
  #connection: AbortController | undefined;
  readonly #large = new LargeMode(
    () => this.requestUpdate(),
    () => this.#makeWayForLarge(),
  );

  constructor() {
    const store = new Store(new WorkerTransport(() => startWorker("engine")));
    super(store);
    setUpConsent(store.consent, EXAMPLES);
    const player = new Player(store, () => this.requestUpdate());
    const autosave = new Autosave(store, browserTab(), EXAMPLES, () => this.requestUpdate());
    this.session = {
      store,
      player,
      autosave,
      notify: (messages) => (this.messages = messages),
      openLarge: (packed, signal) => this.#large.openPacked(packed, signal),
    };
    store.simulator.largeViewer = this.#large;
    let { branches } = store.state;
    store.subscribe(() => {
      if (branches.length > 0 && branches !== store.state.branches) this.#large.close();
      ({ branches } = store.state);
    });
  }

  /** Starts the engine, and opens a link, saved work or an example, unless `open` is given. */
  start(open = () => this.session.autosave.start()): void {
    this.attempt(async () => {
      const capabilities = await this.session.store.engine.request("capabilities", {});
      this.controllers = capabilities.controllers;
      this.startsLarge = this.#large.isLinked;
      try {
        await open();
        if (this.#large.isLinked) await this.#large.openExample();
      } finally {
        this.startsLarge = false;
      }
      await this.updateComplete;
      this.yaml.resume();
    });
  }

  get largeRun(): LargeRun | undefined {
    return this.#large.shown?.run;
  }

  async revealPod(key: string): Promise<void> {
    await this.updateComplete;
    await this.renderRoot.querySelector<Stage>("sched-stage")?.revealPod(key);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    document.addEventListener("drop", (event) => this.#onDrop(event), { signal });
    addEventListener("hashchange", () => this.#followLink(), { signal });
    addEventListener("popstate", () => this.#large.isLinked || this.#large.close(), { signal });
    document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#large.close();
  }

  override render() {
    const { viewModel } = this.session.store.state;
    const large = this.#large;
    return html`
      <sched-header
        >${viewModel && (large.shown ? this.#largeControls() : this.#controls())}</sched-header
      >
      <main ?data-behind=${this.session.store.isBehind}>
        ${
          large.shown
            ? this.#largeFigure()
            : viewModel && !this.startsLarge
              ? this.#figure(viewModel)
              : html`<div class="band">
                  <h1 class="muted">
                    ${this.problem ? "The scheduler could not start" : "Starting the scheduler…"}
                  </h1>
                  ${this.notices()}
                </div>`
        }
        <sched-menu></sched-menu>
      </main>
      <sched-example-chooser></sched-example-chooser>
      <sched-form></sched-form>
      <sched-yaml .session=${this.session} .adds=${!large.shown}></sched-yaml>
    `;
  }

  #controls() {
    const { store } = this.session;
    const { undoes, redoes } = store.state;
    return html`<div class="controls">
      <div class="choices">
        <button aria-haspopup="dialog" @click=${this.#openExamples}>Examples</button>
        ${RELEASE_TOOL.render(this.session)}
      </div>
      <div class="buttons">
        ${HEADER_TOOLS.map((tool) => tool.render(this.session))}
        ${iconButton("undo", undoes ? `Undo: ${undoes}` : "Undo", () => this.perform({ type: "undo" }), !undoes)}
        ${iconButton("redo", redoes ? `Redo: ${redoes}` : "Redo", () => this.perform({ type: "redo" }), !redoes)}
        ${iconButton("present", this.presenting ? "Leave presenter mode" : "Presenter mode", () => this.#present(!this.presenting))}
      </div>
    </div>`;
  }

  #largeControls() {
    const leave = () => {
      this.#large.close();
      // A link that was too large would bring the view back at a reload.
      history.replaceState(null, "", location.href.split("#")[0]);
      Object.assign(this, { messages: [], problem: "" });
    };
    return html`<div class="controls">
      <button aria-haspopup="dialog" @click=${this.#openExamples}>Examples</button>
      <button @click=${leave}>Back to the playground</button>
    </div>`;
  }

  #largeFigure() {
    return this.#large.render(html`${this.notices()} ${warningList(this.messages)}`, (parameters) =>
      this.attempt(() => this.#large.openExample(parameters)),
    );
  }

  protected override notices() {
    const { loading } = this.#large;
    return html`${this.banner?.()} ${super.notices()}
    ${
      loading &&
      html`<p class="notice muted">
        Loading a large cluster… <button @click=${() => loading.abort()}>Stop</button>
      </p>`
    }`;
  }

  /** A dialog keeps what was typed in it, and says what became of it. */
  #makeWayForLarge(): void {
    this.session.player.pause();
    Object.assign(this, { messages: [], problem: "" });
    for (const { shadowRoot } of this.renderRoot.children)
      shadowRoot?.querySelector("dialog")?.close();
  }

  #followLink(): void {
    if (this.#large.isLinked) this.attempt(() => this.#large.openExample());
    else void this.session.autosave.followLink();
  }

  #openExamples(): void {
    const { store, player } = this.session;
    player.pause();
    this.attempt(async () => {
      const chosen = await this.chooser.choose(store);
      if (chosen === "largest") await this.#large.openExample();
      else if (chosen) await store.open(chosen === "empty" ? EMPTY : chosen, "Open an example");
    });
  }

  #openControllers({ currentTarget }: Event): void {
    const { store } = this.session;
    const choices = controllerChoices(this.controllers, store.scenario);
    this.attempt(async () => {
      const index = await this.menu.choose("Controllers", choices, currentTarget as Element);
      if (index !== undefined) await store.revise(choices[index].scenario, choices[index].label);
    });
  }

  #openClusterMenu({ currentTarget }: Event): void {
    const button = currentTarget as Element;
    const { store, player } = this.session;
    this.attempt(async () => {
      await player.readyToAct();
      const items = [SIZING_TOOL, ...(await clusterMenu(store))];
      const index = await this.menu.choose("Cluster", items.map(choiceOf), button);
      if (index === undefined) return;
      const item = items[index];
      await ("open" in item ? item.open(this.session, button) : this.carryOut(item));
    });
  }

  #figure(viewModel: ViewModel) {
    const { store, player, autosave } = this.session;
    const controls = html`<button
        class="plain muted"
        aria-haspopup="menu"
        title="Controllers"
        @click=${this.#openControllers}
      >
        ${controllerSummary(this.controllers, viewModel.run.scenario)} ${icon("down")}
      </button>
      ${SUMMARY_TOOL.render(this.session)}
      <button
        aria-haspopup="menu"
        title="Node groups, zones and quotas"
        @click=${this.#openClusterMenu}
      >
        Cluster ${icon("down")}
      </button>`;
    return html`
      <div class="band">
        <sched-prompt
          .viewModel=${viewModel}
          ?brief=${this.presenting}
          .name=${autosave.name}
          .playing=${player.playing}
          .action=${store.state.action}
          >${promptAnswers(viewModel, this.session)}</sched-prompt
        >
        ${this.notices()} ${autosaveNotices(this.session)}
        ${leftOutNotice(store, (yaml) => this.yaml.addText(yaml))}
        ${failedExpectations(viewModel.run.expectations)}
        ${warningList([...this.messages, ...viewModel.run.warnings, ...viewModel.run.figureWarnings])}
      </div>
      ${this.figure(viewModel, { editable: true, tools: PANEL_TOOLS, controls })}
    `;
  }

  #present(presenting: boolean): void {
    this.presenting = presenting;
    this.toggleAttribute("presenting", presenting);
  }

  #onKey(event: KeyboardEvent): void {
    const shortcut = this.session.store.state.viewModel && shortcutFor(event, this.presenting);
    if (!shortcut || (this.#large.shown && shortcut.type !== "leavePresenter")) return;
    event.preventDefault();
    if (shortcut.type === "leavePresenter") this.#present(false);
    else this.perform(shortcut);
  }

  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text");
    if (!text || !this.#takesInput(event)) return;
    event.preventDefault();
    this.yaml.addText(text);
  }

  #onDrop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    if (this.session.store.state.viewModel) void this.yaml.addFiles(files);
  }

  /** Whether a paste was aimed at the page, and not at a field or a dialog. */
  #takesInput(event: Event): boolean {
    const taken = (target: EventTarget) =>
      target instanceof HTMLElement &&
      (target.isContentEditable || target.matches("input:not([type=range]), textarea, dialog"));
    return !!this.session.store.state.viewModel && !event.composedPath().some(taken);
  }

  static override styles = [theme, noticeStyles, bands, layout];
}
