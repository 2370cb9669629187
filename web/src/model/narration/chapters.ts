import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { AttemptRecord, EventRecord, ObjectRecord, TraceRecord } from "../../engine/trace.ts";
import { totals } from "./attempts.ts";
import { cycleDetails, withoutEchoes } from "./group-story.ts";
import { narration } from "./narrate.ts";
import { whyRejected } from "./obstacles.ts";
import { podName } from "./phrases.ts";
import { answerReason, eventAsLogged } from "./wake-ups.ts";
import { startsPod } from "../store/beats.ts";
import english from "./story.txt";

const reason = reasonsIn(english);

export interface Line {
  /** Stands before the text, which wraps beside it. */
  label?: string;
  text: Reason | string;
  /** It is told even where a long step is cut short. */
  isTurningPoint?: boolean;
  style?: "plain" | "strong" | "faint" | "good" | "bad" | "notable";
}

export interface Heading {
  step: number;
  /** What the step does. */
  note: Reason | string;
}

export interface Chapter extends Heading {
  lines: Line[];
}

/** Without --verbose, how many nodes or pods are listed under one sentence. */
const DETAILS = 5;
const CLOCK_WIDTH = 10;

/** The trace, step by step. Without `verbose`, what goes without saying is left out. */
export function chapters(trace: Iterable<TraceRecord>, verbose: boolean): Chapter[] {
  const found: Chapter[] = [];
  for (const part of headingsAndLines(trace, verbose)) {
    if ("step" in part) found.push({ ...part, lines: [] });
    else found[found.length - 1].lines.push(part);
  }
  return found;
}

/** The same as the records come. A start in which nothing is told has no heading. */
export function* headingsAndLines(
  trace: Iterable<TraceRecord>,
  verbose: boolean,
): Generator<Heading | Line> {
  let start: Heading | undefined = { step: 0, note: "" };
  let isFirst = true;
  for (const part of everyPart(trace, verbose)) {
    if ("step" in part && isFirst) start = part;
    else {
      if (start && !("step" in part)) yield start;
      start = undefined;
      yield part;
    }
    isFirst = false;
  }
}

function* everyPart(trace: Iterable<TraceRecord>, verbose: boolean): Generator<Heading | Line> {
  const created: ObjectRecord[] = [];
  for (const record of withoutEchoes(trace, verbose)) {
    if (!verbose && record.type === "object" && record.verb === "created") created.push(record);
    else if (verbose || !isRoutine(record)) {
      yield* creationLines(created.splice(0));
      if (record.type === "step") yield { step: record.step, note: narration(record) };
      else yield* linesOf(record, verbose);
    }
  }
  yield* creationLines(created);
}

function linesOf(record: TraceRecord, verbose: boolean): Line[] {
  const line: Line = { label: clock(record), text: narration(record), style: styleOf(record) };
  if (record.type === "nodeGroup") line.isTurningPoint = true;
  const label = " ".repeat(CLOCK_WIDTH + 4);
  return [line, ...details(record, verbose).map((text): Line => ({ label, text, style: "faint" }))];
}

/** For objects that are created one after another. */
function creationLines(created: ObjectRecord[]): Line[] {
  if (created.length > 3) return [{ label: clock(created[0]), text: narrateCreations(created) }];
  return created.flatMap((record) => (isRoutine(record) ? [] : linesOf(record, false)));
}

export function runTitle({ title }: Scenario): string {
  return title ?? sentence(reason("Story.Untitled"));
}

/** `Start`, `Step 2`. */
export function stepLabel(step: number): Reason {
  return step ? reason("Story.Step", { step }) : reason("Story.Start");
}

export function titleOf({ step, note }: Heading): Reason {
  return note ? reason("Story.Chapter", { label: stepLabel(step), note }) : stepLabel(step);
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

function narrateCreations(created: ObjectRecord[]): Reason {
  const objects = [...groupBy(created, ({ object }) => object.kind)].map(([kind, all]) =>
    reason("Story.ObjectsOfKind", { count: all.length, kind, kinds: pluralOfKind(kind) }),
  );
  return created.some(({ actor }) => actor === "user")
    ? reason("Story.Created", { objects })
    : reason("Story.CreatedByControllers", { objects });
}

/** As Kubernetes forms it, in every language: `PriorityClasses`, `NetworkPolicies`. */
function pluralOfKind(kind: string): string {
  return `${kind.replace(/s$/, "se").replace(/(?<![aeiou])y$/, "ie")}s`;
}

function styleOf(record: TraceRecord): Line["style"] {
  if (record.type === "attempt") return (record.chosen ?? record.node) ? "good" : "bad";
  if (record.type === "groupCycle") return record.outcome === "scheduled" ? "good" : "bad";
  if (record.type === "event" && record.answers.some(({ woken }) => woken)) return "notable";
  if (record.type === "preempt") return "notable";
  if (record.type === "nodeGroup")
    return ["noScaleUp", "upgradeStalled"].includes(record.action) ? "bad" : "notable";
  if (record.type === "refusal") return "bad";
  return record.type === "binding" && record.stage === "failed" ? "bad" : "plain";
}

function details(record: TraceRecord, verbose: boolean): Line["text"][] {
  const all =
    record.type === "attempt"
      ? attemptDetails(record, verbose)
      : record.type === "event"
        ? [eventAsLogged(record), ...answers(record)]
        : record.type === "groupCycle"
          ? cycleDetails(record, verbose)
          : [];
  if (verbose || all.length <= DETAILS + 1) return all;
  return [...all.slice(0, DETAILS), reason("Story.MoreDetails", { count: all.length - DETAILS })];
}

function attemptDetails(record: AttemptRecord, verbose: boolean): Line["text"][] {
  if (!verbose && (record.chosen ?? record.node)) return [];
  const verdicts = record.preFilter
    ? [{ node: reason("Story.EveryNode"), rejection: record.preFilter }]
    : (record.verdicts ?? []);
  const rejected = verdicts.flatMap(({ node, rejection }) =>
    rejection ? { node, why: whyRejected(rejection), plugin: rejection.plugin } : [],
  );
  const rejections = [...groupBy(rejected, ({ plugin, why }) => `${plugin} ${why}`).values()].map(
    (alike) => {
      const nodes = firstFew(
        alike.map(({ node }) => node),
        verbose ? Infinity : 3,
      );
      return reason("Story.Rejection", { nodes, why: alike[0].why, plugin: alike[0].plugin });
    },
  );
  const scores = totals(record).map(({ node, total }) => {
    const parts = Object.entries(record.scores?.[node] ?? {}).map((part) => part.join(" "));
    return `${node}: ${total} = ${parts.join(" + ")}`;
  });
  return [...rejections, ...scores];
}

/** The sentence itself gives a lone pod's reason. */
function answers(record: EventRecord): Reason[] {
  if (record.answers.length < 2) return [];
  return record.answers.map((answer) =>
    reason(answer.woken ? "Story.Wakes" : "Story.SleepsOn", {
      pod: podName(answer.pod),
      why: answerReason(answer, record),
    }),
  );
}
