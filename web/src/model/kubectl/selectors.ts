// The text forms of selectors, which pick what a command is about.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fail, fromServer } from "./failure.ts";
import { list, map, own, show, sortedEntries, text } from "./json.ts";

type Test = (object: Manifest) => boolean;

const KEY = String.raw`([\w./-]+)`;
const VALUE = /^[\w.-]*$/;
const PRESENCE = new RegExp(String.raw`^(!?)\s*${KEY}$`);
const COMPARISON = new RegExp(String.raw`^${KEY}\s*(==?|!=|<|>)\s*([\w.-]*)$`);
const MEMBERSHIP = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\((.*)\)$`);

export function labelSelector(selector = ""): Test {
  const terms = selector.trim() ? selector.split(/,(?![^(]*\))/) : [];
  const tests = terms.map((term) => requirement(term.trim()));
  return (object) => tests.every((holds) => holds(map(object, "metadata.labels")));
}

function requirement(term: string): Test {
  const [, negated, present] = PRESENCE.exec(term) ?? [];
  if (present) return (labels) => Object.hasOwn(labels, present) !== !!negated;
  const [, key, operator, operand = ""] = COMPARISON.exec(term) ?? MEMBERSHIP.exec(term) ?? [];
  const values = operand.split(",").map((value) => value.trim());
  if (!key || !values.every((value) => VALUE.test(value))) {
    fail(
      `unable to parse requirement: "${term}"`,
      "Write key=value, key!=value, key, !key, 'key in (a,b)' or 'key notin (a,b)'.",
    );
  }
  return (labels) => {
    const value = own(labels, key);
    if (operator === "<") return Number(value) < Number(operand);
    if (operator === ">") return Number(value) > Number(operand);
    const listed = typeof value === "string" && values.includes(value);
    return listed !== ["!=", "notin"].includes(operator);
  };
}

/** `selectable` has the fields that it may name, each with what it reads as when it is unset. */
export function fieldSelector(selectable: Record<string, string>, selector = ""): Test {
  const tests = selector
    .split(",")
    .filter(Boolean)
    .map((term): Test => {
      const [, path, operator, value] = /^([^=!]+)(==?|!=)(.*)$/.exec(term) ?? [];
      if (!path) fail(`invalid selector: '${selector}'; can't understand '${term}'`);
      if (!Object.hasOwn(selectable, path)) {
        throw fromServer("BadRequest", `field label not supported: ${path}`);
      }
      return (object) => (text(object, path, selectable[path]) === value) !== (operator === "!=");
    });
  return (object) => tests.every((holds) => holds(object));
}

export function pairs(labels: Manifest, between = "="): string[] {
  return sortedEntries(labels).map(([key, value]) => `${key}${between}${show(value)}`);
}

export function labelsText(labels: Manifest): string {
  return pairs(labels).join(",") || "<none>";
}

/** A LabelSelector, as `-l` would take it. */
export function selectorText(selector: Json | undefined): string {
  const expressions = list(selector, "matchExpressions").map((expression) => {
    const [key, operator] = [text(expression, "key"), text(expression, "operator")];
    if (operator.includes("Exist")) return operator === "Exists" ? key : `!${key}`;
    const values = list(expression, "values").map(show).sort();
    return `${key} ${operator.toLowerCase()} (${values.join(",")})`;
  });
  return [...pairs(map(selector, "matchLabels")), ...expressions].join(",") || "<none>";
}
