import type { Catalogue } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import { expectationPath } from "../../engine/expectations.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { ExpectationResult, Report } from "../../engine/report.ts";
import type { Input } from "../../input/read.ts";
import { withEngine } from "./engine.ts";

/** Plays an input on an engine of its own. */
export async function runInput(
  input: Input,
  trace: boolean,
  allowCode = false,
  catalogue?: Catalogue,
): Promise<Report> {
  const { scenario } = input;
  const report = withEngine(allowCode, catalogue, (engine) =>
    engine.request("report", { scenario, trace }),
  );
  return placed(await placingRefusals(input, report), input);
}

/** The report with the input's own warnings, and the places of its failed expectations. */
export function placed(report: Report, input: Input): Report {
  report.expectations?.forEach((result) => locateFailure(result, input));
  return { ...report, ...joinedWarnings(input, report) };
}

export function placingRefusals<Result>(input: Input, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    throw error instanceof RefusalError ? input.place(error) : error;
  });
}

function locateFailure(result: ExpectationResult, input: Input): void {
  const { message } = result;
  if (message) result.place = input.place({ message, path: expectationPath(result) }).place;
}
