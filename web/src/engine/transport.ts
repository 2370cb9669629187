import { sentence } from "../base/reason.ts";
import { EngineFailure, RefusalError } from "./client.ts";
import type { Operations, Request } from "./protocol.ts";
import type { Refusal } from "./refusal.ts";
import { Remote, type ErrorData } from "./remote.ts";
import { reason } from "./reasons.ts";

/** An engine that may be on another thread. Rejects with `RefusalError` or `EngineFailure`. */
export interface Transport {
  request<Op extends keyof Operations>(
    op: Op,
    takes: Operations[Op]["takes"],
  ): Promise<Operations[Op]["gives"]>;
  /** Stops an engine that does not answer, if it is on another thread. */
  restart?(): void;
}

/** Talks to `engine-worker.ts`. After an `EngineFailure` the next request finds an empty engine. */
export class WorkerTransport implements Transport {
  readonly #remote: Remote<Request>;

  constructor(start: () => Worker) {
    this.#remote = new Remote(start, (data) => {
      const error = rebuild(data);
      // Ending the Worker gives its memory back at once, and tells the calls that still wait.
      if (error instanceof EngineFailure) this.#remote.stop(error);
      return error;
    });
  }

  request<Op extends keyof Operations>(
    op: Op,
    takes: Operations[Op]["takes"],
  ): Promise<Operations[Op]["gives"]> {
    return this.#remote.ask({ op, ...takes } as Request) as Promise<Operations[Op]["gives"]>;
  }

  /** Stops an engine that does not answer. Its runs are lost. */
  restart(): void {
    this.#remote.stop(new EngineFailure(new Error(sentence(reason("Engine.Restarted")))));
  }
}

function rebuild({ name, message, ...fields }: ErrorData): Error {
  if (name === "RefusalError") return new RefusalError({ message, ...fields } as Refusal);
  const error = name === "EngineFailure" ? new EngineFailure(undefined) : new Error();
  return Object.assign(error, { message });
}
