import { sentence } from "../../base/reason.ts";
import { FullEngineNeeded, RefusalError } from "../../engine/client.ts";
import { switchToBuild } from "../../engine/loader.ts";
import { LocalTransport } from "../../engine/local-transport.ts";
import type { Operations } from "../../engine/protocol.ts";
import { reason } from "../../engine/reasons.ts";
import { loadRareLayers } from "./rare-layers.ts";

let switched: Promise<void> | undefined;

/** Tries `work` on the engine that the page has, and once more if it needs the full one. */
export async function withEngineThatSuffices<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof FullEngineNeeded)) throw error;
    await (switched ??= switchToFullEngine().catch((cause: unknown) => {
      switched = undefined; // The network may be back for the next try.
      throw new Error(sentence(reason("Engine.FullEngineNotLoaded")), { cause });
    }));
    return work();
  }
}

async function switchToFullEngine(): Promise<void> {
  const [build] = await Promise.all([import("#engine/full"), loadRareLayers()]);
  await switchToBuild(build);
}

/** The operations that change what an engine holds, besides `close`. */
const LASTING = ["load", "advance"];

/**
 * A figure's engine. When the lean one stops, the full one takes its place unnoticed: the
 * same requests give it the same runs.
 */
export class FigureTransport extends LocalTransport {
  /** The requests that made what the engine holds. */
  #journal: { run?: string; send: () => Promise<unknown> }[] = [];
  #mustReplay = false;
  #lastRequest: Promise<unknown> = Promise.resolve();

  override request<Op extends keyof Operations>(
    op: Op,
    takes: Operations[Op]["takes"],
  ): Promise<Operations[Op]["gives"]> {
    // One at a time, so that none reaches an engine that has not caught up.
    const reply = this.#lastRequest.then(() => withEngineThatSuffices(() => this.#send(op, takes)));
    this.#lastRequest = reply.catch(() => undefined);
    return reply;
  }

  async #send<Op extends keyof Operations>(op: Op, takes: Operations[Op]["takes"]) {
    const { run } = takes as { run?: string };
    const send = () => super.request(op, takes);
    try {
      if (this.#mustReplay) for (const earlier of this.#journal) await earlier.send();
      this.#mustReplay = false;
      const reply = await send();
      if (op === "load" || op === "close") this.#forget(run);
      if (LASTING.includes(op)) this.#journal.push({ run, send });
      return reply;
    } catch (error) {
      // Any error but a refusal ends the engine. After a failure, the store plays its runs again.
      if (error instanceof FullEngineNeeded) this.#mustReplay = true;
      else if (!(error instanceof RefusalError)) this.#journal = [];
      else if (op === "advance") this.#forget(run);
      throw error;
    }
  }

  #forget(run?: string): void {
    this.#journal = this.#journal.filter((request) => request.run !== run);
  }
}
