import type { Call } from "../command.ts";
import { fail, Failure } from "../failure.ts";
import { findKind, groupOf, type Kind } from "../kinds.ts";
import { COMMON, DESCRIPTIONS } from "./descriptions.ts";
import recorded from "./fields.json" with { type: "json" };

interface Field {
  name: string;
  /** The type that has it. */
  owner: string;
  /** Such as `[]core.Toleration`. */
  type: string;
  isRequired: boolean;
  values: string[];
}

const KINDS = new Map(Object.entries(recorded.kinds));
/** A field is written as its type, `!` if it is required, and then the values that it may have. */
const TYPES = new Map<string, Record<string, string>>(Object.entries(recorded.types));
const NO_DESCRIPTION =
  "Not described in this page, which describes the fields that affect scheduling.";
const MOST_VALUES_LISTED = 4;

export function explainField(call: Call, path: string): void {
  const [word, ...names] = path.replace(/\.$/, "").split(".");
  const kind = findKind(call.kinds, word);
  if (!kind) throw new Failure(`the server doesn't have a resource type "${word}"`);
  let type =
    KINDS.get(kind.kind) ??
    fail(`this page has no list of the fields of ${kind.plural}`, "The manual describes them.");
  const group = groupOf(kind.apiVersion);
  const version = kind.apiVersion.replace(/.*\//, "");
  call.print(
    `${group && `GROUP:      ${group}\n`}KIND:       ${kind.kind}\nVERSION:    ${version}\n`,
  );
  let field: Field | undefined;
  for (const name of names) {
    const fields = fieldsOf(type);
    field = fields.find((one) => one.name === name);
    const known = fields.map((one) => one.name).join(", ");
    type = field?.type ?? fail(`field "${name}" does not exist`, known && `There are: ${known}.`);
  }
  const lines = field ? [`FIELD: ${field.name} <${shown(type)}>`, ...enumeration(field), ""] : [];
  const about = [field && descriptionOf(field), DESCRIPTIONS[itemOf(type)]?._].filter(Boolean);
  lines.push("DESCRIPTION:", ...wrapped(about.join(" ") || NO_DESCRIPTION), "");
  const fields = fieldsOf(type);
  const listed = call.flags.on("recursive") ? tree(type, []) : fields.flatMap(described);
  call.print([...lines, ...(fields.length ? ["FIELDS:", ...listed, ""] : [])].join("\n"));
  if (call.cluster.release !== recorded.release)
    call.note(`These are the fields of Kubernetes ${recorded.release}.`);
}

/** For completion: the paths that go one field beyond the last dot. */
export function fieldsAfter(kinds: Kind[], typed: string): string[] {
  const [word, ...names] = typed.split(".").slice(0, -1);
  let type = KINDS.get(findKind(kinds, word)?.kind ?? "") ?? "";
  for (const name of names) type = fieldsOf(type).find((one) => one.name === name)?.type ?? "";
  return fieldsOf(type).map(
    (field) => [word, ...names, field.name].join(".") + (fieldsOf(field.type).length ? "." : ""),
  );
}

function itemOf(type: string): string {
  return type.replace(/.*\]/, "").replace(/^string(?=.)/, "");
}

function shown(type: string): string {
  return type.replace(itemOf(type), itemOf(type).replace(/.*\./, ""));
}

function fieldsOf(type: string): Field[] {
  const owner = itemOf(type);
  return Object.entries(TYPES.get(owner) ?? {}).map(([name, written]) => {
    const [marked, ...values] = written.split(" ");
    return { name, owner, type: marked.replace("!", ""), isRequired: marked.endsWith("!"), values };
  });
}

function descriptionOf({ name, owner }: Field): string | undefined {
  const isOfKind = [...KINDS.values()].includes(owner) || name === "metadata";
  return DESCRIPTIONS[owner]?.[name] ?? (isOfKind ? COMMON[name] : undefined);
}

function enumeration({ values }: Field): string[] {
  return values.length ? ["ENUM:", ...values.map((value) => `    ${value || '""'}`)] : [""];
}

function heading({ name, type, isRequired, values }: Field, indent: string): string[] {
  const listed = values.slice(0, MOST_VALUES_LISTED).map((value) => value || '""');
  if (values.length > MOST_VALUES_LISTED) listed.push("....");
  return [
    `${indent}${name}\t<${shown(type)}>${isRequired ? " -required-" : ""}`,
    ...(listed.length ? [`${indent}enum: ${listed.join(", ")}`] : []),
  ];
}

function described(field: Field): string[] {
  return [...heading(field, "  "), ...wrapped(descriptionOf(field) ?? ""), ""];
}

function tree(type: string, within: string[]): string[] {
  if (within.includes(type)) return [];
  return fieldsOf(type).flatMap((field) => [
    ...heading(field, "  ".repeat(within.length + 1)),
    ...tree(field.type, [...within, type]),
  ]);
}

function wrapped(text: string): string[] {
  return (text.match(/\S.{0,75}(?=\s|$)/g) ?? []).map((line) => `    ${line}`);
}
