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
  try {
    const report = await withEngine(allowCode, catalogue, (engine) =>
      engine.request("report", { scenario, trace }),
    );
    report.expectations?.forEach((result) => locateFailure(result, input));
    return { ...report, ...joinedWarnings(input, report) };
  } catch (error) {
    throw error instanceof RefusalError ? input.place(error) : error;
  }
}

function locateFailure(result: ExpectationResult, input: Input): void {
  const { message } = result;
  if (message) result.place = input.place({ message, path: expectationPath(result) }).place;
}
