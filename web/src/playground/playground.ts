import { startWorker } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { Form } from "../actions/form.ts";
import { menuFor } from "../actions/menus.ts";
import { newNodeForm } from "../actions/node-forms.ts";
import { newPodForm, newWorkloadForm } from "../actions/pod-forms.ts";
import { setUpConsent } from "../editing/set-up-consent.ts";
import type { View } from "../engine/protocol.ts";
import type { Scenario } from "../engine/scenario.ts";
import { WorkerTransport } from "../engine/transport.ts";
import { podName } from "../narration/phrases.ts";
import { browserTab } from "../sharing/browser-tab.ts";
import { Keeper } from "../sharing/keeper.ts";
import "../site/header.ts";
import type { Moment, Subject } from "../store/moment.ts";
import { Player } from "../store/player.ts";
import { Store } from "../store/store.ts";
import "../views/form-dialog.ts";
import type { FormDialog } from "../views/form-dialog.ts";
import { icon, iconButton } from "../views/icons.ts";
import "../views/inspector/inspector.ts";
import type { Intent } from "../views/intent.ts";
import "../views/menu.ts";
import type { Menu } from "../views/menu.ts";
import "../views/prompt.ts";
import "../views/stage/stage.ts";
import { prefersStillness, theme } from "../views/theme.ts";
import "../views/timeline.ts";
import { controllerChoices, controllerSummary } from "./controllers.ts";
import { EXAMPLES } from "./examples.ts";
import { shortcutFor, type Shortcut } from "./keys.ts";
import { inLane, laneOf, lanesOf, type Lane } from "./lanes.ts";
import { layout } from "./layout.ts";
import { failedExpectations, keepingNotices, noticeStyles, warningList } from "./notices.ts";
import type { Session } from "./session.ts";
import { HEADER_TOOLS, PANEL_TOOLS } from "./tools.ts";
import "./yaml-dialog.ts";
import type { YamlDialog } from "./yaml-dialog.ts";

const EMPTY: Scenario = { apiVersion: "schedscope/v1", kind: "Scenario", title: "Your cluster" };

/** The whole page. It lays out the views, and turns their intents into calls on the session. */
@customElement("sched-playground")
export class Playground extends LitElement {
  readonly session: Session;
  @state() private lanes: Lane[] = [];
  @state() private controllers: string[] = [];
  @state() private problem = "";
  @state() private messages: string[] = [];
  @state() private presenting = false;
  @query("sched-menu") private menu!: Menu;
  @query("sched-form") private form!: FormDialog;
  @query("sched-yaml") private yaml!: YamlDialog;
  #connection: AbortController | undefined;

  constructor() {
    super();
    const store = new Store(new WorkerTransport(() => startWorker("engine")));
    setUpConsent(store.consent, EXAMPLES);
    const player = new Player(store, () => this.requestUpdate());
    const keeper = new Keeper(store, browserTab(), EXAMPLES, () => this.requestUpdate());
    this.session = { store, player, keeper, notify: (messages) => (this.messages = messages) };
    let shown: Scenario | undefined;
    store.subscribe(() => {
      const { branches, branch } = store.state;
      if (shown !== branches[branch]?.scenario) Object.assign(this, { messages: [], problem: "" });
      shown = branches[branch]?.scenario;
      this.requestUpdate();
    });
    this.addEventListener("sched-intent", (event) =>
      this.#perform((event as CustomEvent<Intent>).detail),
    );
  }

