import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Report } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import type { TracedRun } from "../../model/library/traced-run.ts";
import { endingCounts, endingOf, narrateEnding } from "../../model/narration/endings.ts";
import { headingsAndLines, type Line, titleOf } from "../../model/narration/chapters.ts";
import { nodeGroupsEnding } from "../../model/narration/node-groups.ts";
import { summaryHeading, summaryRows } from "../../model/narration/summary.ts";
import { releaseSentence } from "../../model/store/release-words.ts";
import { type Styles, wrap } from "./terminal.ts";
import english from "../../model/narration/story.txt";

const reason = reasonsIn(english);

export interface StoryOptions {
  verbose: boolean;
  styles: Styles;
  /** The terminal's. Output to a pipe is not wrapped, so that it can be searched. */
  width?: number;
}

/** Without --verbose, a step of a large run shows only its first lines. */
const LINES_PER_STEP = 60;
const WORKLOADS_IN_SUMMARY = 6;
const BLANK: Line = { text: "" };

/** The lines that `schedscope run` prints: the steps, where each pod ended, and the warnings. */
export function* tellStory(
  scenario: Scenario,
  run: TracedRun,
  options: StoryOptions,
): Generator<string> {
  for (const line of story(scenario, run, options.verbose)) yield* render(line, options);
}

function* story(
  scenario: Scenario,
  { report, records }: TracedRun,
  verbose: boolean,
): Generator<Line> {
  yield* heading(scenario);
  yield { text: releaseSentence(report.release), style: "faint" };
  yield* steps(records, verbose);
  const blocks = [
    outcome(report),
    report.nodeGroups ? nodeGroupsEnding(report.nodeGroups) : [],
    figures(report, verbose),
    tally(report),
    report.warnings.map((text): Line => ({
      label: `${sentence(reason("Story.WarningLabel"))} `,
      text,
      style: "notable",
    })),
  ];
  for (const block of blocks) if (block.length > 0) yield* [BLANK, ...block];
}

function heading({ title, description }: Scenario): Line[] {
  const lines: Line[] = title ? [{ text: title, style: "strong" }] : [];
  return description ? [...lines, { text: description }] : lines;
}

function* steps(records: Iterable<TraceRecord>, verbose: boolean): Generator<Line> {
  let told = 0;
  let rest = new RestOfStep();
  for (const part of headingsAndLines(records, verbose)) {
    if ("step" in part) {
      yield* [...rest.lines(), BLANK, { text: titleOf(part), style: "strong" } as const];
      [told, rest] = [0, new RestOfStep()];
    } else if (verbose || told++ < LINES_PER_STEP) yield part;
    else rest.add(part);
  }
  yield* rest.lines();
}

/** What follows a step's first lines: all of it if it is little, or else its last turning points. */
class RestOfStep {
  static readonly #LITTLE = 10;
  readonly #first: Line[] = [];
  readonly #turns: Line[] = [];
  #count = 0;

  add(line: Line): void {
    if (++this.#count <= RestOfStep.#LITTLE) this.#first.push(line);
    if (line.isTurningPoint && this.#turns.push(line) > LINES_PER_STEP) this.#turns.shift();
  }

  lines(): Line[] {
    if (this.#count <= RestOfStep.#LITTLE) return this.#first;
    const text = reason("Story.MoreLines", { count: this.#count - this.#turns.length });
    return [{ label: "  ", text, style: "faint" }, ...this.#turns];
  }
}

function outcome({ pods }: Report): Line[] {
  const width = Object.keys(pods).reduce(
    (widest, key) => Math.max(widest, Math.min(key.length, 50)),
    0,
  );
  const [placed, pending, untried, ended]: Line[][] = [[], [], [], []];
  for (const [key, pod] of Object.entries(pods)) {
    const { node, message, conditions } = pod;
    const ending = endingOf(pod);
    const label = `  ${key.padEnd(width)}  `;
    const why = message ?? conditions?.find(({ type }) => type === "PodScheduled")?.message;
    if (ending)
      ended.push({
        label,
        text: narrateEnding(ending, node),
        style: ending === "failed" ? "bad" : "plain",
      });
    else if (node) placed.push({ label, text: reason("Outcome.PodOn", { node }), style: "good" });
    else if (why)
      pending.push({ label, text: reason("Outcome.PodPending", { message: why }), style: "bad" });
    else untried.push({ label, text: reason("Outcome.PodNotTried") });
  }
  const counts = [
    reason("Outcome.Placed", { count: placed.length }),
    reason("Outcome.Pending", { count: pending.length }),
    ...(untried.length > 0 ? [reason("Outcome.NotTried", { count: untried.length })] : []),
    ...endingCounts(Object.values(pods)),
  ];
  const summary = reason("Outcome.Result", { counts });
  return [{ text: summary, style: "strong" }, ...placed, ...pending, ...untried, ...ended];
}

function figures({ summary }: Report, verbose: boolean): Line[] {
  const rows = summaryRows(summary, verbose ? Infinity : WORKLOADS_IN_SUMMARY);
  const width = Math.max(...rows.map(({ title }) => sentence(title).length));
  const lines = rows.flatMap(({ title, lines }) =>
    lines.map((text, index) => ({
      label: `  ${(index ? "" : sentence(title)).padEnd(width)}  `,
      text,
    })),
  );
  return [{ text: summaryHeading(summary), style: "strong" }, ...lines];
}

function tally({ expectations }: Report): Line[] {
  if (!expectations) return [];
  const failed = expectations.filter(({ passed }) => !passed).length;
  const text = reason("Outcome.Expectations", { met: expectations.length - failed, failed });
  return [{ text, style: failed ? "bad" : "good" }];
}

function render(
  { label = "", text, style = "plain" }: Line,
  { styles, width }: StoryOptions,
): string[] {
  const room = width ? Math.max(Math.min(width, 120) - label.length, 30) : Infinity;
  return wrap(sentence(text), room).map(
    (part, index) => (index ? " ".repeat(label.length) : styles.plain(label)) + styles[style](part),
  );
}
