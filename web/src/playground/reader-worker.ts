import type { Refusal } from "../engine/protocol.ts";
import { answerCalls } from "../engine/remote.ts";
import { readInput, type Source } from "../input/read.ts";

export interface ReaderQuestion {
  sources: Source[];
  /** Asks for the refusal's place in the sources, which comes back as an error. */
  refusal?: Refusal;
}

answerCalls<ReaderQuestion>(({ sources, refusal }) => {
  const { scenario, warnings, place } = readInput(sources);
  if (refusal) throw place(refusal);
  return { scenario, warnings };
});