  /** Starts the engine, and opens a link, saved work or an example, unless `open` is given. */
  start(open = () => this.session.keeper.start()): void {
    this.#attempt(async () => {
      const capabilities = await this.session.store.engine.request("capabilities", {});
      this.lanes = lanesOf(capabilities);
      this.controllers = capabilities.controllers;
      await open();
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    document.addEventListener("drop", (event) => this.#onDrop(event), { signal });
    addEventListener("hashchange", () => void this.session.keeper.followLink(), { signal });
    document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.session.player.pause();
  }

  override render() {
    const { moment } = this.session.store.state;
    return html`
      <sched-header>${moment && this.#controls(moment)}</sched-header>
      <main ?data-behind=${this.session.store.isBehind}>
        ${
          moment
            ? this.#figure(moment)
            : html`<div class="band">
                <h1 class="muted">
                  ${this.problem ? "The scheduler could not start" : "Starting the scheduler…"}
                </h1>
                ${this.#notices()}
              </div>`
        }
        <sched-menu></sched-menu>
      </main>
      <sched-form></sched-form>
      <sched-yaml .session=${this.session}></sched-yaml>
    `;
  }

  #controls(moment: Moment) {
    const { store } = this.session;
    const { undoes, redoes } = store.state;
    const lane = laneOf(this.lanes, moment.run.scenario);
    const pickLane = ({ target }: Event) => {
      const picked = this.lanes[(target as HTMLSelectElement).selectedIndex];
      this.#attempt(() => store.revise(inLane(store.scenario, picked), "Change the release"));
    };
    return html`<div class="controls">
      <div class="choices">
        <button aria-haspopup="menu" @click=${this.#openExamples}>Examples ${icon("down")}</button>
        <select aria-label="Release" @change=${pickLane}>
          ${this.lanes.map((one) => html`<option .selected=${live(one === lane)}>${one.label}</option>`)}
        </select>
      </div>
      <div class="buttons">
        ${HEADER_TOOLS.map((tool) => tool.render(this.session))}
        ${iconButton("undo", undoes ? `Undo: ${undoes}` : "Undo", () => this.#perform({ type: "undo" }), !undoes)}
        ${iconButton("redo", redoes ? `Redo: ${redoes}` : "Redo", () => this.#perform({ type: "redo" }), !redoes)}
        ${iconButton("present", this.presenting ? "Leave presenter mode" : "Presenter mode", () => this.#present(!this.presenting))}
      </div>
    </div>`;
  }

  #figure(moment: Moment) {
    const { store, player } = this.session;
    const { position, clock, branches, branch, action } = store.state;
    const create = (label: string, form: (view: View) => Form) =>
      html`<button
        aria-label="Add a ${label.toLowerCase()}"
        @click=${() => this.#openForm(form(moment.view))}
      >
        ${icon("plus")} ${label}
      </button>`;
    const tools = PANEL_TOOLS.map((tool) => ({ ...tool, render: () => tool.render(this.session) }));
    return html`
      <div class="band">
        <sched-prompt .moment=${moment} .playing=${player.playing} .action=${action}></sched-prompt>
        ${this.#notices()} ${keepingNotices(this.session)}
        ${failedExpectations(moment.run.expectations)}
        ${warningList([...this.messages, ...moment.run.warnings])}
      </div>
      <div class="band figure">
        <sched-stage editable .moment=${moment} .clock=${clock} .speed=${player.speed}>
          <div slot="tools" class="create small">
            <button
              class="plain muted"
              aria-haspopup="menu"
              title="Controllers"
              @click=${this.#openControllers}
            >
              ${controllerSummary(this.controllers, moment.run.scenario)} ${icon("down")}
            </button>
            ${create("Node", newNodeForm)} ${create("Pod", newPodForm)}
            ${create("Workload", newWorkloadForm)}
            <button @click=${() => this.yaml.open()}>YAML</button>
          </div>
        </sched-stage>
      </div>
      <div class="band panel">
        <sched-inspector editable .moment=${moment} .tools=${tools}></sched-inspector>
      </div>
      <div class="band transport">
        <sched-timeline
          .moment=${moment}
          .beat=${position.beat}
          .clock=${clock}
          .playing=${player.playing}
          .speed=${player.speed}
          .stride=${player.stride}
          .branches=${branches.map(({ name }) => name)}
          .branch=${branch}
        ></sched-timeline>
      </div>
    `;
  }

