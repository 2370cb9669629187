// The playground's way into the large-cluster view, whose code is fetched when it is first needed.
import { startWorker } from "#site/places";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Scenario } from "../../engine/scenario.ts";
import { WorkerTransport } from "../../engine/transport.ts";
import type { Parameters } from "../../model/large/example.ts";
import type { LargeRun } from "../../model/large/large-run.ts";
import { pack, type Packed } from "../../model/large/packed.ts";
import { isLarge, sizeOf } from "../../model/large/size.ts";
import { RELEASE_OF_UNNAMED_WORK } from "../../model/sharing/work-format.ts";
import type { LargeViewer } from "../../model/store/simulator.ts";

const FRAGMENT = /^#large(&|$)/;

interface Shown {
  run: LargeRun;
  /** Only for the generated example. */
  parameters?: Parameters;
}

export class LargeMode implements LargeViewer {
  shown: Shown | undefined;
  /** Set while a cluster is being loaded. */
  loading: AbortController | undefined;
  readonly #onChange: () => void;
  readonly #onOpen: () => void;

  constructor(onChange: () => void, onOpen: () => void) {
    this.#onChange = onChange;
    this.#onOpen = onOpen;
  }

  /** Whether the page's address names the generated example: `#large&nodes=500`. */
  get isLinked(): boolean {
    return FRAGMENT.test(location.hash);
  }

  wants(scenario: Scenario): boolean {
    return isLarge(sizeOf(scenario));
  }

  open(scenario: Scenario, signal: AbortSignal): Promise<void> {
    return this.openPacked(pack(scenario), signal);
  }

  /** Any code in it must have the reader's consent already. */
  async openPacked(source: Packed, signal?: AbortSignal): Promise<void> {
    this.#show({ run: await this.#start(source, signal) });
  }

  async openExample(chosen?: Parameters): Promise<void> {
    const { largeExample, parametersIn } = await import("../../model/large/example.ts");
    const query = new URLSearchParams(this.isLinked ? location.hash : "");
    const parameters = chosen ?? parametersIn(query);
    // An address that this page wrote has the size, and at first it had no release.
    const kubernetes =
      query.get("kubernetes") ?? (query.has("nodes") ? RELEASE_OF_UNNAMED_WORK : undefined);
    const scenario = { ...largeExample(parameters), kubernetes, newestByDefault: true };
    this.#show({ run: await this.#start(pack(scenario)), parameters });
  }

  close(): void {
    this.loading?.abort();
    this.#show(undefined);
  }

  render(notices: unknown, generate: (parameters: Parameters) => void) {
    if (!this.shown) return nothing;
    const { run, parameters } = this.shown;
    return keyed(
      run,
      html`<sched-large-view .run=${run}>
        ${notices}
        ${parameters && html`<sched-example-form slot="aside" .parameters=${parameters} .generate=${generate}></sched-example-form>`}
      </sched-large-view>`,
    );
  }

  /** It gets a Worker of its own, since ending one is the only way to give its memory back. */
  async #start(source: Packed, outer?: AbortSignal): Promise<LargeRun> {
    this.loading?.abort();
    this.shown?.run.stop();
    const loading = (this.loading = new AbortController());
    const { signal } = loading;
    const engine = new WorkerTransport(() => startWorker("engine"));
    const abort = () => loading.abort();
    outer?.addEventListener("abort", abort);
    signal.addEventListener("abort", () => engine.restart());
    this.#onChange();
    try {
      const [{ LargeRun }] = await Promise.all([
        import("../../model/large/large-run.ts"),
        import("../../tools/large/large-view.ts"),
        import("../../tools/large/example-form.ts"),
      ]);
      signal.throwIfAborted();
      return await LargeRun.start(engine, source);
    } catch (error) {
      engine.restart();
      signal.throwIfAborted();
      throw error;
    } finally {
      outer?.removeEventListener("abort", abort);
      if (this.loading === loading) this.loading = undefined;
      this.#onChange();
    }
  }

  #show(shown: Shown | undefined): void {
    const enters = shown && !this.shown && !this.isLinked;
    this.shown?.run.close();
    this.shown = shown;
    if (shown) this.#onOpen();
    const named = shown?.parameters && { ...shown.parameters, kubernetes: shown.run.release.name };
    const fields = Object.entries(named ?? {}).map(([name, value]) => `&${name}=${value}`);
    const fragment = fields.length ? `#large${fields.join("")}` : "";
    const address = location.href.split("#")[0] + fragment;
    // An entry of its own, so that the browser's Back returns to the playground.
    if (enters && (fragment || !location.hash)) history.pushState(null, "", address);
    else if (fragment || this.isLinked) history.replaceState(null, "", address);
    this.#onChange();
  }
}
