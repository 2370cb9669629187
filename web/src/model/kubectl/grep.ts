import { fail, unsupported } from "./failure.ts";
import { Flags } from "./flags.ts";

const FLAGS = ["-i, --ignore-case", "-v, --invert-match", "-E, --extended-regexp"];
const CONTEXT = ["-A, --after-context=N", "-B, --before-context=N"];

/** Patterns cannot repeat, so none can keep the page busy. */
export function grep(words: string[], input = ""): string {
  const flags = new Flags("grep", [...FLAGS, ...CONTEXT], words);
  if (flags.args.length !== 1) fail("grep takes one pattern, and the output of a command");
  const [written] = flags.args;
  if (/[*+?{}()[\]\\]/.test(written))
    unsupported("this pattern", "Use text, . ^ $ and, with -E, |.");
  const source = flags.on("extended-regexp") ? written : written.replaceAll("|", "\\|");
  const pattern = new RegExp(source, flags.on("ignore-case") ? "i" : "");
  const [before, after] = ["before", "after"].map((side) => flags.integer(`${side}-context`) ?? 0);
  const lines = input ? input.replace(/\n$/, "").split("\n") : [];
  const shown: string[] = [];
  let next = 0;
  for (const [index, line] of lines.entries()) {
    if (pattern.test(line) === flags.on("invert-match")) continue;
    if (before + after > 0 && next > 0 && index - before > next) shown.push("--");
    const end = Math.min(index + after + 1, lines.length);
    for (next = Math.max(next, index - before); next < end; next++) shown.push(lines[next]);
  }
  return shown.join("\n");
}
