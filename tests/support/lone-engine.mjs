// An engine with a memory of its own, which can be measured and made to fail, as a Worker's can.
import { EngineFailure } from "../../web/src/engine/client.ts";
import { encodeLargeLoad } from "../../web/src/engine/large-protocol.ts";
import { newInstance } from "./engines.mjs";

export class LoneEngine {
  /** Asked before each request. If it says yes, the engine fails and loses its runs. */
  fails = () => false;
  failures = 0;
  #client;
  #memory;

  /** The size of its memory, which never shrinks. */
  get bytes() {
    return this.#memory.buffer.byteLength;
  }

  async request(op, takes) {
    const client = await (this.#client ??= this.#start());
    if (this.fails(op, takes)) {
      this.#client = undefined;
      this.failures++;
      throw new EngineFailure(new Error("out of memory"));
    }
    return takes.packed
      ? client.requestEncoded(await encodeLargeLoad(takes))
      : client.request(op, takes);
  }

  /** Fails at the next request for an operation. */
  failOnce(operation) {
    const { failures } = this;
    this.fails = (op) => op === operation && this.failures === failures;
  }

  async #start() {
    const { memory, newClient } = await newInstance();
    this.#memory = memory;
    return newClient();
  }
}
