import { startWorker } from "#site/places";
import type { Fix } from "../engine/diagnosis.ts";
import { Remote } from "../engine/remote.ts";
import type { PodKey } from "../engine/trace.ts";
import type { Transport } from "../engine/transport.ts";
import { Case } from "./case.ts";
import type { DumpQuestion, Given, Opened } from "./dump-worker.ts";
import type { Names } from "./names.ts";

/** What was given to the page, in a Worker of its own. */
export interface Dump {
  case: Case;
  names: Names;
  /** A parcel for the playground, in which the fix plays out. */
  pack(pod: PodKey, fix: Fix): Promise<Uint8Array>;
  close(): void;
}

const NAME = "dump";

/** Rejects with the cause, and a `place` if the input is at fault. `signal` ends the Worker. */
export async function openDump(
  given: Given[],
  progress: (share: number) => void,
  signal: AbortSignal,
): Promise<Dump> {
  const worker = new Remote<DumpQuestion>(
    () => startWorker("dump"),
    (data) => Object.assign(new Error(), data),
  );
  const close = () => worker.stop(new DOMException("the dump was closed", "AbortError"));
  const engine = {
    request: (op, takes) => worker.ask({ op, ...takes } as DumpQuestion),
  } as Transport;
  signal.addEventListener("abort", close);
  try {
    const { overview, names } = (await worker.ask(
      { op: "read", case: NAME, given },
      progress,
    )) as Opened;
    return {
      case: new Case(engine, NAME, overview),
      names,
      pack: (pod, fix) => worker.ask({ op: "pack", pod, fix }) as Promise<Uint8Array>,
      close,
    };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener("abort", close);
  }
}
