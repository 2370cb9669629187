import { assetUrl, pageUrl } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import { showsQueue } from "../../views/picture/draw.ts";
import "../../views/widgets/code-editor.ts";
import type { CodeEditor } from "../../views/widgets/code-editor.ts";
import { draftNote } from "../../views/widgets/draft-note.ts";
import { drafts } from "../../model/editing/drafts.ts";
import "../embed/index.ts";
import type { SchedScope } from "../embed/index.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { InputError } from "../../input/input-error.ts";
import { isLessonText } from "../../input/lesson-text.ts";
import { EXAMPLE_TEXTS, EXAMPLES } from "../../model/examples/scenarios.ts";
import { releaseOffer } from "../../model/store/release-words.ts";
import { theme } from "../../views/widgets/theme.ts";
import { LAYERS } from "../../engine/scenario.ts";
import { RELEASES } from "../../engine/releases.ts";
import { ADAPTERS } from "./adapters.mjs";
import "./control-maker.ts";
import { checkbox, picker, switcher } from "./inputs.ts";
import { builderStyles, inputStyles } from "./layout.ts";
import { svgOffers } from "./offers.ts";
import { publishable } from "./publishable.ts";
import { snippetFor, TARGETS, type Options, type TargetName } from "./snippets.ts";
import { factsOf, type QueueStory, stillOf, stillOptions } from "./still.ts";
import { LANGUAGES, shippedFor } from "../../model/languages/languages.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const PANELS = { title: "Title", queue: "Whole queue", inspector: "Inspector", kubectl: "kubectl" };
const FLAGS = { editable: "Readers may edit", autoplay: "Play when seen" };
const WIDTHS = { phone: "Phone", column: "Column", wide: "Wide" };
/** Pixels, as in the preview. */
const PHONE = 340;
/** Milliseconds without typing, after which the figure is played again. */
const PAUSE = 700;
const DRAFT = "builder";
const OPTIONS_DRAFT = "builder.options";

/** Makes the markup of a `<sched-scope>`, beside the element itself. */
@customElement("sched-builder")
export class Builder extends LitElement {
  /** The text that the figure has been given. */
  @state() private yaml = drafts.read(DRAFT)?.text ?? EXAMPLE_TEXTS[0];
  /** The editor's, which the figure gets after a pause. */
  @state() private typed = this.yaml;
  @state() private refused = false;
  @state() private steps = 0;
  /** The release that the figure plays on, where its YAML names none. */
  @state() private impliedRelease: string | undefined;
  /** Only those that differ from the element's defaults. */
  @state() private options: Options = drafts.read(OPTIONS_DRAFT) ?? {};
  /** Readers could not reach a playground on the author's own machine. */
  @state() private linked =
    (drafts.read(DRAFT)?.linked ?? `${location.protocol === "https:"}`) === "true";
  @state() private width = "column";
  @state() private target = keptTarget();
  @state() private copied = "";
  /** What decides on the whole queue where `panels` does not. */
  @state() private story: QueueStory = { isAboutQueue: false };
  @query("sched-scope") private scope!: SchedScope;
  @query("sched-code") private editor!: CodeEditor;
  #pause: ReturnType<typeof setTimeout> | undefined;
  /** What the author has typed, so that a look at an example does not lose it. */
  #own = drafts.read(DRAFT)?.own;

