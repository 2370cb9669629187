import { bracketedLength } from "../brackets.ts";

const FIRST_LINE_AND_INDENT = /^\{\r?\n( +)"/;
const INDENT_STEPS = [4, 2];

/**
 * As `bracketedLength`, but takes an object that is printed as kubectl or jq would to end at the
 * first brace in its own column. If that is wrong, the value does not parse.
 */
export function lengthByIndentation(content: string): number | undefined {
  const inner = FIRST_LINE_AND_INDENT.exec(content)?.[1].length ?? 0;
  const secondLevel = /\n( +)"[^\n]*[[{]\r?\n( +)\S/.exec(content.slice(0, 500));
  const step = secondLevel ? secondLevel[2].length - secondLevel[1].length : 0;
  if (!INDENT_STEPS.includes(step) || inner < step) return bracketedLength(content);
  const column = inner - step;
  for (let at = 0; (at = content.indexOf("}", at + 1)) > 0;)
    if (content[at - column - 1] === "\n" && !content.slice(at - column, at).trim()) return at + 1;
  return undefined;
}
