import { startWorker } from "#site/places";
import { Remote } from "../../engine/remote.ts";
import type { Transport } from "../../engine/transport.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import type { Crash } from "../../model/store/crash.ts";
import { Case } from "../../tools/diagnosis/case.ts";
import type { Showing } from "../../tools/diagnosis/fix-message.ts";
import type { Upgradable } from "../../tools/upgrade/upgrade-view.ts";
import type { DumpInput, DumpQuestion, Opened } from "./dump-worker.ts";
import type { Names } from "../../model/diagnosis/names.ts";

/** What was given to the page, in a Worker of its own. */
export interface Dump extends Upgradable {
  input: DumpInput;
  case: Case;
  names: Names;
  replaced: Opened["replaced"];
  /** A message for the playground, in which this plays out. */
  pack(showing: Showing): Promise<Uint8Array>;
  close(): void;
}

const NAME = "dump";

/** An error from the Worker keeps its name and fields, but not its class. */
export function isCrash(error: unknown): error is Error & Crash {
  return error instanceof Error && error.name === "EngineFailure";
}

/**
 * Rejects with the cause, and a `place` if the input is at fault. `signal` ends the Worker.
 * A question that stops the engine is told to `onCrash`, and put once more to a new engine.
 */
export async function openDump(
  input: DumpInput,
  progress: (share: number) => void,
  onCrash: (crash: Crash) => void,
  signal: AbortSignal,
): Promise<Dump> {
  const worker = new Remote<DumpQuestion>(
    () => startWorker("dump"),
    (data) => Object.assign(new Error(), data),
  );
  const close = () => worker.stop(new DOMException("the dump was closed", "AbortError"));
  const ask = (question: DumpQuestion) =>
    worker.ask(question).catch((error: unknown) => {
      if (!isCrash(error)) throw error;
      onCrash(error);
      return worker.ask(question);
    });
  const engine = { request: (op, takes) => ask({ op, ...takes } as DumpQuestion) } as Transport;
  signal.addEventListener("abort", close);
  try {
    const { overview, names, replaced } = (await worker.ask(
      { op: "read", case: NAME, ...input },
      progress,
    )) as Opened;
    return {
      input,
      release: overview.release.name,
      case: new Case(engine, NAME, overview),
      names,
      replaced,
      pack: (showing) => worker.ask({ op: "pack", showing }) as Promise<Uint8Array>,
      upgrade: (to) => ask({ op: "upgradeDump", to }) as Promise<Upgrade>,
      close,
    };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener("abort", close);
  }
}
