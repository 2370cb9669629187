import { unsupported } from "../../failure.ts";
import { complain, linesOf, readAll, textOf, type Process, type Program } from "../program.ts";
import { compile, fromPosix } from "./pattern.ts";

interface Line {
  text: string;
  number: number;
  isLast: boolean;
  isDeleted: boolean;
  before: string[];
  after: string[];
}

type Instruction = (line: Line) => void;

const LONGEST_LINE = 1_000_000;
const ADDRESS = String.raw`(\d+|\$|/(?:[^/\\]|\\.)*/)`;
const PART = String.raw`((?:(?!\5)[^\\]|\\.)*)\5`;
const INSTRUCTION = new RegExp(
  String.raw`(?:${ADDRESS}(?:,${ADDRESS})?)? *(!?)([dp]|s([^\s\w\\])${PART}${PART}([gipI]*)|[aic][^\n]+) *(?:[;\n]\s*|$)`,
  "sy",
);

export const sed: Program = {
  names: ["sed"],
  usage: "'[ADDRESS[,ADDRESS]] s/OLD/NEW/g | d | p | a TEXT | i TEXT | c TEXT' [FILE…]",
  flags: [
    "-i, --in-place",
    "-n, --quiet",
    "-E, --regexp-extended",
    "-r, --regexp-extended",
    "-e, --expression=SCRIPT",
  ],
  run(process) {
    const { flags, home, write } = process;
    const paths = [...flags.operands];
    const scripts = flags.all("expression").length ? flags.all("expression") : paths.splice(0, 1);
    if (scripts.length === 0) complain(process, "no script is given");
    const edited = (files: string[]) => {
      const instructions = scripts.flatMap((script) => parse(process, script.trimStart()));
      const lines = linesOf(readAll(process, files)).flatMap((text, index, all) => {
        const place = { number: index + 1, isLast: index === all.length - 1 };
        const line: Line = { text, ...place, isDeleted: false, before: [], after: [] };
        for (const instruction of instructions) if (!line.isDeleted) instruction(line);
        const kept = line.isDeleted || flags.on("quiet") ? [] : [line.text];
        return [...line.before, ...kept, ...line.after];
      });
      return textOf(lines);
    };
    if (!flags.on("in-place")) return write(edited(paths));
    if (paths.length === 0) complain(process, "no input files");
    for (const path of paths) home.write(path, edited([path]));
  },
};

function parse(process: Process, script: string): Instruction[] {
  const instructions: Instruction[] = [];
  for (INSTRUCTION.lastIndex = 0; INSTRUCTION.lastIndex < script.length;) {
    const [, first, last, negated, verb, , old, replacement, options] =
      INSTRUCTION.exec(script) ?? unsupported("this sed script", `Write sed ${sed.usage}`);
    const isChosen = range(process, first, last);
    const act = old === undefined ? action(verb) : substitution(process, old, replacement, options);
    instructions.push((line) => (isChosen(line) === !negated ? act(line) : undefined));
  }
  return instructions;
}

function patternOf(process: Process, written: string, ignoresCase = false) {
  return compile(process, fromPosix(written, process.flags.on("regexp-extended")), ignoresCase);
}

function range(process: Process, first?: string, last?: string): (line: Line) => boolean {
  const [starts, ends] = [first, last].map((address): ((line: Line) => boolean) => {
    if (address === undefined) return () => true;
    if (address === "$") return ({ isLast }) => isLast;
    if (!address.startsWith("/")) return ({ number }) => number === Number(address);
    const pattern = patternOf(process, address.slice(1, -1));
    return ({ text }) => pattern.test(text);
  });
  let isInside = false;
  return (line) => {
    const isChosen = isInside || starts(line);
    if (isInside) isInside = !ends(line);
    else if (isChosen && last) isInside = !(Number(last) <= line.number);
    return isChosen;
  };
}

function action(verb: string): Instruction {
  const text = unescaped(verb.slice(1).trimStart());
  return (line) => {
    if (verb === "p") line.before.push(line.text);
    else if (verb !== "d") (verb.startsWith("a") ? line.after : line.before).push(text);
    line.isDeleted = /^[dc]/.test(verb);
  };
}

function substitution(process: Process, old: string, replacement: string, options: string) {
  const pattern = patternOf(process, old, /i/i.test(options));
  return (line: Line) => {
    const matcher = pattern.matcher(line.text);
    let [result, end, count] = ["", 0, 0];
    while ((count === 0 || options.includes("g")) && matcher.find()) {
      result += line.text.slice(end, matcher.start());
      result += replacement.replace(/&|\\./gs, (mark) => {
        const group = mark === "&" ? 0 : "0123456789".indexOf(mark[1]);
        if (group > pattern.groupCount()) complain(process, `invalid reference ${mark}`);
        return group < 0 ? unescaped(mark) : (matcher.group(group) ?? "");
      });
      if (result.length > LONGEST_LINE) complain(process, "a line has grown too long");
      [end, count] = [matcher.end(), count + 1];
    }
    line.text = result + line.text.slice(end);
    if (count > 0 && options.includes("p")) line.before.push(line.text);
  };
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, (_, letter: string) => ({ n: "\n", t: "\t" })[letter] ?? letter);
}
