import { type Catalogue, reasonsIn, sentence } from "../../base/reason.ts";
import type { Diagnosis } from "../../engine/diagnosis.ts";
import { codeBlock, readableMarkdown } from "../../base/escape.ts";
import { type Line, outlineDiagnosis, worded } from "./outline.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** For a ticket or a chat. It holds the cluster's own names. */
export function diagnosisAsMarkdown(diagnosis: Diagnosis, catalogue?: Catalogue): string {
  const title = sentence(reason("Outline.Title"), catalogue);
  return `# ${title}\n\n${linesAsMarkdown(outlineDiagnosis(diagnosis, true), catalogue)}`;
}

export function linesAsMarkdown(lines: Line[], catalogue?: Catalogue): string {
  const isListed = (line?: Line) => line?.role === "item" || line?.role === "detail";
  const blocks = withBlocksJoined(worded(lines, catalogue)).map(
    (line, index, all) =>
      (isListed(line) && isListed(all[index - 1]) ? "\n" : "\n\n") + marked(line),
  );
  return `${blocks.join("").trimStart()}\n`;
}

function withBlocksJoined(lines: Line<string>[]): Line<string>[] {
  const joined: Line<string>[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const isBlock = line.role === "command" || line.role === "figure";
    if (isBlock && last?.role === line.role) last.text += `\n${line.text}`;
    else joined.push({ ...line });
  }
  return joined;
}

function marked({ role, text, rank }: Line<string>): string {
  if (role === "command") return codeBlock("sh", text).replace(/^/gm, "    ");
  if (role === "figure") return codeBlock("text", text);
  const lead = {
    title: "## ",
    heading: "### ",
    text: "",
    item: rank ? `${rank}.  ` : "-   ",
    detail: "    - ",
  };
  return lead[role] + readableMarkdown(text);
}
