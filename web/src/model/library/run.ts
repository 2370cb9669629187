import { type Catalogue, sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import { expectationPath } from "../../engine/expectations.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { ExpectationResult, Report } from "../../engine/report.ts";
import type { Input } from "../../input/read.ts";
import { missingPod, podsIn } from "../store/figure-pod.ts";
import { withEngine } from "./engine.ts";

/** Plays an input on an engine of its own. */
export async function runInput(
  input: Input,
  trace: boolean,
  allowCode = false,
  catalogue?: Catalogue,
): Promise<Report> {
  const { scenario } = input;
  const play = (trace: boolean) =>
    withEngine(allowCode, catalogue, (engine) => engine.request("report", { scenario, trace }));
  try {
    const report = await play(trace);
    report.expectations?.forEach((result) => locateFailure(result, input));
    const name = scenario.figure?.pod;
    // Only a trace has the pods that are gone by the end.
    const missing =
      missingPod(name, Object.keys(report.pods)) &&
      missingPod(name, podsIn((trace ? report : await play(true)).trace ?? []));
    const ofFigure = missing
      ? [{ warnings: [sentence(missing, catalogue)], warningsData: [missing] }]
      : [];
    return { ...report, ...joinedWarnings(input, report, ...ofFigure) };
  } catch (error) {
    throw error instanceof RefusalError ? input.place(error) : error;
  }
}

function locateFailure(result: ExpectationResult, input: Input): void {
  const { message } = result;
  if (message) result.place = input.place({ message, path: expectationPath(result) }).place;
}
