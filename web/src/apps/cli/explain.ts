import { reasonsIn, sentence } from "../../base/reason.ts";
import { diagnosisAsMarkdown, linesAsMarkdown } from "../../model/diagnosis/markdown.ts";
import {
  type Line,
  outlineCluster,
  outlineDiagnosis,
  worded,
} from "../../model/diagnosis/outline.ts";
import { outlineCapacity, outlineDrain } from "../../model/diagnosis/what-if.ts";
import { CASE, diagnose, type OpenCase, withCase } from "../../model/library/explain.ts";
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import { type Command, UsageError } from "./arguments.ts";
import { jsonForTerminal, printable, type Styles, stylesFor, wrap } from "./terminal.ts";
import english from "../../model/diagnosis/sentences.txt";

const reason = reasonsIn(english);

const WIDEST = 110;

export function checkExplain({
  json,
  markdown,
  pod,
  capacity,
  drain,
  drainZone,
  handOver,
}: Command): void {
  if (json && markdown) throw new UsageError("choose --json or --markdown");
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
  const { warnings, warningsData } = overview;
  const withoutStarts = { ...overview, notStarted: { count: 0, pods: [] } };
  const print = (result: object, lines: Line[]): string => {
    if (json) return jsonForTerminal({ ...result, warnings, warningsData });
    const all = [...lines, ...outlineCluster(withoutStarts, true)];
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

function forTerminal(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

function linesForTerminal(lines: Line[]): string {
  const styles = stylesFor(process.stdout);
  const width = Math.min(process.stdout.columns || WIDEST, WIDEST);
  return worded(lines)
    .flatMap((line, index) =>
      dress(line, styles, width, index === 0 ? undefined : lines[index - 1]),
    )
    .join("\n");
}

function dress(
  { role, text, tone, rank }: Line<string>,
  styles: Styles,
  width: number,
  before?: Line,
): string[] {
  // A command is not wrapped, so that it can be copied.
  if (role === "command") return text.split("\n").map((line) => `       ${styles.strong(line)}`);
  if (role === "title") {
    const rule = styles.faint("─".repeat(Math.min(width, text.length)));
    return [...(before ? ["", ""] : []), styles[tone ?? "strong"](text), rule];
  }
  if (role === "heading") return ["", `  ${styles.strong(text)}`];
  const lead = {
    text: before ? "  " : "",
    item: rank ? `    ${rank}. ` : "    •  ",
    detail: "       ",
  }[role];
  const hanging = " ".repeat(lead.length + (role === "detail" ? 2 : 0));
  const wrapped = wrap(text, Math.max(width - hanging.length, 20)).map(
    (part, index) => (index === 0 ? lead : hanging) + styles[tone ?? "plain"](part),
  );
  const followsList = role === "text" && before && !["title", "text"].includes(before.role);
  return followsList ? ["", ...wrapped] : wrapped;
}
