import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Report } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { endingCounts, endingOf, narrateEnding } from "../../model/narration/endings.ts";
import { type Line, type Chapter, chapters, titleOf } from "../../model/narration/chapters.ts";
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

/** The lines that `schedscope run` prints: the steps, where each pod ended, and the warnings. */
export function tellStory(scenario: Scenario, report: Report, options: StoryOptions): string[] {
  const blocks = [
    [...heading(scenario), { text: releaseSentence(report.release), style: "faint" } as const],
    ...chapters(report.trace ?? [], options.verbose).map((chapter) =>
      step(chapter, options.verbose),
    ),
    outcome(report),
    report.nodeGroups ? nodeGroupsEnding(report.nodeGroups) : [],
    figures(report, options.verbose),
    tally(report),
    report.warnings.map((text): Line => ({
      label: `${sentence(reason("Story.WarningLabel"))} `,
      text,
      style: "notable",
    })),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => [
      ...(index ? [""] : []),
      ...block.flatMap((line) => render(line, options)),
    ]);
}

function heading({ title, description }: Scenario): Line[] {
  const lines: Line[] = title ? [{ text: title, style: "strong" }] : [];
  return description ? [...lines, { text: description }] : lines;
}

function step(chapter: Chapter, verbose: boolean): Line[] {
  const { lines } = chapter;
  const title: Line = { text: titleOf(chapter), style: "strong" };
  if (verbose || lines.length <= LINES_PER_STEP + 10) return [title, ...lines];
  const rest = lines.slice(LINES_PER_STEP);
  const turns = rest.filter((line) => line.isTurningPoint).slice(-LINES_PER_STEP);
  const text = reason("Story.MoreLines", { count: rest.length - turns.length });
  return [
    title,
    ...lines.slice(0, LINES_PER_STEP),
    { label: "  ", text, style: "faint" },
    ...turns,
  ];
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
