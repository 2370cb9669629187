import { RE2JS } from "re2js";
import { complain, linesOf, readFile, textOf, type Process, type Program } from "../program.ts";
import { compile, fromPosix } from "./pattern.ts";

export const grep: Program = {
  names: ["grep", "egrep"],
  usage: "PATTERN [FILE…]",
  flags: [
    "-i, --ignore-case",
    "-v, --invert-match",
    "-c, --count",
    "-E, --extended-regexp",
    "-P, --perl-regexp",
    "-F, --fixed-strings",
    "-e, --regexp=PATTERN",
    "-w, --word-regexp",
    "-x, --line-regexp",
    "-o, --only-matching",
    "-n, --line-number",
    "-l, --files-with-matches",
    "-q, --quiet",
    "-m, --max-count=N",
    "-A, --after-context=N",
    "-B, --before-context=N",
    "-C, --context=N",
    "--color[=WHEN]",
  ],
  numberFlag: "context",
  run(process) {
    const { flags, write } = process;
    const paths = [...flags.operands];
    const written = flags.all("regexp").length ? flags.all("regexp") : paths.splice(0, 1);
    if (written.length === 0) complain(process, "no pattern is given");
    const pattern = patternOf(process, written);
    let status = 1;
    for (const path of paths.length ? paths : ["-"]) {
      const lines = linesOf(readFile(process, path));
      const hits = [...lines.keys()]
        .filter((index) => pattern.test(lines[index]) !== flags.on("invert-match"))
        .slice(0, flags.integer("max-count"));
      if (hits.length > 0) status = 0;
      const names = paths.length > 1 ? [path] : [];
      const marked = (index: number, text: string, mark = ":") =>
        [...names, ...(flags.on("line-number") ? [index + 1] : []), text].join(mark);
      if (flags.on("quiet")) continue;
      if (flags.on("files-with-matches")) write(hits.length ? `${path}\n` : "");
      else if (flags.on("count")) write(`${[...names, hits.length].join(":")}\n`);
      else if (flags.on("only-matching"))
        write(textOf(hits.flatMap((at) => matches(pattern, lines[at]).map((x) => marked(at, x)))));
      else write(textOf(inContext(process, lines, hits, marked)));
    }
    return status;
  },
};

function patternOf(process: Process, written: string[]): RE2JS {
  const { flags, name } = process;
  const isExtended = name === "egrep" || flags.on("extended-regexp");
  const sources = written.map((one) => {
    if (flags.on("fixed-strings")) return RE2JS.quote(one);
    return flags.on("perl-regexp") ? one : fromPosix(one, isExtended);
  });
  let source = sources.join("|");
  if (flags.on("word-regexp")) source = `\\b(?:${source})\\b`;
  if (flags.on("line-regexp")) source = `^(?:${source})$`;
  return compile(process, source, flags.on("ignore-case"));
}

function matches(pattern: RE2JS, line: string): string[] {
  const found: string[] = [];
  for (const matcher = pattern.matcher(line); matcher.find();) found.push(matcher.group() ?? "");
  return found.filter(Boolean);
}

function inContext(
  { flags }: Process,
  lines: string[],
  hits: number[],
  marked: (index: number, text: string, mark: string) => string,
): string[] {
  const asked = ["before", "after"].map(
    (side) => flags.integer(`${side}-context`) ?? flags.integer("context"),
  );
  const [before, after] = asked.map((count) => Math.max(count ?? 0, 0));
  const separates = asked.some((count) => count !== undefined);
  const isHit = new Set(hits);
  const shown: string[] = [];
  let next = 0;
  for (const index of hits) {
    if (separates && next > 0 && index - before > next) shown.push("--");
    const end = Math.min(index + after + 1, lines.length);
    for (next = Math.max(next, index - before); next < end; next++)
      shown.push(marked(next, lines[next], isHit.has(next) ? ":" : "-"));
  }
  return shown;
}
