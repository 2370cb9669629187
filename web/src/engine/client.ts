import { type Catalogue, sentence } from "../base/reason.ts";
import { EndlessLoop, type PluginHost } from "./plugins/messages.ts";
import { encodeRequest } from "./encode.ts";
import { wrapExactIntegers } from "./exact-integer.ts";
import type { Operations, Reply } from "./protocol.ts";
import { reason } from "./reasons.ts";
import type { Refusal } from "./refusal.ts";
import type { Scenario } from "./scenario.ts";

/** The Embind class. */
export interface EngineHandle {
  /** Both give a view of the engine's memory, which lasts until the next call. */
  requestRoom(size: number): Uint8Array;
  answer(): Uint8Array;
  setPluginHost(host: PluginHost): void;
  delete(): void;
}

/**
 * The engine refused its input, and is still usable unless a plugin's code had to be interrupted.
 * `Input.place` adds the line and column.
 */
export class RefusalError extends Error implements Refusal {
  override readonly name = "RefusalError";
  declare readonly path: Refusal["path"];

  /** It gets every field of the refusal. */
  constructor({ message, ...fields }: Refusal) {
    super(message);
    Object.assign(this, fields);
  }
}

/** The engine trapped, ran out of memory or broke an invariant. Its state is lost; start another. */
export class EngineFailure extends Error {
  override readonly name = "EngineFailure";

  constructor(cause: unknown) {
    const detail = cause instanceof Error ? cause.message : reason("Engine.UncaughtException");
    super(sentence(reason("Engine.Stopped", { cause: detail })), { cause });
  }
}

/** The embed's lean engine has stopped, as it does at a refusal or at a part that it lacks. */
export class FullEngineNeeded extends Error {
  override readonly name = "FullEngineNeeded";
}

export class EngineClient {
  #handle: EngineHandle | undefined;
  /** Requests that were waiting for this engine get the failure that ended it. */
  #failure: Error | undefined;
  readonly #isLean: boolean;
  /** Of the latest scenario, to name the one whose code does not end. */
  #plugins: Scenario["plugins"];
  #host: PluginHost | undefined;
  #catalogue: Catalogue | undefined;

  constructor(handle: EngineHandle, isLean = false) {
    this.#handle = handle;
    this.#isLean = isLean;
  }

  /** Throws `RefusalError` or `EngineFailure`. A lean engine throws `FullEngineNeeded` instead. */
  request<Op extends keyof Operations>(
    op: Op,
    takes: Operations[Op]["takes"],
  ): Operations[Op]["gives"] {
    const { scenario, code = "" } = takes as { scenario?: Scenario; code?: string };
    if (op === "firstThrow") return this.#host?.firstThrow(code) ?? null;
    if (scenario) this.#plugins = scenario.plugins;
    const json = encodeRequest({ op, ...takes }, this.#catalogue);
    if (!Array.isArray(json)) throw new RefusalError(json);
    const reply = this.#send(json);
    // An update's reply becomes a step. Other replies are only shown, and may be long.
    return this.#resultOf(
      op === "update" || op === "patched" ? wrapExactIntegers(reply) : reply,
    ) as Operations[Op]["gives"];
  }

  /** The same, for a request that is parts of a JSON text in UTF-8 already. */
  requestEncoded(parts: Uint8Array[]): unknown {
    return this.#resultOf(this.#send(parts));
  }

  #resultOf(json: string): unknown {
    const reply = JSON.parse(json) as Reply<unknown>;
    if ("result" in reply) return reply.result;
    if (!reply.error.internal) throw new RefusalError(reply.error);
    throw this.#fail(new Error(reply.error.message));
  }

  /** Sets the sentences of all later replies and refusals. */
  setCatalogue(sentences: Catalogue): void {
    if (sentences === this.#catalogue) return;
    this.request("catalogue", { sentences });
    this.#catalogue = sentences;
  }

  /** Until one is set, a scenario whose plugins have code is refused. */
  setPluginHost(host: PluginHost): void {
    this.#host = host;
    this.#handle?.setPluginHost(host);
  }

  close(): void {
    this.#handle?.delete();
    this.#handle = undefined;
  }

  #send(parts: Uint8Array[]): string {
    if (!this.#handle) throw this.#failure ?? new Error("the engine is closed");
    try {
      const room = this.#handle.requestRoom(parts.reduce((size, part) => size + part.length, 0));
      let written = 0;
      for (const part of parts.splice(0)) {
        room.set(part, written);
        written += part.length;
      }
      return new TextDecoder().decode(this.#handle.answer());
    } catch (error) {
      const failure = this.#fail(error);
      throw error instanceof EndlessLoop ? this.#refusalOf(error) : failure;
    }
  }

  #refusalOf({ code, why }: EndlessLoop): RefusalError {
    const plugins = this.#plugins ?? [];
    const index = plugins.findIndex((plugin) => plugin.code === code);
    const stopped = reason("Engine.PluginStopped", { plugin: plugins[index]?.name, why });
    return new RefusalError({
      message: sentence(stopped, this.#catalogue),
      messageCode: stopped.code,
      messageOperands: stopped.operands,
      path: ["plugins", index, "code"],
    });
  }

  #fail(cause: unknown): Error {
    // After a trap the C++ heap cannot be trusted, not even by a destructor.
    this.#handle = undefined;
    return (this.#failure = this.#isLean ? new FullEngineNeeded() : new EngineFailure(cause));
  }
}
