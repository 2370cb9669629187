import type { Report } from "../engine/report.ts";
import type { Scenario } from "../engine/scenario.ts";
import { count } from "../narration/phrases.ts";
import { type Line, type Chapter, chapters } from "./chapters.ts";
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
  const all = Object.entries(pods);
  const placed = all.filter(([, { node }]) => node);
  const pending = all.filter(([, { node }]) => !node);
  const width = all.reduce((widest, [key]) => Math.max(widest, Math.min(key.length, 50)), 0);
  const label = (key: string): string => `  ${key.padEnd(width)}  `;
  const summary = all.length
    ? `${count(placed.length, "pod")} placed, ${pending.length} pending`
    : "there are no pods";
  return [
    { text: `Result: ${summary}`, style: "strong" },
    ...placed.map(([key, { node }]): Line => ({
      label: label(key),
      text: `on ${node}`,
      style: "good",
    })),
    ...pending.map(([key, { message, conditions }]): Line => {
      const why = message ?? conditions?.find(({ status }) => status === "False")?.message;
      return {
        label: label(key),
        text: `pending: ${why ?? "the scheduler has not tried it"}`,
        style: "bad",
      };
    }),
  ];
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
