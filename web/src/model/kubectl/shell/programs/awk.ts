// The one use of awk that follows kubectl: to pick some columns of some lines.
import { unsupported } from "../../failure.ts";
import { linesOf, readAll, textOf, type Process, type Program } from "../program.ts";
import { withEscapes } from "./builtins.ts";
import { compile, fromPosix } from "./pattern.ts";

/** `$0`, `$1` and so on, and the line's number. */
type Row = { fields: string[]; number: number };

const VALUE = String.raw`\$\d+|\$NF|N[RF]|\d+|"(?:[^"\\]|\\.)*"`;
const MATCH = new RegExp(String.raw`^(?:(${VALUE}) *(!?)~ *|(!?))/((?:[^/\\]|\\.)*)/$`);
const COMPARISON = new RegExp(String.raw`^(${VALUE}) *([=!<>]=|[<>]) *(${VALUE})$`);

export const awk: Program = {
  names: ["awk"],
  usage: `'[NR>1 && $3=="TEXT" && /PATTERN/] {print $1, $NF}' [FILE…]`,
  flags: ["-F, --field-separator=TEXT"],
  run(process) {
    const [script = "", ...paths] = process.flags.operands;
    const [, condition, printed = ""] =
      /^([^{]*)(?:\{\s*print\b([^};]*);?\s*\})?$/.exec(script.trim()) ?? refuse();
    const alternatives = (condition.trim() || "NR>0")
      .split("||")
      .map((all) => all.split("&&").map((one) => test(process, one.trim())));
    const items = (printed.trim() || "$0").match(new RegExp(`${VALUE}|\\S`, "g")) ?? [];
    if (!items.every((item) => new RegExp(`^(${VALUE}|,)$`).test(item))) refuse();
    const fieldsOf = splitter(process);
    const rows = linesOf(readAll(process, paths)).map((line, index) => ({
      fields: [line, ...fieldsOf(line)],
      number: index + 1,
    }));
    const chosen = rows.filter((row) =>
      alternatives.some((all) => all.every((holds) => holds(row))),
    );
    process.write(textOf(chosen.map((row) => items.map((item) => valueOf(item, row)).join(""))));
  },
};

/** A separator of more than one character is a pattern. */
function splitter(process: Process): (line: string) => string[] {
  const separator = withEscapes(process.flags.text("field-separator") ?? " ");
  if (separator === " ") return (line) => line.match(/\S+/g) ?? [];
  if (separator.length <= 1) return (line) => (line ? line.split(separator) : []);
  const pattern = compile(process, fromPosix(separator, true));
  return (line) => (line ? pattern.split(line, -1) : []);
}

function refuse(): never {
  unsupported("this awk program", `Write awk ${awk.usage}`);
}

function valueOf(item: string, { fields, number }: Row): string {
  if (item === ",") return " ";
  if (item.startsWith('"')) return withEscapes(item.slice(1, -1)).replaceAll('\\"', '"');
  if (item.startsWith("$")) return fields.at(item === "$NF" ? -1 : Number(item.slice(1))) ?? "";
  return item.startsWith("N") ? String(item === "NR" ? number : fields.length - 1) : item;
}

function test(process: Process, condition: string): (row: Row) => boolean {
  const [, subject = "$0", differs, negated, source] = MATCH.exec(condition) ?? [];
  if (source !== undefined) {
    const pattern = compile(process, fromPosix(source, true));
    return (row) => pattern.test(valueOf(subject, row)) === !(differs || negated);
  }
  const [, left, operator, right] = COMPARISON.exec(condition) ?? refuse();
  return (row) => {
    const texts = [left, right].map((item) => valueOf(item, row));
    const [a, b] = texts.every((text) => /^-?\d+(\.\d+)?$/.test(text)) ? texts.map(Number) : texts;
    if (a === b) return ["==", "<=", ">="].includes(operator);
    return operator === "!=" || operator.startsWith(a < b ? "<" : ">");
  };
}
