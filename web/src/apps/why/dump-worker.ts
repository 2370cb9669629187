// Reads a dump and holds it, with its engine, so that the page never has to.
import { EngineFailure, RefusalError, type EngineClient } from "../../engine/client.ts";
import type { Overview } from "../../engine/diagnosis.ts";
import { exactJson } from "../../engine/exact-integer.ts";
import { startEngine } from "../../engine/loader.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { Request } from "../../engine/protocol.ts";
import { answerCalls } from "../../engine/remote.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { decode } from "../../input/decode.ts";
import { InputError } from "../../input/input-error.ts";
import { MAX_INPUT_BYTES, TOO_LARGE } from "../../input/limits.ts";
import { withReleaseOption } from "../../input/release-option.ts";
import { readWithMessages } from "../../model/diagnosis/pasted.ts";
import { type Names, namesIn } from "../../model/diagnosis/names.ts";
import { pack, type Showing } from "../../tools/diagnosis/fix-message.ts";

export interface Given {
  /** Absent for what was typed. */
  name?: string;
  blob: Blob;
}

export interface DumpInput {
  given: Given[];
  /** In place of the input's own. */
  release?: string;
}

export type DumpQuestion =
  | ({ op: "read"; case: string } & DumpInput)
  | { op: "pack"; showing: Showing }
  | { op: "upgradeDump"; to?: string }
  | Request;

/** `wasReadable` if the text is sound, and only the engine objects to something in it. */
export type Refused = Partial<Error & Pick<InputError, "place">> & { wasReadable?: true };

export interface Opened {
  overview: Overview & { waiting: PodKey[] };
  names: Names;
  /** The sources of which a newer dump has left nothing. */
  replaced: string[];
}

/** It is redacted, so a bug report may have it. */
let held: { name: string; scenario: Scenario; overview: Overview };
/** Absent after a crash, until the next question. */
let running: Promise<EngineClient> | undefined;

answerCalls<DumpQuestion>((question, progress) => {
  if (question.op === "read") return open(question.case, question, progress);
  if (question.op === "pack") return pack(held.scenario, held.overview, question.showing);
  if (question.op === "upgradeDump")
    return answer({ op: "upgrade", scenario: held.scenario, to: question.to });
  return answer(question);
});

async function answer({ op, ...takes }: Request): Promise<unknown> {
  const engine = (running ??= reopen());
  try {
    return (await engine).request(op, takes);
  } catch (error) {
    if (!(error instanceof RefusalError) && engine === running) running = undefined;
    throw withReport(error, held.scenario);
  }
}

async function reopen(): Promise<EngineClient> {
  const engine = await startEngine();
  engine.request("openCase", { case: held.name, scenario: held.scenario });
  return engine;
}

/** Gives a failure of the engine the fields of a `Crash`. */
function withReport(error: unknown, scenario: Scenario): unknown {
  if (!(error instanceof EngineFailure)) return error;
  try {
    return Object.assign(error, { scenario: new Blob([exactJson(scenario)]) });
  } catch {
    return error; // Memory may be what ran out.
  }
}

async function open(
  name: string,
  { given, release }: DumpInput,
  progress: (share: number) => void,
): Promise<Opened> {
  if (given.reduce((size, { blob }) => size + blob.size, 0) > MAX_INPUT_BYTES)
    throw new InputError(TOO_LARGE);
  const [engine, sources] = await Promise.all([startEngine(), Promise.all(given.map(load))]);
  let told = 0;
  const decodeMessages = (text: string) => engine.request("decodeMessages", { text });
  const read = await readWithMessages(sources, decodeMessages, undefined, (share) => {
    if (Math.abs(share - told) >= 0.01) progress((told = share));
  });
  progress(1);
  const input = withReleaseOption(read, release, "Release");
  const { scenario } = input;
  try {
    const overview = engine.request("openCase", { case: name, scenario });
    Object.assign(overview, joinedWarnings(input, overview), read.known);
    held = { name, scenario, overview };
    running = Promise.resolve(engine);
    return { overview, names: namesIn(scenario.cluster ?? []), replaced: input.replaced };
  } catch (error) {
    if (!(error instanceof RefusalError)) throw withReport(error, scenario);
    throw Object.assign(input.place(error), { wasReadable: true });
  }
}

async function load({ name, blob }: Given) {
  const content = await blob.arrayBuffer().catch(() => {
    const reason = "this cannot be read. If it has changed, give it again";
    throw new InputError(reason, { source: name });
  });
  // Decoded at once, so that the bytes can go.
  return { name, content: decode(content) };
}
