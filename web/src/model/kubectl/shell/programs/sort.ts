import { complain, linesOf, readAll, textOf, type Process, type Program } from "../program.ts";

type Order = (a: string, b: string) => number;

export const sort: Program = {
  names: ["sort"],
  usage: "[FILE…]",
  flags: [
    "-r, --reverse",
    "-n, --numeric-sort",
    "-f, --ignore-case",
    "-u, --unique",
    "-k, --key=FIRST,LAST",
    "-t, --field-separator=CHARACTER",
  ],
  run(process) {
    const { flags } = process;
    const keys = flags.all("key").length ? flags.all("key") : ["1"];
    const orders = keys.map((key) => orderBy(process, key));
    const byKeys: Order = (a, b) => orders.reduce((found, order) => found || order(a, b), 0);
    const isUnique = flags.on("unique");
    const tieBreak = isUnique ? 0 : flags.on("reverse") ? -1 : 1;
    const lines = linesOf(readAll(process)).sort(
      (a, b) => byKeys(a, b) || tieBreak * compare(a, b),
    );
    const isKept = (line: string, at: number) => !isUnique || !at || byKeys(lines[at - 1], line);
    process.write(textOf(lines.filter(isKept)));
  },
};

/** A key with options of its own takes none from the flags. */
function orderBy(process: Process, key: string): Order {
  const { flags } = process;
  const [, first, early, last, late = ""] =
    /^([1-9]\d*)([nrf]*)(?:,(\d+)([nrf]*))?$/.exec(key) ??
    complain(process, "write a key as 2, 2,3 or 2nr");
  const own = early + late;
  const has = (letter: string, flag: string) => (own ? own.includes(letter) : flags.on(flag));
  const [isNumeric, foldsCase] = [has("n", "numeric-sort"), has("f", "ignore-case")];
  const direction = has("r", "reverse") ? -1 : 1;
  const separator = flags.text("field-separator");
  const valueOf = (line: string) => {
    // Without a separator, a field starts with the blanks before it.
    const fields = line.split(separator ?? /(?<=\S)(?=\s)/);
    const text = fields.slice(Number(first) - 1, Number(last ?? Infinity)).join(separator ?? "");
    if (isNumeric) return Number(/^\s*-?\d*\.?\d+/.exec(text)?.[0] ?? 0);
    return foldsCase ? text.toUpperCase() : text;
  };
  return (a, b) => direction * compare(valueOf(a), valueOf(b));
}

function compare(a: string | number, b: string | number): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
