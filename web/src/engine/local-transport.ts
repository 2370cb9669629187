import type { Catalogue } from "../base/reason.ts";
import { RefusalError, type EngineClient } from "./client.ts";
import { retireEngine, startEngine } from "./loader.ts";
import type { Operations } from "./protocol.ts";
import type { Transport } from "./transport.ts";

/** Real milliseconds of work, after which the page gets a turn to paint and take input. */
const LONGEST_TURN = 40;

/**
 * An engine of its own on the caller's thread, for pages that may not start a Worker. After
 * an `EngineFailure` the next request finds an empty engine.
 */
export class LocalTransport implements Transport {
  /** For the sentences of later replies. A run that was played before keeps its own. */
  catalogue: Catalogue | undefined;
  #engine: Promise<EngineClient> | undefined;
  #closed = false;
  #worked = 0;
  readonly #allowedCode = new Set<string>();

  async request<Op extends keyof Operations>(
    op: Op,
    takes: Operations[Op]["takes"],
  ): Promise<Operations[Op]["gives"]> {
    if (this.#worked > LONGEST_TURN) {
      this.#worked = 0;
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (this.#closed) throw new DOMException("the engine is closed", "AbortError");
    const engine = (this.#engine ??= startEngine());
    try {
      const client = await engine;
      const { allowedCode, ...fields } = takes as { allowedCode?: string[] };
      if (allowedCode?.length) await this.#allow(client, allowedCode);
      if (this.catalogue) client.setCatalogue(this.catalogue);
      const start = performance.now();
      const reply = client.request(op, fields as typeof takes);
      this.#worked += performance.now() - start;
      return reply;
    } catch (error) {
      if (!(error instanceof RefusalError) && engine === this.#engine) this.#engine = undefined;
      throw error;
    }
  }

  close(): void {
    this.#closed = true;
    this.#engine?.then(retireEngine).catch(() => undefined);
    this.#engine = undefined;
  }

  async #allow(client: EngineClient, texts: string[]): Promise<void> {
    const { javaScriptHost } = await import("./plugins/host.ts");
    for (const code of texts) this.#allowedCode.add(code);
    client.setPluginHost(javaScriptHost((code) => this.#allowedCode.has(code)));
  }
}
