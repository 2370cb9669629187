import type { Catalogue } from "../../base/reason.ts";
import { wholeDiagnosis } from "../diagnosis/whole.ts";
import { type EngineClient, RefusalError } from "../../engine/client.ts";
import type { Diagnosis, Overview, PodDiagnosis } from "../../engine/diagnosis.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { PodKey } from "../../engine/trace.ts";
import { InputError } from "../../input/input-error.ts";
import type { Source } from "../../input/sources.ts";
import { type CaseInput, readWithMessages } from "../diagnosis/pasted.ts";
import { withEngine } from "./engine.ts";

/** The one case of an engine that is started for it. */
export const CASE = { case: "input" };

export interface OpenCase {
  engine: EngineClient;
  overview: Overview;
  waiting: PodKey[];
}

/** An engine is started only if there are messages to decode. */
export function readCase(
  sources: Source[],
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Promise<CaseInput> {
  const decode = (text: string) =>
    withEngine(false, catalogue, (engine) => engine.request("decodeMessages", { text }));
  return readWithMessages(sources, decode, catalogue, progress);
}

/** Loads an input on an engine of its own, and lets `ask` question it. */
export async function withCase<Answer>(
  input: CaseInput & { namespace?: string },
  allowCode: boolean,
  ask: (opened: OpenCase) => Answer,
  catalogue?: Catalogue,
): Promise<Answer> {
  let isLoaded = false;
  const openAndAsk = (engine: EngineClient) => {
    const { waiting, ...overview } = engine.request("openCase", {
      ...CASE,
      scenario: input.scenario,
      namespace: input.namespace,
    });
    isLoaded = true;
    const whole = { ...overview, ...joinedWarnings(input, overview), ...input.known };
    return ask({ engine, overview: whole, waiting });
  };
  try {
    return await withEngine(allowCode, catalogue, openAndAsk);
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    // Once the input is loaded, it is the question that is refused.
    throw isLoaded ? new InputError(error.message).withCodeOf(error) : input.place(error);
  }
}

/** The answer to a question, with what holds for the whole input. */
export function warned<Answer>(answer: Answer, { release, warnings, warningsData }: Overview) {
  return { ...answer, release, warnings, warningsData };
}

/** Of every Pending pod; or of `only`, which may have a node, with nothing abridged. */
export function diagnose(
  { engine, overview, waiting }: OpenCase,
  only?: PodKey,
  catalogue?: Catalogue,
  onFound?: (pod: PodKey, found: PodDiagnosis, done: number, count: number) => void,
): Diagnosis {
  const thorough = only !== undefined && overview.basis !== "messages";
  if (thorough && !waiting.includes(only)) {
    const { reconstruction } = engine.request("reconstruct", { ...CASE, pod: only });
    return { ...wholeDiagnosis(overview, [], catalogue), placed: { [only]: reconstruction } };
  }
  const pods = (thorough ? [only] : waiting).map((pod, index, { length }) => {
    const found = engine.request("diagnose", { ...CASE, pod, thorough });
    onFound?.(pod, found, index + 1, length);
    return [pod, found] as const;
  });
  return wholeDiagnosis(overview, pods, catalogue);
}
