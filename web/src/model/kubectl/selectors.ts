// The text forms of selectors, which pick what a command is about.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { filled } from "../actions/form.ts";
import { fail, Failure, fromServer } from "./failure.ts";
import { list, map, own, show, sortedEntries, text } from "./json.ts";
import { groupOf, type Kind } from "./kinds.ts";

type Test = (object: Manifest) => boolean;

/** With no values, the `operator` is `!` or empty. */
type Requirement = { key: string; operator: string; values: string[] };

const OPERATORS: Record<string, string> = {
  in: "In",
  notin: "NotIn",
  "": "Exists",
  "!": "DoesNotExist",
};
const KEY = String.raw`([\w./-]+)`;
const VALUE = /^[\w.-]*$/;
const PRESENCE = new RegExp(String.raw`^(!?)\s*${KEY}$`);
const COMPARISON = new RegExp(String.raw`^${KEY}\s*(==?|!=|<|>)\s*([\w.-]*)$`);
const MEMBERSHIP = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\((.*)\)$`);

export function labelSelector(selector = ""): Test {
  const requirements = termsOf(selector).map(parseRequirement);
  return (object) => requirements.every((one) => holds(one, map(object, "metadata.labels")));
}

/** The LabelSelector that the text stands for. */
export function parseSelector(selector: string): Manifest {
  const requirements = termsOf(selector).map(parseRequirement);
  const isPlain = ({ operator }: Requirement) => operator.startsWith("=");
  const matchLabels = Object.fromEntries(
    requirements.filter(isPlain).map(({ key, values }) => [key, values[0]]),
  );
  const matchExpressions = requirements
    .filter((one) => !isPlain(one))
    .map(({ key, operator, values }) => ({
      key,
      operator: OPERATORS[operator] ?? fail(`"${operator}" isn't supported in label selectors`),
      ...(values.length > 0 && { values: values.toSorted() }),
    }));
  return filled({ matchLabels, matchExpressions });
}

function termsOf(selector: string): string[] {
  return selector.trim() ? selector.split(/,(?![^(]*\))/).map((term) => term.trim()) : [];
}

function parseRequirement(term: string): Requirement {
  const [, negated, present] = PRESENCE.exec(term) ?? [];
  if (present) return { key: present, operator: negated, values: [] };
  const [, key, operator, operand = ""] = COMPARISON.exec(term) ?? MEMBERSHIP.exec(term) ?? [];
  const values = operand.split(",").map((value) => value.trim());
  if (!key || !values.every((value) => VALUE.test(value))) {
    fail(
      `unable to parse requirement: "${term}"`,
      "Write key=value, key!=value, key, !key, 'key in (a,b)' or 'key notin (a,b)'.",
    );
  }
  return { key, operator, values };
}

function holds({ key, operator, values }: Requirement, labels: Manifest): boolean {
  const value = own(labels, key);
  if (values.length === 0) return (value === undefined) === (operator === "!");
  if (operator === "<") return Number(value) < Number(values[0]);
  if (operator === ">") return Number(value) > Number(values[0]);
  const listed = typeof value === "string" && values.includes(value);
  return listed !== ["!=", "notin"].includes(operator);
}

/** `labels` is the command's other selector, which the error quotes. */
export function fieldSelector(kind: Kind, selector = "", labels = ""): Test {
  const { selectableFields: selectable, apiVersion, plural } = kind;
  const tests = selector
    .split(",")
    .filter(Boolean)
    .map((term): Test => {
      const [, path, operator, value] = /^([^=!]+)(==?|!=)(.*)$/.exec(term) ?? [];
      if (!path) fail(`invalid selector: '${selector}'; can't understand '${term}'`);
      if (!Object.hasOwn(selectable, path)) {
        const resource = `${groupOf(apiVersion) ? "" : "/"}${apiVersion}, Resource=${plural}`;
        const search = `Unable to find "${resource}" that match label selector "${labels}", field selector "${selector}"`;
        const { message } = fromServer(
          "BadRequest",
          `${search}: field label not supported: ${path}`,
        );
        throw new Failure(
          message,
          `Of ${plural}, it can select: ${Object.keys(selectable).join(", ")}.`,
        );
      }
      return (object) => (text(object, path, selectable[path]) === value) !== (operator === "!=");
    });
  return (object) => tests.every((test) => test(object));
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
