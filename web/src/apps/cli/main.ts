#!/usr/bin/env node
import { sentence } from "../../base/reason.ts";
import { EngineFailure } from "../../engine/client.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { readKeptFields } from "../../input/read-any-size.ts";
import { InputError } from "../../input/input-error.ts";
import { withReleaseOption } from "../../input/release-option.ts";
import { readCase } from "../../model/library/explain.ts";
import { runInput } from "../../model/library/run.ts";
import { type TracedRun, withTracedRun } from "../../model/library/traced-run.ts";
import { type Command, HELP, parseCommand, UsageError } from "./arguments.ts";
import { refusedValues } from "./controls.ts";
import { checkExplain, explain } from "./explain.ts";
import { readSources } from "./files.ts";
import { withOperations } from "./operations.ts";
import { describeRefusal } from "./refusal.ts";
import { render } from "./render.ts";
import { tellStory } from "./story.ts";
import { jsonLines, jsonLinesAfterList, printable, stylesFor } from "./terminal.ts";
import { upgrade } from "./upgrade.ts";
import { checkCatalogues } from "./language.ts";

/** Set by the build. */
declare const SCHEDSCOPE_VERSION: string;

const EXIT_NOT_AS_EXPECTED = 1;
const EXIT_BAD_INPUT = 2;
const EXIT_OUR_FAULT = 3;

for (const stream of [process.stdout, process.stderr]) stream.on("error", stopWriting);

try {
  const command = parseCommand(process.argv.slice(2));
  if (command === "help") process.stdout.write(HELP);
  else if (command === "version") process.stdout.write(`${SCHEDSCOPE_VERSION}\n`);
  else await run(command);
} catch (error) {
  const theirs = error instanceof InputError || error instanceof UsageError;
  const message = error instanceof Error ? error.message : String(error);
  const trapped = error instanceof EngineFailure && error.cause instanceof WebAssembly.RuntimeError;
  const advice = trapped ? ". This is a fault in schedscope; please report it, with the input" : "";
  fail(theirs ? EXIT_BAD_INPUT : EXIT_OUR_FAULT, printable(message + advice));
}

async function run(command: Command): Promise<void> {
  const { name, files, json, trace, allowCode, kubernetes } = command;
  if (name === "explain") checkExplain(command);
  // These two tell what their arguments are as they read them.
  const sources = name === "check" || name === "course" ? [] : await readSources(files);
  const failAt = (status: number, error: InputError) =>
    fail(status, describeRefusal(error, sources, stylesFor(process.stderr)));
  try {
    if (name === "catalogue") {
      const faults = await checkCatalogues(sources, command.lang);
      return faults.forEach((fault) => fail(EXIT_NOT_AS_EXPECTED, printable(fault)));
    }
    if (name === "check") {
      // Fetched late, as is the next: each reads all the built-in lessons as it loads.
      const { check } = await import("./check.ts");
      const { summary, faults, isIncomplete } = await check(
        command,
        sources,
        stylesFor(process.stdout),
      );
      if (isIncomplete) process.exitCode = EXIT_NOT_AS_EXPECTED;
      process.stdout.write(summary);
      return faults.forEach((fault) => failAt(EXIT_NOT_AS_EXPECTED, fault));
    }
    if (name === "course") {
      const { course } = await import("./course.ts");
      return void process.stdout.write(await course(command, sources));
    }
    if (name === "explain") {
      const { output, stuck } = await explain(sources, command);
      if (stuck) process.exitCode = EXIT_NOT_AS_EXPECTED;
      await print(output);
      return stuck && fail(EXIT_NOT_AS_EXPECTED, printable(sentence(stuck)));
    }
    const read = name === "render" ? await readCase(sources) : readKeptFields(sources);
    const input = withOperations(
      withReleaseOption(read, kubernetes, "--kubernetes"),
      command.operations,
    );
    if (name === "upgrade") return void process.stdout.write(await upgrade(input, command));
    if (name === "render") return void process.stdout.write(await render(input, command));
    const tell = async (played: TracedRun): Promise<InputError[]> => {
      const failed = (played.report.expectations ?? []).flatMap(({ message, place }) =>
        message ? new InputError(message, place) : [],
      );
      // A reader that stops early ends the process within `print`.
      if (failed.length > 0) process.exitCode = EXIT_NOT_AS_EXPECTED;
      await print(linesOfRun(input.scenario, played, command));
      return failed;
    };
    const failed = trace
      ? await withTracedRun(input, { allowCode, events: json }, tell)
      : await tell({ report: await runInput(input, false, allowCode), records: [] });
    const styles = stylesFor(process.stderr);
    for (const refused of await refusedValues(input, allowCode))
      process.stderr.write(
        `${styles.notable("warning:")} ${describeRefusal(refused, sources, styles)}\n`,
      );
    for (const error of failed) failAt(EXIT_NOT_AS_EXPECTED, error);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    failAt(EXIT_BAD_INPUT, error);
  }
}

function linesOfRun(
  scenario: Scenario,
  played: TracedRun,
  { json, trace, verbose }: Command,
): Iterable<string> {
  const { stdout } = process;
  if (!json)
    return tellStory(scenario, played, {
      verbose,
      styles: stylesFor(stdout),
      width: stdout.columns,
    });
  const { report, records } = played;
  return trace && !report.trace ? jsonLinesAfterList("trace", records, report) : jsonLines(report);
}

/** In batches, since the report of the largest cluster would fill the heap as one string. */
async function print(lines: Iterable<string>): Promise<void> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < 1e5) continue;
    await new Promise((written) => process.stdout.write(batch, written));
    batch = "";
  }
  process.stdout.write(batch);
}

function fail(status: number, message: string): void {
  process.exitCode = status;
  process.stderr.write(`${stylesFor(process.stderr).bad("error:")} ${message}\n`);
}

/** A reader that has seen enough, such as `head`, is no failure. */
function stopWriting(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") fail(EXIT_OUR_FAULT, `cannot write the output: ${error.message}`);
  process.exit();
}
