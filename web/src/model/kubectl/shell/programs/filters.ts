// Programs that turn a text into another.
import { fromBase64, toBase64 } from "../../base64.ts";
import { complain, linesOf, readAll, readFile, textOf } from "../program.ts";
import type { Process, Program } from "../program.ts";
import { withEscapes } from "./builtins.ts";
import { sort } from "./sort.ts";

const COUNTS: Record<string, (text: string) => number> = {
  lines: (text) => text.split("\n").length - 1,
  words: (text) => text.match(/\S+/g)?.length ?? 0,
  bytes: (text) => new TextEncoder().encode(text).length,
};

const wc: Program = {
  names: ["wc"],
  usage: "[FILE…]",
  flags: ["-l, --lines", "-w, --words", "-c, --bytes"],
  run(process) {
    const paths = process.flags.operands;
    const asked = Object.keys(COUNTS).filter((name) => process.flags.on(name));
    const shown = asked.length ? asked : Object.keys(COUNTS);
    const all = readAll(process);
    const rows = paths.map((path) => [readFile(process, path), path]);
    if (paths.length !== 1) rows.push(paths.length ? [all, "total"] : [all]);
    const widest = paths.length ? String(COUNTS.bytes(all)).length : 7;
    const width = shown.length * rows.length === 1 ? 0 : widest;
    for (const [text, ...name] of rows) {
      const counts = shown.map((what) => String(COUNTS[what](text)).padStart(width));
      process.write(`${[...counts, ...name].join(" ")}\n`);
    }
  },
};

/** `pick` is given the count, and the sign that was written before it. */
function someLines(name: string, pick: (lines: string[], count: number, sign: string) => string[]) {
  return {
    names: [name],
    usage: "[FILE…]",
    flags: ["-n, --lines=N"],
    numberFlag: "lines",
    run(process) {
      const count = process.flags.text("lines") ?? "10";
      const paths = process.flags.operands;
      for (const [index, path] of (paths.length ? paths : ["-"]).entries()) {
        const lines = readFile(process, path).match(/[^\n]*\n|[^\n]+/g) ?? [];
        if (paths.length > 1) process.write(`${index ? "\n" : ""}==> ${path} <==\n`);
        process.write(pick(lines, Math.abs(Number(count)), count[0]).join(""));
      }
    },
  } satisfies Program;
}

const head = someLines("head", (lines, count, sign) =>
  lines.slice(0, sign === "-" ? Math.max(lines.length - count, 0) : count),
);
const tail = someLines("tail", (lines, count, sign) =>
  lines.slice(Math.max(sign === "+" ? count - 1 : lines.length - count, 0)),
);

const uniq: Program = {
  names: ["uniq"],
  usage: "[FILE]",
  flags: ["-c, --count", "-d, --repeated", "-u, --unique"],
  run(process) {
    const { flags } = process;
    const runs: { line: string; count: number }[] = [];
    for (const line of linesOf(readAll(process))) {
      if (runs.at(-1)?.line !== line) runs.push({ line, count: 0 });
      runs[runs.length - 1].count++;
    }
    const lines = runs
      .filter(({ count }) => !flags.on(count > 1 ? "unique" : "repeated"))
      .map(({ line, count }) => (flags.on("count") ? `${String(count).padStart(7)} ` : "") + line);
    process.write(textOf(lines));
  },
};

const cut: Program = {
  names: ["cut"],
  usage: "-d CHARACTER -f 1,3-5 [FILE…]",
  flags: ["-d, --delimiter=CHARACTER", "-f, --fields=LIST", "-c, --characters=LIST"],
  run(process) {
    const { flags } = process;
    const delimiter = flags.text("characters") ? "" : (flags.text("delimiter") ?? "\t");
    const ranges = (flags.text("fields") ?? flags.text("characters") ?? "")
      .split(",")
      .map((range) => {
        if (!/^(\d+|\d+-\d*|-\d+)$/.test(range))
          complain(process, "give -f or -c a list like 1,3-5");
        const [first, last = first] = range.split("-");
        return [Number(first), Number(last || Infinity)];
      });
    const isWanted = (_: string, index: number) =>
      ranges.some(([first, last]) => index + 1 >= first && index < last);
    const lines = linesOf(readAll(process)).map((line) =>
      line.includes(delimiter) ? line.split(delimiter).filter(isWanted).join(delimiter) : line,
    );
    process.write(textOf(lines));
  },
};

const CLASSES = new Map([
  ["space", " \t\n"],
  ["blank", " \t"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["digit", "0-9"],
]);

function charactersOf(process: Process, set = ""): string[] {
  const spelled = withEscapes(set)
    .replace(
      /\[:(\w+):\]/g,
      (all, name: string) => CLASSES.get(name) ?? complain(process, `no ${all}`),
    )
    .replace(/([ -~])-([ -~])/g, (_, first: string, last: string) => {
      const [from, to] = [first.charCodeAt(0), last.charCodeAt(0)];
      return String.fromCharCode(...Array.from({ length: to - from + 1 }, (_, i) => from + i));
    });
  return [...spelled];
}

const tr: Program = {
  names: ["tr"],
  usage: "CHARACTERS [REPLACEMENTS]",
  flags: ["-d, --delete", "-s, --squeeze-repeats"],
  run(process) {
    const { flags } = process;
    const [from, to] = [0, 1].map((index) => charactersOf(process, flags.operands[index]));
    const squeezed = !flags.on("squeeze-repeats") ? [] : to.length ? to : from;
    if (!flags.on("delete") && to.length + squeezed.length === 0)
      complain(process, "missing operand");
    const changed = [...readAll(process, [])].flatMap((character) => {
      const index = from.indexOf(character);
      if (index < 0) return character;
      return flags.on("delete") ? [] : (to[index] ?? to.at(-1) ?? character);
    });
    const kept = changed.filter((one, at) => one !== changed[at - 1] || !squeezed.includes(one));
    process.write(kept.join(""));
  },
};

const base64: Program = {
  names: ["base64"],
  usage: "[FILE]",
  flags: ["-d, --decode", "-w, --wrap=N"],
  run(process) {
    const { flags, write } = process;
    const text = readAll(process);
    if (flags.on("decode")) return write(fromBase64(text) ?? complain(process, "invalid input"));
    const width = Math.min(flags.integer("wrap") ?? 76, 10_000);
    const encoded = toBase64(text);
    write(width > 0 ? encoded.replace(new RegExp(`.{1,${width}}`, "g"), "$&\n") : encoded);
  },
};

export const FILTERS = [wc, head, tail, sort, uniq, cut, tr, base64];
