import { RefusalError, type EngineClient } from "./client.ts";

/** How many scenarios an engine loads before the next one takes over. */
export const LOADS_FOR_AN_ENGINE = 50;

interface Names {
  op: string;
  run?: string;
  case?: string;
}

/**
 * An engine keeps every label and name that it has ever read, so a long session hands over from one
 * engine to the next. A run stays where it was loaded, and an old engine goes with its last run.
 */
export class EngineRelay {
  readonly #start: () => Promise<EngineClient>;
  readonly #homes = new Map<string, Promise<EngineClient>>();
  #newest: Promise<EngineClient> | undefined;
  #loads = 0;

  constructor(start: () => Promise<EngineClient>) {
    this.#start = start;
  }

  /** Calls `send` with the engine that holds the request's run or case. */
  async route<Reply>(request: Names, send: (client: EngineClient) => Reply): Promise<Reply> {
    const { op } = request;
    const run = request.run === undefined ? undefined : `run ${request.run}`;
    const subject = request.case === undefined ? run : `case ${request.case}`;
    const opens = op === "load" || op === "openCase";
    const heldAs = op === "load" ? undefined : opens ? run : subject;
    const home = this.#homes.get(heldAs ?? "") ?? this.#engineFor(opens);
    if (subject && opens) this.#homes.set(subject, home);
    if (subject && (op === "close" || op === "closeCase")) this.#homes.delete(subject);
    try {
      return await send(await home);
    } catch (error) {
      const isClosed = error instanceof RefusalError && (opens || op === "advance");
      if (subject && isClosed) this.#homes.delete(subject);
      throw error;
    }
  }

  #engineFor(isLoad: boolean): Promise<EngineClient> {
    if (isLoad && ++this.#loads > LOADS_FOR_AN_ENGINE) {
      this.#loads = 1;
      this.#newest = undefined;
    }
    return (this.#newest ??= this.#start().catch((error: unknown) => {
      this.#newest = undefined; // The network may be back for the next call.
      throw error;
    }));
  }
}
