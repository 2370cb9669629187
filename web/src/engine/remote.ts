// Calls into a Worker, as promises. Errors cross as plain data and are rebuilt on this side.

type Call = { id: number; question: unknown };
type Outcome = { id: number } & ({ answer: unknown } | { error: ErrorData } | { share: number });
type Progress = (share: number) => void;

/** An error's name, message and own fields. */
export type ErrorData = { name: string; message: string } & Record<string, unknown>;

/** The page's side. The Worker starts at the first call, and again after `stop`. */
export class Remote<Question> {
  #worker: Worker | undefined;
  #calls = 0;
  readonly #pending = new Map<
    number,
    { resolve(answer: unknown): void; reject(e: Error): void; progress?: Progress }
  >();
  readonly #start: () => Worker;
  readonly #rebuild: (error: ErrorData) => Error;

  constructor(start: () => Worker, rebuild: (error: ErrorData) => Error) {
    this.#start = start;
    this.#rebuild = rebuild;
  }

  ask(question: Question, progress?: Progress): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = this.#calls++;
      (this.#worker ??= this.#connect()).postMessage({ id, question } satisfies Call);
      this.#pending.set(id, { resolve, reject, progress });
    });
  }

  /** Ends the Worker, even in an endless loop, and fails the calls that wait for it. */
  stop(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#pending.values()) call.reject(reason);
    this.#pending.clear();
  }

  #connect(): Worker {
    const worker = this.#start();
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => {
      const call = this.#pending.get(data.id);
      if ("share" in data) return call?.progress?.(data.share);
      this.#pending.delete(data.id);
      if ("error" in data) call?.reject(this.#rebuild(data.error));
      else call?.resolve(data.answer);
    };
    worker.onerror = ({ message }) =>
      this.stop(new Error(message || "a part of the page could not be loaded; reload it"));
    return worker;
  }
}

/** The Worker's side. */
export function answerCalls<Question>(
  answer: (question: Question, progress: Progress) => unknown,
): void {
  self.onmessage = async ({ data: { id, question } }: MessageEvent<Call>) => {
    const progress = (share: number) => self.postMessage({ id, share } satisfies Outcome);
    try {
      self.postMessage({
        id,
        answer: await answer(question as Question, progress),
      } satisfies Outcome);
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const data = { ...error, name: error.name, message: error.message };
      self.postMessage({ id, error: data } satisfies Outcome);
    }
  };
}