  #notices() {
    const { store } = this.session;
    const { progress, stalled, failure } = store.state;
    const problem = this.problem || failure;
    return html`${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
    ${
      stalled || (progress ?? 0) > 1000
        ? html`<p class="notice muted">
            ${stalled ? "Running a plugin's code, which may be in an endless loop…" : `Scheduling… ${progress?.toLocaleString("en")} moves so far.`}
            <button @click=${() => store.cancel()}>Stop</button>
          </p>`
        : nothing
    }`;
  }

  #perform(intent: Shortcut): void {
    const { store, player } = this.session;
    switch (intent.type) {
      case "select":
        return void store
          .select(intent.subject)
          .then(() => intent.subject && this.#revealInspector());
      case "menu":
        return this.#attempt(() => this.#openMenu(intent.subject, intent.anchor));
      case "seek":
        return player.seek(intent.beat);
      case "step":
        return player.step(intent.direction);
      case "play":
      case "pause":
        return player[intent.type]();
      case "toggle":
        return player.playing ? player.pause() : player.play();
      case "playThrough":
        this.#revealStage();
        return player.playThrough(intent.step);
      case "skipToTimer":
        return this.#attempt(() => player.skipToTimer());
      case "configure":
        return player.configure(intent);
      case "branch":
        return this.#attempt(() => store.switchBranch(intent.branch));
      case "undo":
      case "redo":
        return this.#attempt(() => store[intent.type as "undo" | "redo"]());
      case "leavePresenter":
        return this.#present(false);
    }
  }

  async #openMenu(subject: Subject, anchor: Element): Promise<void> {
    const { store, player } = this.session;
    player.pause();
    const items = await menuFor(store, subject);
    if (items.length === 0) return;
    const choices = items.map((item) => ({
      label: item.label,
      command: "action" in item ? item.action.command : undefined,
    }));
    const index = await this.menu.choose(`Actions for ${podName(subject.key)}`, choices, anchor);
    if (index === undefined) return;
    const item = items[index];
    if ("form" in item) this.#openForm(item.form);
    else await player.act(item.action);
  }

  #openExamples({ currentTarget }: Event): void {
    const choices = [...EXAMPLES.map(({ title = "" }) => title), "An empty cluster"];
    this.#attempt(async () => {
      const items = choices.map((label) => ({ label }));
      const index = await this.menu.choose("Examples", items, currentTarget as Element);
      if (index === undefined) return;
      await this.session.store.open(EXAMPLES[index] ?? EMPTY, "Open an example");
    });
  }

  #openControllers({ currentTarget }: Event): void {
    const { store } = this.session;
    const choices = controllerChoices(this.controllers, store.scenario);
    this.#attempt(async () => {
      const index = await this.menu.choose("Controllers", choices, currentTarget as Element);
      if (index !== undefined) await store.revise(choices[index].scenario, choices[index].label);
    });
  }

  #openForm(form: Form): void {
    const { player } = this.session;
    player.pause();
    void this.form.open(form, (action) => player.act(action));
  }

  /** On a phone the prompt fills the screen, and the step would play out of sight. */
  #revealStage(): void {
    const stage = this.renderRoot.querySelector("sched-stage");
    if (!stage || stage.getBoundingClientRect().top < 0.4 * innerHeight) return;
    stage.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
  }

  /** Below a tall cluster, the answer to a click would be out of sight. */
  #revealInspector(): void {
    const inspector = this.renderRoot.querySelector("sched-inspector");
    const top = inspector?.getBoundingClientRect().top ?? 0;
    if (top < 0.75 * innerHeight) return;
    scrollBy({ top: top - 0.5 * innerHeight, behavior: prefersStillness() ? "instant" : "smooth" });
  }

  #present(presenting: boolean): void {
    this.presenting = presenting;
    this.toggleAttribute("presenting", presenting);
  }

  #attempt(work: () => Promise<void>): void {
    work().catch((error: Error) => {
      if (error.name !== "AbortError") this.problem = error.message;
      this.requestUpdate(); // A picker goes back to what is still true.
      void this.updateComplete.then(() =>
        this.renderRoot.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" }),
      );
    });
  }

  #onKey(event: KeyboardEvent): void {
    const shortcut = this.session.store.state.moment && shortcutFor(event, this.presenting);
    if (!shortcut) return;
    event.preventDefault();
    this.#perform(shortcut);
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
    if (this.session.store.state.moment) void this.yaml.addFiles(files);
  }

  /** Whether a paste was aimed at the page, and not at a field or a dialog. */
  #takesInput(event: Event): boolean {
    const taken = (target: EventTarget) =>
      target instanceof HTMLElement &&
      (target.isContentEditable || target.matches("input:not([type=range]), textarea, dialog"));
    return !!this.session.store.state.moment && !event.composedPath().some(taken);
  }

  static override styles = [theme, noticeStyles, layout];
}
