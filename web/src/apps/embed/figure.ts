import { css, html, type LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { ENGLISH, sentencesIn, type Translation } from "../../base/reason.ts";
import type { Report } from "../../engine/report.ts";
import { LAYERS, type Scenario } from "../../engine/scenario.ts";
import { shortcutFor } from "../../tools/workbench/keys.ts";
import { linkTo } from "../../model/sharing/link-to.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { caption } from "../../model/narration/caption.ts";
import { FocusKeeper } from "../../views/widgets/focus-keeper.ts";
import { icon } from "../../views/widgets/icons.ts";
import type { Intent } from "../../views/widgets/intent.ts";
import { storeProblems } from "../../views/widgets/problem.ts";
import { prefersStillness, theme } from "../../views/widgets/theme.ts";
import "../../views/stage/stage.ts";
import { pageAddress } from "./address.ts";
import { leaveOutline } from "./compact-views.ts";
import { fire } from "./events.ts";
import type { Live, Settings, Start } from "./live.ts";
import { queueFor, wordsIn } from "./panels.ts";
import { goToStep, Story } from "./story.ts";
import { Translated } from "../../views/widgets/translated.ts";
import { isEnglish } from "./page-language.ts";
import { SITE_CATALOGUES } from "./catalogue-tags.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const PANELS = ["title", "queue", "inspector", "kubectl"];

/** Each is fetched when it is first shown. */
const PARTS = {
  "sched-inspector": () => import("../../views/inspector/inspector.ts"),
  "sched-kubectl": () => import("../../tools/terminal/terminal.ts"),
  "sched-edits": () => import("./edits.ts"),
  "sched-crash": () => import("../../views/widgets/crash-notice.ts"),
};

/** The stage, its caption and controls, and the panels that the page has asked for. */
@customElement("sched-figure")
export class Figure extends Translated implements Live {
  readonly element = this;
  @state() private settings: Settings;
  @state() private problem = "";
  @state() private fragment = "";
  /** Why a catalogue is not used. */
  @state() private untranslated: string[] = [];
  readonly #start: Start;
  readonly #story: Story;
  readonly #fetched = new Map<string, Promise<unknown>>();
  #announced: ViewModel | undefined;
  #linked: ViewModel | undefined;
  /** A scenario without steps is a still picture, until the reader plays it. */
  #hasTimeline = false;
  #tallest = { width: 0, height: 0 };

  constructor(start: Start) {
    super();
    new FocusKeeper(this);
    this.#start = start;
    this.settings = start.settings;
    this.#story = new Story(start, () => this.requestUpdate());
    this.addEventListener("sched-intent", (event) => {
      event.stopPropagation();
      this.#perform((event as CustomEvent<Intent>).detail);
    });
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get scenario(): Scenario {
    return this.#story.store.scenario;
  }

  get translation(): Translation {
    return this.#story.translation;
  }

  async open(): Promise<void> {
    const { sources, mayAsk, settings } = this.#start;
    await this.#translate(settings.lang);
    await this.#story.open(sources.main, mayAsk);
    await goToStep(this.#story, settings.step);
  }

  configure(settings: Settings): void {
    if (settings.step !== this.settings.step) this.#attempt(() => this.goTo(settings.step));
    if (settings.lang !== this.settings.lang) this.#attempt(() => this.#translate(settings.lang));
    this.settings = settings;
  }

  /** An English page fetches nothing for this, unless it has a catalogue of its own. */
  async #translate(lang: string): Promise<void> {
    const isPlain = isEnglish(lang) && !document.querySelector(SITE_CATALOGUES);
    const { translation, faults } = await (isPlain
      ? { translation: ENGLISH, faults: [] }
      : import("./translation.ts").then(
          ({ translationFor }) => translationFor(lang),
          ({ message }: Error) => ({ translation: ENGLISH, faults: [message] }),
        ));
    if (lang !== this.settings.lang) return;
    this.untranslated = faults;
    await this.#story.translate(translation);
  }

  async drawn(): Promise<void> {
    if (!this.isConnected) return;
    await this.updateComplete;
    await Promise.all(this.#fetched.values());
    const views = [...this.renderRoot.querySelectorAll("*")];
    await Promise.all(views.flatMap((view) => (view as Partial<LitElement>).updateComplete ?? []));
  }

  async runToEnd(): Promise<Report> {
    await this.goTo("end");
    return this.#story.report();
  }

  async goTo(step: string): Promise<void> {
    await goToStep(this.#story, step);
    await this.drawn();
  }

  play(): void {
    this.#story.player.play();
  }

  pause(): void {
    this.#story.player.pause();
  }

  override render() {
    const { store, player } = this.#story;
    const { viewModel, position, clock } = store.state;
    const { editable, panels, layers, lit, lang } = this.settings;
    const chosen = wordsIn(panels ?? "title");
    const pinned = wordsIn(layers);
    const problems = storeProblems(store.state, this.problem);
    const { title, figure } = this.scenario;
    if (!viewModel) return problems;
    return html`<div
      class="figure"
      role="figure"
      aria-label=${title ?? say("Figure.Untitled")}
      lang=${this.translation.lang}
      tabindex="-1"
    >
      ${title && chosen.includes("title") ? html`<p class="title" lang=${lang}>${title}</p>` : nothing}
      <div class="room">
        <sched-stage
          compact
          .queue=${queueFor(panels, pinned.length > 0 ? pinned : figure?.layers)}
          .layers=${guard([layers], () => (pinned.length > 0 ? pinned : undefined))}
          .lit=${lit}
          .editable=${editable}
          .viewModel=${viewModel}
          .clock=${clock}
        >
          ${this.#playgroundLink()}
        </sched-stage>
      </div>
      <div class="below">
        <sched-compact-timeline
          ?still=${!this.#hasTimeline}
          .viewModel=${viewModel}
          .beat=${position.beat}
          .clock=${clock}
          .playing=${player.playing}
        >
          <sched-controls slot="controls" lang=${lang} .store=${store}></sched-controls>
        </sched-compact-timeline>
        ${problems}
        ${warnings([
          ...unknown(chosen, [...PANELS, "none"], "Figure.UnknownPanel"),
          ...unknown(pinned, LAYERS, "Figure.UnknownPinnedLayer"),
          ...this.untranslated,
          ...this.#story.warnings,
        ])}
        ${
          editable
            ? html`<sched-edits
                .story=${this.#story}
                .state=${store.state}
                .source=${this.#start.sources.main}
              ></sched-edits>`
            : nothing
        }
        ${
          chosen.includes("inspector") || viewModel.inspected?.pinned
            ? html`<sched-inspector
                .viewModel=${viewModel}
                .editable=${editable}
              ></sched-inspector>`
            : nothing
        }
        ${
          chosen.includes("kubectl")
            ? html`<sched-kubectl
                lang="en"
                .session=${editable ? this.#story : this.#story.readOnly}
              ></sched-kubectl>`
            : nothing
        }
      </div>
    </div>`;
  }

  override firstUpdated(): void {
    if (this.settings.autoplay && !prefersStillness()) this.play();
  }

  override willUpdate(): void {
    const { run, state } = this.#story.store;
    this.#hasTimeline ||= !!run.scenario.steps?.length || state.position.beat < run.lastBeat;
    this.#holdHeight();
  }

  override updated(): void {
    this.#fetchParts();
    const { viewModel } = this.#story.store.state;
    if (!viewModel) return;
    const before = this.#announced;
    this.#announced = viewModel;
    if (before && before.run.scenario !== viewModel.run.scenario) {
      this.problem = "";
      fire(this, "schedscope-change", null);
    }
    if (before && before.now !== viewModel.now) {
      const { step, time } = viewModel.now;
      const last = viewModel.beat === viewModel.run.lastBeat;
      fire(this, "schedscope-move", { step, time, text: caption(viewModel), last });
    }
    if (this.#playground && this.#linked !== viewModel) void this.#link((this.#linked = viewModel));
  }

  get #playground(): string | undefined {
    return pageAddress(this.settings.playground)?.href.split("#")[0];
  }

  #playgroundLink() {
    if (!this.#playground || !this.fragment) return nothing;
    return html`<a slot="tools" href=${this.#playground + this.fragment} target="_blank">
      <span class="long">${say("Figure.OpenInPlayground")}</span>
      <span class="short">${say("Figure.Playground")}</span>${icon("arrow")}
    </a>`;
  }

  async #link(viewModel: ViewModel): Promise<void> {
    // A scenario that is too large for a link has none.
    const fragment = await linkTo(this.#story.store).catch(() => "");
    if (this.#linked === viewModel) this.fragment = fragment;
  }

  /** The stage never shrinks as it plays, so that the controls stay under the reader's pointer. */
  #holdHeight(): void {
    const room = this.renderRoot.querySelector<HTMLElement>(".room");
    if (!room) return;
    const { offsetWidth: width, offsetHeight } = room.firstElementChild as HTMLElement;
    const held = width === this.#tallest.width ? this.#tallest.height : 0;
    this.#tallest = { width, height: Math.max(held, offsetHeight) };
    room.style.minHeight = `${this.#tallest.height}px`;
  }

  #fetchParts(): void {
    for (const [tag, fetchPart] of Object.entries(PARTS)) {
      const part = this.renderRoot.querySelector<LitElement>(tag);
      if (!part) continue;
      const fetched = this.#fetched.get(tag) ?? fetchPart().catch(this.#report);
      this.#fetched.set(tag, fetched);
      void fetched
        .then(() => part.updateComplete)
        .then(() => part.shadowRoot && leaveOutline(part.shadowRoot));
    }
  }

  #perform(intent: Intent): void {
    const { store, player } = this.#story;
    switch (intent.type) {
      case "select":
        return void store.select(intent.subject);
      case "menu":
        return this.#attempt(async () => {
          await this.#fetched.get("sched-edits");
          await this.renderRoot.querySelector("sched-edits")?.openMenu(intent);
        });
      case "undo":
        return this.#attempt(() => store.undo());
      case "redo":
        return this.#attempt(() => store.redo());
      case "skipToTimer":
      case "playThrough":
      case "branch":
        return; // The compact timeline has none of these.
      default:
        return player.control(intent);
    }
  }

  #onKey(event: KeyboardEvent): void {
    const shortcut = shortcutFor(event);
    if (!shortcut) return;
    event.preventDefault();
    this.#perform(shortcut);
  }

  #attempt(work: () => Promise<unknown>): void {
    work().catch(this.#report);
  }

  readonly #report = ({ name, message }: Error) => {
    if (name !== "AbortError") this.problem = message;
  };

  static override styles = [
    theme,
    css`
      :host,
      .figure {
        border-radius: inherit;
      }
      .figure {
        display: flex;
        flex-direction: column;
        height: 100%;
        outline: 0;
      }
      .title {
        padding: 0.75em calc(1em / 1.1) 0;
        font-size: 1.1em;
        font-weight: 600;
        overflow-wrap: anywhere;
      }
      a {
        display: flex;
        align-items: center;
        gap: 0.3em;
        min-height: 24px;
        text-decoration: none;
        white-space: nowrap;
      }
      /* On a phone, the shorter name keeps the row of links in one line. */
      @container (width < 27em) {
        .long {
          display: none;
        }
      }
      @container (width >= 27em) {
        .short {
          display: none;
        }
      }
      a:hover {
        text-decoration: underline;
      }
      a .icon {
        rotate: -45deg;
      }
      .room {
        flex: 1 0 auto;
        margin: 0.6em 1em 0.15em;
        isolation: isolate;
      }
      .below {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.5em;
        padding: 0.55em 1em;
        border-top: 1px solid var(--rule);
        border-radius: inherit;
        border-start-start-radius: 0;
        border-start-end-radius: 0;
        background: var(--paper);
      }
      details {
        padding: 0.2em 0.7em;
        border-left: 3px solid var(--warn);
        background: var(--warn-wash);
        overflow-wrap: anywhere;
      }
      summary,
      details li {
        padding-block: 0.3em;
      }
      summary {
        cursor: pointer;
      }
      @media print {
        a,
        sched-edits,
        sched-kubectl {
          display: none;
        }
      }
    `,
  ];
}

function unknown(names: string[], known: readonly string[], code: string): string[] {
  return names.filter((name) => !known.includes(name)).map((name) => say(code, { name, known }));
}

function warnings(all: string[]) {
  if (all.length === 0) return nothing;
  return html`<details class="small" ?open=${all.length <= 2}>
    <summary>${say("Figure.Warnings", { count: all.length })}</summary>
    <ul>
      ${all.map((warning) => html`<li>${warning}</li>`)}
    </ul>
  </details>`;
}