  override render() {
    const { step, release, theme, panels, layers, lang } = this.options;
    return html`<main>
      <div class="intro">
        <h1>Put a live scheduler in your own page</h1>
        <p class="muted">
          One script and one tag. It runs in the reader's browser, and calls no other host.
          <a href=${pageUrl("docs/embedding")}>Read the manual</a>
        </p>
      </div>
      <section class="scenario" aria-labelledby="scenario">
        <h2 id="scenario"><span>1</span> Choose or paste a scenario</h2>
        ${this.#examples()}
        <sched-code label="Scenario YAML" @sched-edit=${this.#onEdit}></sched-code>
        ${draftNote(DRAFT)}
      </section>
      <section class="options" aria-labelledby="options" @focusin=${this.#play}>
        <h2 id="options"><span>2</span> Set it up</h2>
        ${this.#options()}
      </section>
      <section class="preview" aria-labelledby="preview">
        <div class="row">
          <h2 id="preview">What readers will see</h2>
          ${switcher("Width", WIDTHS, this.width, (width) => (this.width = width))}
        </div>
        ${keyed(
          "autoplay" in this.options,
          html`<sched-scope
            class=${this.width}
            .source=${this.yaml}
            panels=${panels ?? nothing}
            layers=${layers ?? nothing}
            step=${step ?? nothing}
            release=${release ?? nothing}
            theme=${theme ?? nothing}
            lang=${lang ?? nothing}
            playground=${pageUrl("playground")}
            ?editable=${"editable" in this.options}
            ?autoplay=${"autoplay" in this.options}
            @schedscope-ready=${this.#onReady}
            @schedscope-error=${this.#onError}
          ></sched-scope>`,
        )}
        ${this.#still()}
      </section>
      <section class="snippet" aria-labelledby="snippet">${this.#snippet()}</section>
    </main>`;
  }

  override firstUpdated(): void {
    this.editor.value = this.yaml;
    this.editor.goToStart();
  }

  #examples() {
    const choose = (index: string) => {
      this.editor.value = EXAMPLE_TEXTS[Number(index)] ?? this.#own ?? "";
      this.#keep({ typed: this.editor.value });
      this.#play();
    };
    const titles = EXAMPLES.map(({ title = "" }, index) => [`${index}`, title] as const);
    const all = this.#own === undefined ? titles : [["-1", "Your own"] as const, ...titles];
    return picker("Example", all, `${EXAMPLE_TEXTS.indexOf(this.typed)}`, choose);
  }

  #options() {
    const { options } = this;
    const layers = options.layers?.split(" ") ?? [];
    const pinned = layers.length > 0 ? layers : this.story.layers;
    const isFixed = (name: string) => name === "queue" && !!pinned?.includes("queue");
    // Without the attribute, the story decides whether the whole queue is drawn.
    const isForStory = !isFixed("queue") && showsQueue({ story: this.story }, { layers: pinned });
    const usual = isForStory ? "title queue" : "title";
    const panels = (options.panels ?? usual).split(" ");
    const showPanel = (name: string, shown: boolean) => {
      const chosen = Object.keys(PANELS).filter((one) =>
        one === name ? shown : panels.includes(one),
      );
      const value = chosen.join(" ") || "none";
      this.#set("panels", value === usual ? undefined : value);
    };
    const pin = (name: string, isOn: boolean) => {
      const chosen = LAYERS.filter((one) => (one === name ? isOn : layers.includes(one)));
      this.#set("layers", chosen.join(" ") || undefined);
    };
    const choice = (label: string, name: string, choices: (readonly [string, string])[]) =>
      picker(label, choices, options[name] ?? "", (value) => this.#set(name, value || undefined));
    const steps = Array.from({ length: this.steps }, (_, index) => `${index + 1}`);
    return html`<fieldset>
        <legend>Controls for the reader</legend>
        <sched-control-maker
          .yaml=${this.yaml}
          .release=${options.release ?? this.impliedRelease}
          @sched-rewrite=${this.#onRewrite}
        ></sched-control-maker>
      </fieldset>
      <details>
        <summary>Layers: ${layers.join(", ") || "as the scenario needs"}</summary>
        <fieldset aria-label="Layers to pin">
          ${LAYERS.map((name) => checkbox(name, layers.includes(name), (on) => pin(name, on)))}
        </fieldset>
      </details>
      <fieldset>
        <legend>Panels</legend>
        ${Object.entries(PANELS).map(([name, label]) =>
          isFixed(name)
            ? checkbox(`${label} (a pinned layer)`, true)
            : checkbox(label, panels.includes(name), (shown) => showPanel(name, shown)),
        )}
      </fieldset>
      <fieldset>
        <legend>Behaviour</legend>
        ${Object.entries(FLAGS).map(([name, label]) =>
          checkbox(label, name in options, (on) => this.#set(name, on ? "" : undefined)),
        )}
        ${checkbox("Link to this site's playground", this.linked, (on) => this.#keep({ linked: on }))}
      </fieldset>
      <div class="pickers">
        ${choice("Starts", "step", [
          ["start", "At the first move"],
          ["", "Before step 1"],
          ...steps.map((step) => [step, `After step ${step}`] as const),
          ["end", "At the end"],
        ])}
        ${choice("Release", "release", [
          ["", "As written"],
          ...RELEASES.map((release) => [release.name, releaseOffer(release)] as const),
        ])}
        ${choice("Theme", "theme", [
          ["", "As the page"],
          ["light", "Light"],
          ["dark", "Dark"],
        ])}
        ${choice("Language", "lang", [
          ["", "As the page"],
          ["en", "English"],
          ...Object.entries(LANGUAGES).map(([lang, { name }]) => [lang, name] as const),
        ])}
      </div>`;
  }

  #still() {
    const svg = async () => {
      const { scenario } = this.scope;
      if (!scenario) throw new Error("the figure has not started");
      const width = this.width === "phone" ? PHONE : undefined;
      const translation = await shippedFor(this.options.lang ?? "en");
      return stillOf(scenario, { ...stillOptions(scenario, this.options), width, translation });
    };
    return html`<sched-offers
      class="small"
      ?unavailable=${this.refused}
      .offers=${svgOffers("figure", svg)}
    >
      <span class="muted">As a picture that needs no script:</span>
    </sched-offers>`;
  }

