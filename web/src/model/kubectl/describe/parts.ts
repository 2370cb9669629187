// Lines that several kinds' descriptions share. A tab ends a cell; see `align`.
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { isMapping } from "../../../input/values.ts";
import type { Cluster } from "../cluster.ts";
import {
  at,
  controllerOf,
  list,
  map,
  nameOf,
  namespaceOf,
  show,
  sortedEntries,
  text,
} from "../json.ts";
import { longDate } from "../print/layout.ts";
import { labelsText, pairs } from "../selectors.ts";

export interface Surroundings {
  now: number;
  /** Every object of a kind, fetched once for a command. */
  all: (kind: string) => Promise<Manifest[]>;
  view: Cluster["view"];
  nodeGroups: Cluster["nodeGroups"];
}

export type Describer = (object: Manifest, around: Surroundings) => string[] | Promise<string[]>;

export function indent(lines: string[], by = "  "): string[] {
  return lines.map((line) => by + line);
}

/** One value a line, beside the title. */
export function listed(title: string, values: string[]): string[] {
  if (values.length === 0) return [`${title}:\t<none>`];
  return values.map((value, index) => `${index ? "" : `${title}:`}\t${value}`);
}

/** Indented lines below the title. */
export function section(title: string, lines: string[], by?: string): string[] {
  return lines.length ? [`${title}:`, ...indent(lines, by)] : [`${title}:\t<none>`];
}

export function ifAny(title: string, value: string): string[] {
  return value ? [`${title}:\t${value}`] : [];
}

export function headed(titles: string[], rows: string[][]): string[] {
  const rules = titles.map((title) => "-".repeat(title.length));
  return [titles, rules, ...rows].map((row) => row.join("\t"));
}

export function identity(object: Manifest): string[] {
  return [`Name:\t${nameOf(object)}`, `Namespace:\t${namespaceOf(object)}`];
}

export function created(object: Manifest): string {
  return `CreationTimestamp:\t${longDate(text(object, "metadata.creationTimestamp"))}`;
}

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

export function annotations(object: Json): string[] {
  const all = pairs(map(object, "metadata.annotations"), ": ");
  const shown = all.filter((pair) => !pair.startsWith(LAST_APPLIED));
  return listed(
    "Annotations",
    shown.flatMap((pair) => pair.trimEnd().split("\n")),
  );
}

export function tags(object: Json): string[] {
  return [...listed("Labels", pairs(map(object, "metadata.labels"))), ...annotations(object)];
}

export function controlledBy(object: Json): string[] {
  const owner = controllerOf(object);
  return ifAny("Controlled By", owner ? `${text(owner, "kind")}/${text(owner, "name")}` : "");
}

export function amounts(resources: Manifest): string[] {
  return sortedEntries(resources).map(([name, amount]) => `${name}:\t${show(amount)}`);
}

export function plainSelector(object: Json): string {
  return labelsText(map(object, "spec.selector"));
}

/** Any value, with its keys in title case, as kubectl describes a kind that it does not know. */
export function outline(value: Manifest): string[] {
  return sortedEntries(value).flatMap(([key, inner]) => {
    const title = /[^a-zA-Z]/.test(key) ? key : titleCase(key);
    if (isMapping(inner)) return [`${title}:`, ...indent(outline(inner))];
    if (!Array.isArray(inner)) return [`${title}:\t${show(inner)}`];
    const items = list(value, key).flatMap((item) =>
      isMapping(item) ? outline(item) : show(item),
    );
    return [`${title}:`, ...indent(items)];
  });
}

export function isOwnedBy(owner: Manifest) {
  return (object: Manifest) =>
    namespaceOf(object) === namespaceOf(owner) &&
    at(controllerOf(object), "kind") === owner.kind &&
    at(controllerOf(object), "name") === nameOf(owner);
}

function titleCase(key: string): string {
  const words = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/^./, (c) => c.toUpperCase());
  return words.replace(/\b(Api|Uid|Url)\b/g, (acronym) => acronym.toUpperCase());
}
