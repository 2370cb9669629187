// An outline, dressed for a terminal.
import { type Line, worded } from "../../model/diagnosis/outline.ts";
import { printable, type Styles, stylesFor, wrap } from "./terminal.ts";

const WIDEST = 110;

export function forTerminal(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

export function linesForTerminal(lines: Line[]): string {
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
  if (role === "figure") return [`    ${styles.plain(text)}`];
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
