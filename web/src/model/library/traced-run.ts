// A traced run whose records come in parts, so that a long trace is never whole in the engine or as text.
import { type Catalogue, reasonsIn, sentence } from "../../base/reason.ts";
import type { EngineClient } from "../../engine/client.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { Report } from "../../engine/report.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import type { Input } from "../../input/read.ts";
import { withEngine } from "./engine.ts";
import { placed, placingRefusals } from "./run.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export interface TracedRun {
  /** It has `trace` only if that is short. Otherwise it gains its last warnings as `records` ends. */
  report: Report;
  /** To be read once. */
  records: Iterable<TraceRecord>;
}

export interface TracingOptions {
  allowCode: boolean;
  /** Whether the report of a long run has `events`. */
  events: boolean;
  catalogue?: Catalogue;
}

/** The whole input has been accepted by the time that `use` is called. */
export function withTracedRun<Result>(
  input: Input,
  { allowCode, events, catalogue }: TracingOptions,
  use: (run: TracedRun) => Result | Promise<Result>,
): Promise<Result> {
  return placingRefusals(
    input,
    withEngine(allowCode, catalogue, (engine) => {
      const reply = engine.request("tracedReport", { scenario: input.scenario, events });
      const report = placed(reply.report, input);
      if (reply.events) report.events = reply.events;
      return use({ report, records: report.trace ?? recordsInParts(engine, report) });
    }),
  );
}

function* recordsInParts(engine: EngineClient, report: Report): Generator<TraceRecord> {
  for (;;) {
    const part = engine.request("tracePart", {});
    yield* part.records;
    if (part.done) return void Object.assign(report, joinedWarnings(report, part));
  }
}

/** So that a report fits in a heap of 512 MB. */
const MOST_RECORDS_OF_ALL_TYPES = 250_000;
const MOST_RECORDS = 750_000;
const BYTES_WORTH_A_RECORD = 500;
const DECISIONS = new Set<TraceRecord["type"]>(["step", "attempt", "preempt", "requeue"]);

/** The report with as much of its trace as a program can hold. */
export function reportWithTrace({ report, records }: TracedRun, catalogue?: Catalogue): Report {
  const trace: TraceRecord[] = [];
  let size = 0;
  let [isThinned, isCut] = [false, false];
  for (const record of records) {
    if (size >= MOST_RECORDS_OF_ALL_TYPES && !DECISIONS.has(record.type)) isThinned = true;
    else if (size >= MOST_RECORDS) isCut = true;
    else {
      const message = record.type === "attempt" ? (record.message ?? "") : "";
      size += 1 + Math.floor(message.length / BYTES_WORTH_A_RECORD);
      trace.push(record);
    }
  }
  const warningsData = [
    ...(isThinned ? [reason("LongTrace.Thinned", { limit: MOST_RECORDS_OF_ALL_TYPES })] : []),
    ...(isCut ? [reason("LongTrace.Ended", { limit: MOST_RECORDS })] : []),
  ];
  const warnings = warningsData.map((warning) => sentence(warning, catalogue));
  return { ...report, ...joinedWarnings(report, { warnings, warningsData }), trace };
}
