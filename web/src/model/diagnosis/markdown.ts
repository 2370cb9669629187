import type { Diagnosis } from "../../engine/diagnosis.ts";
import { codeBlock, readableMarkdown } from "../../base/escape.ts";
import { type Line, outlineDiagnosis } from "./outline.ts";

/** For a ticket or a chat. It holds the cluster's own names. */
export function diagnosisAsMarkdown(diagnosis: Diagnosis): string {
  return `# Why Pending?\n\n${linesAsMarkdown(outlineDiagnosis(diagnosis, true))}`;
}

export function linesAsMarkdown(lines: Line[]): string {
  const isListed = (line?: Line) => line?.role === "item" || line?.role === "detail";
  const blocks = withCommandsJoined(lines).map(
    (line, index, all) =>
      (isListed(line) && isListed(all[index - 1]) ? "\n" : "\n\n") + marked(line),
  );
  return `${blocks.join("").trimStart()}\n`;
}

function withCommandsJoined(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (line.role === "command" && last?.role === "command") last.text += `\n${line.text}`;
    else joined.push({ ...line });
  }
  return joined;
}

function marked({ role, text, rank }: Line): string {
  if (role === "command") return codeBlock("sh", text).replace(/^/gm, "    ");
  const lead = {
    title: "## ",
    heading: "### ",
    text: "",
    item: rank ? `${rank}.  ` : "-   ",
    detail: "    - ",
  };
  return lead[role] + readableMarkdown(text);
}
