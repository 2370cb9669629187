import type { Report } from "../../engine/report.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { endingCounts, endingOf } from "../../model/narration/endings.ts";
import { count } from "../../model/narration/phrases.ts";
import { type Line, type Chapter, chapters } from "../../model/narration/chapters.ts";
import { type Styles, wrap } from "./terminal.ts";

export interface StoryOptions {
  verbose: boolean;
  styles: Styles;
  /** The terminal's. Output to a pipe is not wrapped, so that it can be searched. */
  width?: number;
}

/** Without --verbose, a step of a large run shows only its first lines. */
const LINES_PER_STEP = 60;

/** The lines that `schedscope run` prints: the steps, where each pod ended, and the warnings. */
export function tellStory(scenario: Scenario, report: Report, options: StoryOptions): string[] {
  const blocks = [
    heading(scenario),
    ...chapters(report.trace ?? [], options.verbose).map((chapter) =>
      step(chapter, options.verbose),
    ),
    outcome(report),
    tally(report),
    report.warnings.map((text): Line => ({ label: "warning: ", text, style: "notable" })),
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

function step({ title, lines }: Chapter, verbose: boolean): Line[] {
  const shown =
    verbose || lines.length <= LINES_PER_STEP + 10 ? lines : lines.slice(0, LINES_PER_STEP);
  const hidden = lines.length - shown.length;
  const more: Line[] = hidden
    ? [
        {
          label: "  ",
          text: `… and ${count(hidden, "more line")}; --verbose tells all.`,
          style: "faint",
        },
      ]
    : [];
  return [{ text: title, style: "strong" }, ...shown, ...more];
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
        text: node ? `${ending} on ${node}` : ending,
        style: ending === "failed" ? "bad" : "plain",
      });
    else if (node) placed.push({ label, text: `on ${node}`, style: "good" });
    else if (why) pending.push({ label, text: `pending: ${why}`, style: "bad" });
    else untried.push({ label, text: "not tried by the scheduler" });
  }
  const rest = untried.length > 0 ? `, ${untried.length} not tried` : "";
  const summary = `Result: ${count(placed.length, "pod")} placed, ${pending.length} pending${rest}${endingCounts(Object.values(pods))}`;
  return [{ text: summary, style: "strong" }, ...placed, ...pending, ...untried, ...ended];
}

function tally({ expectations }: Report): Line[] {
  if (!expectations) return [];
  const failed = expectations.filter(({ passed }) => !passed).length;
  const text = `Expectations: ${expectations.length - failed} met, ${failed} failed`;
  return [{ text, style: failed ? "bad" : "good" }];
}

function render(
  { label = "", text, style = "plain" }: Line,
  { styles, width }: StoryOptions,
): string[] {
  const room = width ? Math.max(Math.min(width, 120) - label.length, 30) : Infinity;
  return wrap(text, room).map(
    (part, index) => (index ? " ".repeat(label.length) : styles.plain(label)) + styles[style](part),
  );
}
