import type {
  AttemptRecord,
  EventRecord,
  ObjectRecord,
  StepRecord,
  TraceRecord,
} from "../../engine/trace.ts";
import { totals } from "./attempts.ts";
import { narrate } from "./narrate.ts";
import { count, list, podName } from "./phrases.ts";
import { answerReason } from "./wake-ups.ts";
import { startsPod } from "../store/beats.ts";

export interface Line {
  /** Stands before the text, which wraps beside it. */
  label?: string;
  text: string;
  style?: "plain" | "strong" | "faint" | "good" | "bad" | "notable";
}

export interface Chapter {
  title: string;
  lines: Line[];
}

/** Without --verbose, how many nodes or pods are listed under one sentence. */
const DETAILS = 5;
const CLOCK_WIDTH = 10;

/** The trace, step by step. Without `verbose`, what goes without saying is left out. */
export function chapters(trace: TraceRecord[], verbose: boolean): Chapter[] {
  const found: Chapter[] = [];
  for (let index = 0; index < trace.length; index++) {
    const record = trace[index];
    if (record.type === "step") {
      found.push({ title: title(record), lines: [] });
      continue;
    }
    if (found.length === 0) found.push({ title: "Start", lines: [] });
    const { lines } = found[found.length - 1];
    const created = verbose ? [] : creations(trace, index);
    if (created.length > 3) {
      lines.push({ label: clock(record), text: narrateCreations(created) });
      index = trace.indexOf(created[created.length - 1], index);
    } else if (verbose || !isRoutine(record)) {
      lines.push({ label: clock(record), text: narrate(record), style: styleOf(record) });
      const label = " ".repeat(CLOCK_WIDTH + 4);
      for (const text of details(record, verbose)) lines.push({ label, text, style: "faint" });
    }
  }
  return found.filter(({ lines }, index) => index > 0 || lines.length > 0);
}

function title(record: StepRecord): string {
  return `${record.step ? `Step ${record.step}` : "Start"}: ${narrate(record)}`;
}

function clock({ time }: TraceRecord): string {
  return `${`${(time / 1000).toFixed(3)}s`.padStart(CLOCK_WIDTH)}  `;
}

function isRoutine(record: TraceRecord): boolean {
  switch (record.type) {
    case "event":
      // Every binding and deletion sends pod events, most of which reach no hint.
      return record.answers.every(
        ({ woken, hints }) => record.object?.kind === "Pod" && !woken && !hints?.length,
      );
    case "enqueue":
      return record.queue === "Active" && record.event !== "BackoffComplete";
    case "binding":
      return record.stage === "assumed" || record.stage === "bound";
    case "object":
      if (record.actor === "scheduler") return true; // Its own record follows.
      if (record.time === 0 && startsPod(record)) return true; // It came with its node.
      return record.verb === "updated" && record.actor !== "user" && !record.why;
    default:
      return false;
  }
}

/** The objects that are created one after another from `start` on. */
function creations(trace: TraceRecord[], start: number): ObjectRecord[] {
  const created: ObjectRecord[] = [];
  for (let index = start; index < trace.length; index++) {
    const record = trace[index];
    if (record.type === "object" && record.verb === "created") created.push(record);
    else if (created.length === 0 || !isRoutine(record)) break;
  }
  return created;
}

function narrateCreations(created: ObjectRecord[]): string {
  const kinds = new Map<string, number>();
  for (const { object } of created) kinds.set(object.kind, (kinds.get(object.kind) ?? 0) + 1);
  const plural = (kind: string): string => kind.replace(/s$/, "se").replace(/(?<![aeiou])y$/, "ie");
  const amounts = [...kinds].map(([kind, number]) =>
    count(number, number > 1 ? plural(kind) : kind),
  );
  const actors = new Set(created.map(({ actor }) => actor));
  const by = actors.has("user") ? "" : " by controllers";
  return `${list(amounts, Infinity)} are created${by}.`;
}

function styleOf(record: TraceRecord): Line["style"] {
  if (record.type === "attempt") return (record.chosen ?? record.node) ? "good" : "bad";
  if (record.type === "event" && record.answers.some(({ woken }) => woken)) return "notable";
  if (record.type === "preempt") return "notable";
  return record.type === "binding" && record.stage === "failed" ? "bad" : "plain";
}

function details(record: TraceRecord, verbose: boolean): string[] {
  const all =
    record.type === "attempt"
      ? attemptDetails(record, verbose)
      : record.type === "event"
        ? answers(record)
        : [];
  if (verbose || all.length <= DETAILS + 1) return all;
  return [...all.slice(0, DETAILS), `… and ${all.length - DETAILS} more`];
}

function attemptDetails(record: AttemptRecord, verbose: boolean): string[] {
  if (!verbose && (record.chosen ?? record.node)) return [];
  const verdicts = record.preFilter
    ? [{ node: "every node", rejection: record.preFilter }]
    : (record.verdicts ?? []);
  const nodesByReason = new Map<string, string[]>();
  for (const { node, rejection } of verdicts) {
    if (!rejection) continue;
    const reason = `${rejection.detail ?? rejection.reasons.join(", ")} (${rejection.plugin})`;
    const nodes = nodesByReason.get(reason) ?? [];
    nodes.push(node);
    nodesByReason.set(reason, nodes);
  }
  const rejections = [...nodesByReason].map(
    ([reason, nodes]) => `${list(nodes, verbose ? Infinity : 3)}: ${reason}`,
  );
  const scores = totals(record).map(({ node, total }) => {
    const parts = Object.entries(record.scores?.[node] ?? {}).map((part) => part.join(" "));
    return `${node}: ${total} = ${parts.join(" + ")}`;
  });
  return [...rejections, ...scores];
}

/** The sentence itself gives a lone pod's reason. */
function answers(record: EventRecord): string[] {
  if (record.answers.length < 2) return [];
  return record.answers.map(
    (answer) =>
      `${podName(answer.pod)} ${answer.woken ? "wakes" : "sleeps on"}: ${answerReason(answer, record)}`,
  );
}
