import { ENGLISH, reasonsIn, sentence, type Translation } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Report } from "../../engine/report.ts";
import type { Scenario, Step } from "../../engine/scenario.ts";
import { InputError } from "../../input/input-error.ts";
import { readInput, type Input, type Source } from "../../input/read.ts";
import { withReleaseOption } from "../../input/release-option.ts";
import type { Session } from "../../tools/workbench/session.ts";
import { runInput } from "../../model/library/run.ts";
import { codeIn } from "../../model/store/consent.ts";
import { Player } from "../../model/store/player.ts";
import { Store } from "../../model/store/store.ts";
import { FigureTransport, withEngineThatSuffices } from "./figure-transport.ts";
import type { NeedsConsent, Start } from "./live.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

type Playing = Pick<Session, "store" | "player">;

const refuse = () => Promise.reject(new Error("this figure cannot be changed"));

/** One figure's scenario, on an engine of its own. */
export class Story {
  readonly #engine = new FigureTransport();
  readonly store = new Store(this.#engine);
  readonly player: Player;
  translation = ENGLISH;
  /** The same store, for a terminal that may only look. */
  readonly readOnly = {
    store: this.store,
    player: { readyToAct: refuse, act: refuse },
  };
  readonly #start: Start;
  /** What each scenario was read from, until the reader acts on it. */
  readonly #inputs = new WeakMap<Scenario, Input>();

  /** How many of each scenario's steps are its YAML's. The rest are the reader's actions. */
  readonly #written = new WeakMap<Scenario, number>();

  constructor(start: Start, onChange: () => void) {
    this.#start = start;
    this.player = new Player(this.store, onChange);
    this.store.subscribe(onChange);
    let shown: Scenario | undefined;
    this.store.subscribe(() => {
      const { branches, branch, action } = this.store.state;
      const scenario = branches.at(branch)?.scenario;
      if (shown && scenario && !this.#written.has(scenario)) {
        // An action in the past leaves out the steps that came after.
        const kept = (scenario.steps?.length ?? 0) - (action?.steps.length ?? 0);
        this.#written.set(scenario, Math.min(kept, this.#written.get(shown) ?? 0));
      }
      shown = scenario;
    });
    this.store.consent.ask = async (plugins) => {
      const { ConsentDialog } = await import("../../views/widgets/consent-dialog.ts");
      return ConsentDialog.ask(plugins, this.translation);
    };
    start.signal.addEventListener("abort", () => {
      this.player.pause();
      this.#engine.close();
    });
  }

  /** Plays what is open again, since a run holds the engine's sentences. */
  async translate(translation: Translation): Promise<void> {
    if (translation === this.translation) return;
    this.translation = translation;
    this.#engine.catalogue = translation.catalogue;
    if (this.store.state.viewModel) await this.store.replay();
  }

  get warnings(): string[] {
    const { scenario, run } = this.store;
    return [
      ...(this.#inputs.get(scenario)?.warnings ?? []),
      ...run.warnings,
      ...run.figureWarnings,
    ];
  }

  /** The steps of what the reader has done with forms, menus and kubectl. */
  get actions(): Step[] {
    const { scenario } = this.store;
    return scenario.steps?.slice(this.#written.get(scenario) ?? Infinity) ?? [];
  }

  /**
   * Plays `main` with the hidden set-up, and then those of the `actions` that still can be. Rejects
   * with the cause and its place, changing nothing.
   */
  async open(main: Source, mayAsk: boolean, actions: Step[] = []): Promise<void> {
    const { sources, settings } = this.#start;
    const written = readInput([...sources.setup, main]);
    if (written.scenario.figure != null || written.scenario.controls != null)
      (await import("./controls.ts")).checked(written);
    const read = withReleaseOption(written, settings.release || undefined, "release");
    const { scenario } = read;
    const { lang, catalogue } = this.translation;
    const needsConsent: NeedsConsent = Object.assign(
      new DOMException(sentence(reason("Figure.NeedsConsent"), catalogue), "NotAllowedError"),
      { label: sentence(reason("Figure.ReviewCode"), catalogue), lang },
    );
    if (!mayAsk && codeIn(scenario).length > 0) throw needsConsent;
    this.player.pause();
    const leftOut = await this.#openWith(scenario, actions).catch((error: Error) => {
      if (error instanceof RefusalError) throw read.place(error);
      // A run that is stopped, or whose engine is closed, is aborted too.
      const wasDeclined = error.name === "AbortError" && this.store.consent.unknownIn(scenario)[0];
      throw wasDeclined ? needsConsent : error;
    });
    this.#written.set(this.store.scenario, scenario.steps?.length ?? 0);
    this.#inputs.set(this.store.scenario, {
      ...read,
      scenario: this.store.scenario,
      warnings: [...read.warnings, ...leftOut],
    });
  }

  /** Gives a warning for each action that is left out. */
  async #openWith(written: Scenario, actions: Step[]): Promise<string[]> {
    const { steps = [] } = written;
    const { catalogue } = this.translation;
    const warnings: string[] = [];
    for (let kept = Array.isArray(steps) ? actions : []; ;) {
      const scenario = kept.length > 0 ? { ...written, steps: [...steps, ...kept] } : written;
      try {
        await this.store.open(scenario, sentence(reason("Figure.YamlEdited"), catalogue));
        return warnings;
      } catch (error) {
        const [field, index] = error instanceof RefusalError ? error.path : [];
        const refused = field === "steps" && kept[Number(index) - steps.length];
        if (!refused) throw error;
        const change = refused.note ?? reason("Figure.UnnamedChange");
        const why = (error as Error).message;
        warnings.push(sentence(reason("Figure.LeftOut", { change, why }), catalogue));
        kept = kept.filter((step) => step !== refused);
      }
    }
  }

  report(): Promise<Report> {
    return reportOf(this.store, this.#inputs.get(this.store.scenario));
  }
}

/** A number above the last step's means the end. */
export async function goToStep({ store, player }: Playing, step: string): Promise<void> {
  if (!/^(\d*|start|end)$/.test(step)) {
    throw new InputError(`"${step}" is no step; give a number, start or end`, { field: "step" });
  }
  player.pause();
  const beat = step === "start" ? 0 : store.run.endOfStep(step === "end" ? Infinity : Number(step));
  await store.seek({ beat });
}

export function reportOf({ scenario }: Store, input = readInput([{ content: scenario }])) {
  // Whatever code a store holds has had the reader's consent.
  return withEngineThatSuffices(() => runInput(input, true, codeIn(scenario).length > 0));
}
