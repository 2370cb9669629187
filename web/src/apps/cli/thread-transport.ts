import { Worker as Thread } from "node:worker_threads";
import { WorkerTransport } from "../../engine/transport.ts";

/** An engine that can be stopped, and whose plugins cannot end the program or write to its terminal. */
export function threadTransport(): WorkerTransport {
  return new WorkerTransport(() => {
    const thread = new Thread(new URL("engine-thread.js", import.meta.url), {
      stdout: true,
      stderr: true,
    });
    const worker = {
      postMessage: (message: unknown) => thread.postMessage(message),
      terminate: () =>
        void thread
          .removeAllListeners()
          .on("error", () => undefined)
          .terminate(),
    } as unknown as Worker;
    const fail = (message: string) => worker.onerror?.({ message } as ErrorEvent) as unknown;
    for (const output of [thread.stdout, thread.stderr]) output.resume();
    thread.on("message", (data: unknown) => void worker.onmessage?.({ data } as MessageEvent));
    thread.on("error", (error) => fail(String(error)));
    thread.on("exit", () => fail("the engine's thread was ended"));
    return worker;
  });
}
