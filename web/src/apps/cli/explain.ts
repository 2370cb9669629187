import { reasonsIn, sentence } from "../../base/reason.ts";
import { diagnosisAsMarkdown, linesAsMarkdown } from "../../model/diagnosis/markdown.ts";
import { type Line, outlineCluster, outlineDiagnosis } from "../../model/diagnosis/outline.ts";
import { outlineCapacity, outlineDrain } from "../../model/diagnosis/what-if.ts";
import { CASE, diagnose, type OpenCase, withCase } from "../../model/library/explain.ts";
import { releaseSentence } from "../../model/store/release-words.ts";
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import { type Command, UsageError } from "./arguments.ts";
import { forTerminal, linesForTerminal } from "./lines.ts";
import { jsonForTerminal } from "./terminal.ts";
import english from "../../model/diagnosis/sentences.txt";

const reason = reasonsIn(english);

export function checkExplain({
  markdown,
  pod,
  capacity,
  drain,
  drainZone,
  handOver,
}: Command): void {
  if ([pod, capacity, drain.length + drainZone.length, handOver].filter(Boolean).length > 1) {
    throw new UsageError(
      "choose one of --pod, --capacity, --drain (or --drain-zone) and --hand-over",
    );
  }
  if (handOver && markdown) throw new UsageError("--hand-over prints a scenario, which is JSON");
}

/** `schedscope explain`. Resolves to its output. */
export function explain(input: Input, command: Command): Promise<string> {
  return withCase(input, command.allowCode, (opened) => `${answer(opened, command).trimEnd()}\n`);
}

function answer(opened: OpenCase, command: Command): string {
  const { engine, overview } = opened;
  const { json, markdown, verbose, pod, capacity, drain, drainZone, handOver } = command;
  const { release, warnings, warningsData } = overview;
  const withoutStarts = {
    ...overview,
    notStarted: { count: 0, pods: [] },
    shortOwners: [],
    stoppedPods: [],
  };
  const print = (result: object, lines: Line[]): string => {
    if (json) return jsonForTerminal({ ...result, release, warnings, warningsData });
    const all = [
      ...lines,
      { role: "text", text: releaseSentence(release) } as const,
      ...outlineCluster(withoutStarts, true),
    ];
    return markdown ? forTerminal(linesAsMarkdown(all)) : linesForTerminal(all);
  };
  if (capacity) {
    const result = engine.request("capacity", { ...CASE, pod: capacity });
    return print(result, outlineCapacity(result));
  }
  if (drain.length + drainZone.length > 0) {
    const result = engine.request("drain", { ...CASE, nodes: drain, zones: drainZone });
    return print(result, outlineDrain(result));
  }
  if (handOver) {
    const result = engine.request("handOver", { ...CASE, pod: handOver });
    if (result) return jsonForTerminal(result.scenario);
    throw new InputError(sentence(reason("Outline.NoHandOver", { pod: handOver })));
  }
  const diagnosis = diagnose(opened, pod);
  if (json) return jsonForTerminal(diagnosis);
  // The text tells each gap beside its pod, and not again among the warnings.
  const told = { ...diagnosis, ...(pod ? withoutStarts : overview) };
  if (markdown) return forTerminal(diagnosisAsMarkdown(told));
  return linesForTerminal(outlineDiagnosis(told, verbose || Object.keys(told.pods).length === 1));
}
