import { EngineFailure } from "../../engine/client.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Transport } from "../../engine/transport.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";

/** The engine trapped, ran out of memory or broke an invariant. */
export interface Crash {
  message: string;
  /** What it was playing or being asked about. It holds nothing private. */
  scenario?: Scenario | Blob;
}

/** The same engine, but whoever asks it, `onCrash` hears first if it stops. */
export function watched(engine: Transport, onCrash: (crash: Crash) => void): Transport {
  let scenario: Scenario | undefined;
  return {
    restart: () => engine.restart?.(),
    request(op, takes) {
      if ("scenario" in takes) scenario = takes.scenario;
      return engine.request(op, takes).catch((error: unknown) => {
        if (!(error instanceof EngineFailure)) throw error;
        // A lesson's runner plays scenarios that have not passed a store.
        const playing = "frame" in takes || !scenario ? [] : [scenario];
        onCrash({ message: error.message, scenario: keepListed(playing).clean[0] });
        throw error;
      });
    },
  };
}
