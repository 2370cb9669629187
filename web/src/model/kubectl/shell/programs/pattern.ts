// The regular expressions of grep, sed and awk. RE2 takes linear time, so none can hang the page.
import { RE2JS } from "re2js";
import { complain, type Process } from "../program.ts";

const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gs;

/** A POSIX pattern in RE2's syntax. In a basic one, `(){}|+?` need a backslash to be operators. */
export function fromPosix(pattern: string, isExtended: boolean): string {
  return pattern.replace(TOKEN, (token, offset: number) => {
    if (token.startsWith("[")) return token.replaceAll("\\", "\\\\");
    if (token === "\\<" || token === "\\>") return "\\b";
    if (token === "*" && offset === 0) return "\\*";
    if (isExtended || !/^\\?[(){}|+?]$/.test(token)) return token;
    return token.length === 1 ? `\\${token}` : token[1];
  });
}

export function compile(process: Process, source: string, ignoresCase = false): RE2JS {
  try {
    return RE2JS.compile(source, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    complain(process, (error as Error).message);
  }
}
