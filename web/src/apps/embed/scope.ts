import type { Report } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { fire, type SchedScopeEventMap } from "./events.ts";
import { Frame } from "./frame.ts";
import { isDarkAround, watchTheme } from "./page-theme.ts";
import { watchWords } from "./page-words.ts";
import type { Live, NeedsConsent, Runtime, Settings } from "./live.ts";
import { sourcesOf } from "./sources.ts";
import { isEnglish, languageAround, watchLanguage } from "./page-language.ts";

export type { Runtime };

/** What differs between the builds. */
interface Build {
  load: () => Promise<Runtime>;
  playground?: string;
}

const TEXTS = [
  "src",
  "setup",
  "release",
  "step",
  "panels",
  "layers",
  "lit",
  "theme",
  "playground",
] as const;
const FLAGS = ["editable", "autoplay"] as const;
/** A change to one of these starts the figure again. */
const INPUTS = ["src", "setup", "for", "release"];

let build: Build;

/** There is no `HTMLElement` while a server renders a page. */
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as never);

/** A live scheduler in a page. See docs/embedding.md. */
export class SchedScope extends Base {
  static readonly observedAttributes: readonly string[] = [...TEXTS, ...FLAGS, "for"];

  /** The address of a scenario, a lesson or plain manifests. */
  declare src: string;
  /** Addresses, separated by spaces, of files that are read with the scenario but not shown. */
  declare setup: string;
  /** A Kubernetes release, in place of the scenario's own. */
  declare release: string;
  /** Where the figure starts: after the step with this number (default 0), `start` or `end`. */
  declare step: string;
  /** Any of `title`, `queue`, `inspector` and `kubectl`. By default the title, and the queue if the story is about it. */
  declare panels: string;
  /** The ideas to draw, such as `taints volumes`, in place of the scenario's or of those that decided. */
  declare layers: string;
  /** A name. All in the figure that has it lights up. */
  declare lit: string;
  /** `light` or `dark`. Default: as the page is. */
  declare theme: string;
  /** The address of the playground that the figure links to, or `none`. */
  declare playground: string;
  /** Whether the reader may change the cluster and the YAML. */
  declare editable: boolean;
  /** Whether it plays once when it is first drawn, unless the reader prefers reduced motion. */
  declare autoplay: boolean;

  readonly #frame = new Frame(this);
  #source: string | object | undefined;
  #connection: AbortController | undefined;
  #attempt: { live: Promise<Live>; stop: AbortController } | undefined;
  #live: Live | undefined;
  /** The name in the word of the page that the reader points at. */
  #word = "";

  /** YAML or JSON text, or objects. It takes the place of `src` and of the page's YAML. */
  get source(): string | object | undefined {
    return this.#source;
  }

