import type { Input } from "../../input/read.ts";
import { withOption } from "../../input/release-option.ts";
import { linesAsMarkdown } from "../../model/diagnosis/markdown.ts";
import { upgradeOf } from "../../model/library/upgrade.ts";
import { outlineUpgrade } from "../../model/upgrade/outline.ts";
import type { Command } from "./arguments.ts";
import { forTerminal, linesForTerminal } from "./lines.ts";
import { jsonForTerminal } from "./terminal.ts";

/** `schedscope upgrade`. Resolves to its output. */
export async function upgrade(input: Input, command: Command): Promise<string> {
  const { to, allowCode, json, markdown, verbose } = command;
  const found = await upgradeOf(withOption(input, "to", "--to"), to, allowCode);
  if (json) return `${jsonForTerminal(found)}\n`;
  for (const { path, before, after } of found.differences) {
    for (const side of [before, after]) {
      if (path && side.message) side.message = input.place({ message: side.message, path }).message;
    }
  }
  const lines = outlineUpgrade(found, verbose);
  return markdown ? forTerminal(linesAsMarkdown(lines)) : `${linesForTerminal(lines)}\n`;
}
