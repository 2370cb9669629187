// The formats of `-o` that show whole objects, or parts of them.
import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from "js-yaml";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { fail, unsupported } from "../failure.ts";
import type { Flags } from "../flags.ts";
import { list, withSortedKeys } from "../json.ts";
import { compileTemplate } from "../jsonpath/paths.ts";
import { fullName } from "../kinds.ts";

/** Gives all that is printed for one object or List, with its last line break if it has one. */
export type Printer = (object: Manifest) => string;

const FORMATS =
  "go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile,yaml";

/** `-o NAME=ARGUMENT`. */
export function formatOf(flags: Flags): { name: string; argument: string } {
  const [, name = "", argument] = /^([^=]*)(?:=(.*))?$/s.exec(flags.text("output") ?? "") ?? [];
  return { name: name.toLowerCase(), argument: argument ?? flags.text("template") ?? "" };
}

/** Nothing without `-o`. `others` are the command's own formats, for the error. */
export function printerFor(flags: Flags, others: string[] = []): Printer | undefined {
  const { name, argument } = formatOf(flags);
  if (!name || others.includes(name)) return undefined;
  if (name === "yaml") return toYaml;
  if (name === "json") return toJson;
  if (name === "name")
    return (object) =>
      itemsOf(object)
        .map((one) => `${fullName(one)}\n`)
        .join("");
  if (name === "jsonpath" || name === "jsonpath-as-json") {
    if (!argument) fail("template format specified but no template given");
    const find = compileTemplate(argument);
    const write = name === "jsonpath" ? (found: Json[]) => found.map(inLine).join(" ") : toJson;
    return (object) => find(object).map(write).join("");
  }
  const allowed = [...FORMATS.split(","), ...others].sort();
  if (others.includes("custom-columns")) allowed.splice(1, 0, "custom-columns-file");
  if (allowed.includes(name)) unsupported(`-o ${name}`, "Use -o jsonpath= or -o custom-columns=.");
  fail(
    `unable to match a printer suitable for the output format "${flags.text("output")}", allowed formats are: ${allowed.join()}`,
  );
}

export function listOf(items: Manifest[]): Manifest {
  return { apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } };
}

function itemsOf(object: Manifest): Manifest[] {
  return object.kind === "List" ? (list(object, "items") as Manifest[]) : [object];
}

const OBJECTS_BETWEEN_PAUSES = 100;

/** A long list is written in parts, so that the page stays responsive. */
export async function printList(objects: Manifest[], printer: Printer): Promise<string> {
  const write = [toYaml, toJson].find((one) => one === printer);
  if (!write || objects.length === 0) return printer(listOf(objects));
  const parts: string[] = [];
  for (let start = 0; start < objects.length; start += OBJECTS_BETWEEN_PAUSES) {
    if (start > 0) await new Promise((resume) => setTimeout(resume));
    parts.push(write(objects.slice(start, start + OBJECTS_BETWEEN_PAUSES)).slice(0, -1));
  }
  const inside = (array: string) => array.slice(1, -2).replaceAll("\n", "\n    ");
  const items =
    write === toJson ? ` [${parts.map(inside).join(",")}\n    ]` : `\n${parts.join("\n")}`;
  return write(listOf([])).replace(" []", () => items);
}

function inLine(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(withSortedKeys(value));
}

export function toJson(value: Json): string {
  return `${JSON.stringify(withSortedKeys(value), null, 4)}\n`;
}

/** kubectl has double quotes for what would read as another type, and single ones for the rest. */
const quoteAsKubectl: ScalarStyleRule = (layout) => {
  if (
    layout.style === SCALAR_STYLE.SINGLE_QUOTED &&
    /^([\w.+~][-\w.:+]*|-[\d.]+|)$/.test(layout.node.value)
  )
    layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};

export function toYaml(value: Json): string {
  return dump(withSortedKeys(value), {
    lineWidth: -1,
    noRefs: true,
    seqNoIndent: true,
    scalarStyleRules: [...Object.values(DEFAULT_SCALAR_STYLE_RULES), quoteAsKubectl],
  });
}
