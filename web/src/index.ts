// The package's public surface. Whatever is exported here must keep working in every release.
import type { Catalogue } from "./base/reason.ts";
import type { Diagnosis } from "./engine/diagnosis.ts";
import type { Report } from "./engine/report.ts";
import type { LeastNodes, SizingQuestion, SpareNodes } from "./engine/sizing.ts";
import type { TraceRecord } from "./engine/trace.ts";
import type { Upgrade } from "./engine/upgrade.ts";
import { checkedCatalogue } from "./model/library/catalogue-option.ts";
import {
  CASE,
  diagnose,
  type OpenCase,
  readCase,
  warned,
  withCase,
} from "./model/library/explain.ts";
import { checked } from "./input/controls/check.ts";
import { readKeptFields } from "./input/read-any-size.ts";
import { readInput } from "./input/read.ts";
import { withOption, withReleaseOption } from "./input/release-option.ts";
import { isWritten } from "./input/sources.ts";
import { runInput } from "./model/library/run.ts";
import { reportWithTrace, withTracedRun } from "./model/library/traced-run.ts";
import { upgradeOf } from "./model/library/upgrade.ts";

export type { Catalogue } from "./base/reason.ts";
export type { Diagnosis, Fix, PodDiagnosis } from "./engine/diagnosis.ts";
export type { DecodedMessage } from "./engine/messages.ts";
export type { NodeGroups } from "./engine/node-groups.ts";
export type { Reconstruction } from "./engine/reconstruction.ts";
export type { LeastNodes, SizingQuestion, SpareNodes } from "./engine/sizing.ts";
export type { ExpectationResult, PodOutcome, Report, ResolvedRelease } from "./engine/report.ts";
export type { Summary, SummaryPoint, WorkloadSummary } from "./engine/summary.ts";
export type { Expectation, Manifest, Scenario, Step } from "./engine/scenario.ts";
export type { AttemptRecord, PreemptRecord, RequeueRecord, TraceRecord } from "./engine/trace.ts";
export type { Upgrade, UpgradeChange, UpgradeDifference } from "./engine/upgrade.ts";
export { InputError, type Place } from "./input/input-error.ts";

/** YAML or JSON as text or bytes, an object, or an array of objects. */
export type ScenarioInput = string | Uint8Array | object;

export interface RunOptions {
  /** The release to play, such as "1.35", in place of the input's own. */
  kubernetes?: string;
  /** Whether the report has `trace` and `events`. Default true; turn it off for large runs. */
  trace?: boolean;
  /** Whether to run the JavaScript of the scenario's plugins, with the caller's rights. Default false. */
  allowCode?: boolean;
  /** Sentences by code, in place of those of `schedscope/catalogue/en.json`. It may hold only some. */
  catalogue?: Catalogue;
}

/**
 * Plays a scenario, or schedules plain Kubernetes objects, and reports where each pod ended up.
 * Bad input rejects with an `InputError`.
 */
export function runScenario(
  input: ScenarioInput,
  options?: RunOptions & { trace?: true },
): Promise<Report & { trace: TraceRecord[] }>;
export function runScenario(input: ScenarioInput, options?: RunOptions): Promise<Report>;
export async function runScenario(input: ScenarioInput, options?: RunOptions): Promise<Report> {
  const allowCode = options?.allowCode === true;
  const catalogue = checkedCatalogue(options?.catalogue);
  // The caller's own code may read any field of the caller's own objects.
  const sources = [{ content: input }];
  const read =
    allowCode && !isWritten(input)
      ? checked(readInput(sources, catalogue), catalogue)
      : readKeptFields(sources, catalogue);
  const chosen = withReleaseOption(read, options?.kubernetes, "kubernetes");
  if (!(options?.trace ?? true)) return runInput(chosen, false, allowCode, catalogue);
  return withTracedRun(chosen, { allowCode, events: true, catalogue }, (run) =>
    reportWithTrace(run, catalogue),
  );
}

export interface ExplainOptions {
  /** Diagnoses only this pod, given as `namespace/name`, and abridges nothing. If it has a node, tells why. */
  pod?: string;
  /** As for `runScenario`. */
  kubernetes?: string;
  /** As for `runScenario`. */
  allowCode?: boolean;
  /** As for `runScenario`. */
  catalogue?: Catalogue;
}

/**
 * Tells why each pod that has no node is Pending, with fixes that a replay has proved.
 * The text of events or of `kubectl describe pod` is explained too, under `messages`.
 * Bad input rejects with an `InputError`.
 */
export function explain(input: ScenarioInput, options?: ExplainOptions): Promise<Diagnosis> {
  return ask(input, options, (opened, catalogue) => diagnose(opened, options?.pod, catalogue));
}

type QuestionOptions = Omit<ExplainOptions, "pod">;
type Warned<Answer> = Answer & Pick<Diagnosis, "release" | "warnings" | "warningsData">;

/**
 * Finds the fewest nodes of a shape that hold the input's workloads, in place of its own nodes.
 * Bad input rejects with an `InputError`.
 */
export function leastNodes(
  input: ScenarioInput,
  options: SizingQuestion & QuestionOptions,
): Promise<Warned<LeastNodes>> {
  return ask(input, options, ({ engine, overview }) => {
    const { shape, survive, zones } = options ?? {};
    return warned(engine.request("leastNodes", { ...CASE, shape, survive, zones }), overview);
  });
}

/** Finds nodes that could all be drained and removed. Bad input rejects with an `InputError`. */
export function spareNodes(
  input: ScenarioInput,
  options?: QuestionOptions,
): Promise<Warned<SpareNodes>> {
  return ask(input, options, ({ engine, overview }) =>
    warned(engine.request("spareNodes", CASE), overview),
  );
}

async function ask<Answer>(
  input: ScenarioInput,
  options: QuestionOptions | undefined,
  question: (opened: OpenCase, catalogue?: Catalogue) => Answer,
): Promise<Answer> {
  const catalogue = checkedCatalogue(options?.catalogue);
  const read = await readCase([{ content: input }], catalogue);
  return withCase(
    withReleaseOption(read, options?.kubernetes, "kubernetes"),
    options?.allowCode === true,
    (opened) => question(opened, catalogue),
    catalogue,
  );
}

export interface UpgradeOptions {
  /** The release to start from, in place of the input's own. */
  kubernetes?: string;
  /** The release to go to. By default the newest recorded one, or the next if the input is already there. */
  to?: string;
  /** As for `runScenario`. */
  allowCode?: boolean;
  /** As for `runScenario`. */
  catalogue?: Catalogue;
}

/**
 * Tells which decisions differ between two releases, and the named changes that cause each.
 * Bad input rejects with an `InputError`.
 */
export async function compareReleases(
  input: ScenarioInput,
  options?: UpgradeOptions,
): Promise<Upgrade> {
  const catalogue = checkedCatalogue(options?.catalogue);
  const read = readKeptFields([{ content: input }], catalogue);
  const chosen = withReleaseOption(withOption(read, "to", "to"), options?.kubernetes, "kubernetes");
  return upgradeOf(chosen, options?.to, options?.allowCode === true, catalogue);
}
