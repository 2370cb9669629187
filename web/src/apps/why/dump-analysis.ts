import type { Crash } from "../../model/store/crash.ts";
import { type Dump, isCrash, openDump } from "./dump.ts";
import type { DumpInput } from "./dump-worker.ts";

/** With more Pending pods, or in a large cluster, the first is shown while the rest follow. */
const FEW_PODS = 50;
/** The page is drawn again for each. */
const MOST_REPORTS = 100;

/** Takes what is given through reading and diagnosis. A failure leaves the last findings as they were. */
export class DumpAnalysis {
  dump: Dump | undefined;
  /** Present while there is work. `share` is absent where it cannot be measured. */
  progress: { label: string; share?: number } | undefined;
  failure: Error | undefined;
  /** The last time that the engine stopped. It is the `failure` too if the input was not opened. */
  crash: Crash | undefined;
  readonly #onChange: () => void;
  #running: AbortController | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Calls `onShown` once the findings rest on `input`. Resolves to whether that was refused. */
  async start(input: DumpInput, onShown: (dump: Dump) => void): Promise<boolean> {
    this.cancel();
    this.crash = undefined;
    const { signal } = (this.#running = new AbortController());
    const tell = (progress?: DumpAnalysis["progress"]) => {
      if (signal.aborted) return;
      this.progress = progress;
      this.#onChange();
    };
    const reading = (share: number) =>
      tell(share < 1 ? { label: "Reading…", share } : { label: "Loading the cluster…" });
    const onCrash = (crash: Crash) => {
      this.crash = crash;
      this.#onChange();
    };
    let dump: Dump | undefined;
    const closeUnlessShown = () => dump !== this.dump && dump?.close();
    const show = (opened: Dump) => {
      if (opened === this.dump) return;
      this.#show(opened);
      onShown(opened);
    };
    signal.addEventListener("abort", closeUnlessShown);
    try {
      reading(0);
      dump = await openDump(input, reading, onCrash, signal);
      const { waiting } = dump.case;
      for (const [index, pod] of waiting.entries()) {
        if (index % Math.ceil(waiting.length / MOST_REPORTS) === 0) {
          tell({
            label: `Diagnosing pod ${index + 1} of ${waiting.length}…`,
            share: index / waiting.length,
          });
        }
        await dump.case.diagnose(pod);
        signal.throwIfAborted();
        if (waiting.length > FEW_PODS || dump.case.diagnosed.get(pod)?.abridged) show(dump);
      }
      show(dump);
    } catch (error) {
      if (!signal.aborted) {
        if (isCrash(error)) this.crash = error;
        // Each crash costs a loading of the cluster, so the other pods wait until they are chosen.
        if (isCrash(error) && dump) show(dump);
        else this.failure = error as Error;
      }
      closeUnlessShown();
    }
    tell();
    return !signal.aborted && this.failure !== undefined && !isCrash(this.failure);
  }

  cancel(): void {
    this.#running?.abort();
    if (this.crash === this.failure) this.crash = undefined;
    this.progress = this.failure = undefined;
    this.#onChange();
  }

  clear(): void {
    this.cancel();
    this.crash = undefined;
    this.#show(undefined);
  }

  #show(dump: Dump | undefined): void {
    if (dump !== this.dump) this.dump?.close();
    this.dump = dump;
  }
}