  #snippet() {
    const labels = Object.fromEntries(
      Object.entries(TARGETS).map(([name, { label }]) => [name, label]),
    );
    const options = {
      ...(this.impliedRelease && { release: this.impliedRelease }),
      ...this.options,
      ...(this.linked && { playground: pageUrl("playground") }),
    };
    const { text = "", removed = [] } = this.#written(options) ?? {};
    const adapter = ADAPTERS[this.target];
    const copy = () =>
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => (this.copied = text),
          () => this.renderRoot.querySelector<HTMLTextAreaElement>(".snippet textarea")?.select(),
        );
    return html`<h2 id="snippet"><span>3</span> Copy the snippet</h2>
      <div class="row">
        ${switcher("Generator", labels, this.target, (name) => this.#keep({ target: name as TargetName }))}
        <button class="primary" aria-disabled=${!text} @click=${text ? copy : undefined}>
          <span aria-live="polite">${text && this.copied === text ? "Copied" : "Copy"}</span>
        </button>
      </div>
      <textarea
        readonly
        aria-label="Snippet"
        wrap="off"
        placeholder="Fix the scenario, and its snippet appears here."
        .value=${text}
      ></textarea>
      <p class="muted" role="status" ?hidden=${removed.length === 0}>
        ${sentence(reason("Builder.Removed", { fields: firstFew(removed, 6) }))}
      </p>
      <p class="muted">
        Once for your site:
        <a href=${assetUrl("schedscope-embed.zip")} download>download the embed folder</a>.
        ${TARGETS[this.target].setUp}
        ${
          adapter
            ? html`<a href=${assetUrl(`adapters/${this.target}/${adapter}`)} download
                  >Download the adapter</a
                >.`
            : html`Or use
                <a href=${assetUrl("embed/schedscope.single.js")} download>the single file</a> as
                the script.`
        }
      </p>`;
  }

  #written(options: Options): { text: string; removed: string[] } | undefined {
    if (this.refused && this.typed === this.yaml) return undefined;
    try {
      const { yaml, removed } = publishable(this.typed, options.release);
      return { text: snippetFor(this.target, yaml, options), removed };
    } catch (error) {
      if (error instanceof InputError) return undefined; // The figure says why.
      throw error;
    }
  }

  #set(name: string, value: string | undefined): void {
    const { [name]: replaced, ...others } = this.options;
    this.options = value === undefined ? others : { ...others, [name]: value };
    drafts.write(OPTIONS_DRAFT, this.options);
  }

  #keep(change: { typed?: string; linked?: boolean; target?: TargetName }): void {
    Object.assign(this, change);
    const { typed: text, linked, target } = this;
    const own = this.#own !== undefined && { own: this.#own };
    drafts.write(DRAFT, { text, linked: `${linked}`, target, ...own });
  }

  #play(): void {
    clearTimeout(this.#pause);
    if (this.typed !== this.yaml)
      Object.assign(this, { yaml: this.typed, refused: false, impliedRelease: undefined });
  }

  #onEdit(): void {
    const text = this.editor.value;
    if (!EXAMPLE_TEXTS.includes(text)) this.#own = text;
    this.#keep({ typed: text });
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#play(), PAUSE);
  }

  #onRewrite({ detail: text }: CustomEvent<string>): void {
    this.editor.value = text;
    this.#onEdit();
    this.#play();
  }

  #onReady({ target }: Event): void {
    this.refused = false;
    const { scenario } = target as SchedScope;
    this.steps = scenario?.steps?.length ?? 0;
    if (scenario) void this.#learnFrom(scenario);
    if (Number(this.options.step) > this.steps) this.#set("step", "end");
  }

  async #learnFrom(shown: Scenario): Promise<void> {
    const { yaml } = this;
    // The figure itself tells of a run that fails.
    const facts = await factsOf(shown).catch(() => undefined);
    if (!facts || yaml !== this.yaml) return;
    this.story = facts.story;
    // A lesson's parts may differ in their releases.
    if (!isLessonText(yaml)) this.impliedRelease = facts.impliedRelease;
  }

  #onError({ detail: error }: CustomEvent<Error>): void {
    // One that waits for the reader's consent is sound.
    this.refused = error.name !== "NotAllowedError";
    if (this.editor.value === this.yaml) this.editor.markError(error);
  }

  static override styles = [theme, inputStyles, builderStyles];
}

function keptTarget(): TargetName {
  const { target = "" } = drafts.read(DRAFT) ?? {};
  return Object.hasOwn(TARGETS, target) ? (target as TargetName) : "plain";
}