  set source(source: string | object | undefined) {
    if (source === this.#source) return;
    this.#source = source;
    this.#restart();
  }

  /** A copy of the scenario that is shown, with the reader's changes. Absent until it is ready. */
  get scenario(): Scenario | undefined {
    return structuredClone(this.#live?.scenario);
  }

  /** Goes to the end of the last step, and resolves to the report that `runScenario` gives. */
  async runToEnd(): Promise<Report> {
    return (await this.#started()).runToEnd();
  }

  /** Goes to the end of the step with this number, or to the `start` or the `end` of the run. */
  async goTo(step: number | "start" | "end"): Promise<void> {
    await (await this.#started()).goTo(String(step));
  }

  /** Resolves when playing has begun. From the end, it starts again. */
  async play(): Promise<void> {
    (await this.#started()).play();
  }

  pause(): void {
    this.#live?.pause();
  }

  protected connectedCallback(): void {
    this.#adoptEarlyProperties();
    this.#followTheme();
    this.#configure();
    if (this.#connection) return;
    const { signal } = (this.#connection = new AbortController());
    watchTheme(this.#frame.probe, () => this.#followTheme(), signal);
    watchLanguage(this, () => this.#configure(), signal);
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      if (!this.#attempt) this.#start();
    });
    sight.observe(this);
    signal.addEventListener("abort", () => sight.disconnect());
    if (!this.#attempt) this.#say("A scheduler simulation runs here.");
  }

  protected disconnectedCallback(): void {
    // One that is only being moved keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#connection?.abort();
      this.#connection = undefined;
      this.#stop();
    });
  }

  protected attributeChangedCallback(name: string, old: string | null, now: string | null): void {
    if (old === now) return;
    if (INPUTS.includes(name)) this.#restart();
    else if (name === "theme") this.#followTheme();
    else if (this.#live) this.#live.configure(this.#settings());
    else if (name === "step") this.#restart();
  }

  /** Properties that were set before the element was defined would hide its accessors. */
  #adoptEarlyProperties(): void {
    for (const name of [...TEXTS, ...FLAGS, "source"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  #followTheme(): void {
    const chosen = ["light", "dark"].includes(this.theme);
    this.#frame.dark = chosen ? this.theme === "dark" : isDarkAround(this, this.#frame.probe);
  }

  #settings(): Settings {
    const { release, step, layers, editable, autoplay } = this;
    const panels = this.getAttribute("panels") ?? undefined;
    const lit = this.#word || this.lit;
    const playground = this.playground || build.playground;
    const lang = languageAround(this);
    return { release, step, editable, autoplay, panels, layers, lit, playground, lang };
  }

  /** Starts the figure if it has not been seen yet, and outlasts a change of its input. */
  async #started(): Promise<Live> {
    const attempt = this.#attempt ?? this.#start();
    await attempt.live.catch(() => undefined);
    return this.#attempt && this.#attempt !== attempt ? this.#started() : attempt.live;
  }

  #restart(): void {
    if (this.#attempt) this.#start();
  }

  #start(byReader = false) {
    this.#stop();
    const stop = new AbortController();
    const live = this.#open(stop.signal, byReader);
    live.catch((error: Error) => stop.signal.aborted || this.#fail(error));
    return (this.#attempt = { live, stop });
  }

  async #open(signal: AbortSignal, mayAsk: boolean): Promise<Live> {
    // Attributes that are set together start it once.
    await Promise.resolve();
    signal.throwIfAborted();
    if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is off in this browser");
    const [runtime, sources] = await Promise.all([build.load(), sourcesOf(this, signal)]).finally(
      () => signal.throwIfAborted(),
    );
    const live = await runtime.start({ sources, settings: this.#settings(), signal, mayAsk });
    signal.throwIfAborted();
    live.configure(this.#settings());
    this.#frame.show((this.#live = live).element);
    await live.drawn();
    signal.throwIfAborted();
    watchWords(this, (word) => this.#light(word), signal);
    fire(this, "schedscope-ready", null);
    return live;
  }

  #light(word: string): void {
    if (word === this.#word) return;
    this.#word = word;
    this.#configure();
  }

  #configure(): void {
    this.#live?.configure(this.#settings());
  }

  /** No catalogue is fetched before the figure is seen, so in other languages a name stands in. */
  #say(english: string): void {
    this.#frame.say(isEnglish(languageAround(this)) ? english : "kube-scheduler…");
  }

  #stop(): void {
    this.#attempt?.stop.abort();
    this.#attempt = this.#live = undefined;
    this.#word = "";
    this.#say("Starting the scheduler…");
  }

  #fail(error: Error): void {
    const take = () => this.#start(true);
    if (error.name === "NotAllowedError") {
      const { message, label, lang } = error as NeedsConsent;
      this.#frame.fail(message, { label, take }, lang);
    } else {
      const hopeless = error.name === "InputError" || typeof WebAssembly === "undefined";
      const remedy = hopeless ? undefined : { label: "Try again", take };
      this.#frame.fail(`The live scheduler cannot start: ${error.message}`, remedy);
    }
    fire(this, "schedscope-error", error);
  }
}

export function define(from: Build): void {
  if (typeof customElements === "undefined" || customElements.get("sched-scope")) return;
  build = from;
  for (const name of [...TEXTS, ...FLAGS]) reflect(name, FLAGS.includes(name as never));
  customElements.define("sched-scope", SchedScope);
}

function reflect(name: string, flag: boolean): void {
  Object.defineProperty(SchedScope.prototype, name, {
    get(this: Element) {
      return flag ? this.hasAttribute(name) : (this.getAttribute(name) ?? "");
    },
    set(this: Element, value: string | boolean | null | undefined) {
      // Frameworks pass a bare attribute on as "".
      if (flag) this.toggleAttribute(name, value === "" || !!value);
      else if (value == null) this.removeAttribute(name);
      else this.setAttribute(name, String(value));
    },
  });
}

declare global {
  interface HTMLElementTagNameMap {
    "sched-scope": SchedScope;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges the two.
  interface GlobalEventHandlersEventMap extends SchedScopeEventMap {}
}
