import type { Reason } from "../base/reason.ts";
import { CONTAINS_ITSELF, MAX_NESTING, TOO_DEEP } from "../engine/limits.ts";
import type { Manifest, Scenario } from "../engine/scenario.ts";
import type { Document } from "./documents.ts";
import { unrendered } from "./folders.ts";
import { InputError, type Why } from "./input-error.ts";
import { END_CUT_OFF, NOT_AN_OBJECT, START_CUT_OFF } from "./mistakes.ts";
import { type Dump, outdatedIn } from "./newer-dumps.ts";
import { reason } from "./reasons.ts";
import type { Path } from "./text.ts";
import { fields, isMapping } from "./values.ts";

export interface Origin {
  document: Document;
  path: Path;
}

export interface Found extends Origin {
  value: unknown;
}

type Fields = Record<string, unknown>;

export interface Assembled {
  scenario: Scenario;
  warnings: Reason[];
  /** The names of the sources of which newer dumps have left nothing. */
  replaced: string[];
  /** Where the user wrote what is at `path` in the scenario. */
  origin(path: Path): Origin | undefined;
}

/** Makes one scenario of all documents. It only sorts them: the engine judges what they hold. */
export function assemble(documents: Document[]): Assembled {
  const { given, dumps } = unpackDocuments(documents);
  given.forEach(refuseUnusable);
  const outdated = outdatedIn(dumps);
  const found = given.filter(({ value }) => !outdated.objects.has(value));
  const sourcesOf = (all: Found[]) => new Set(all.map(({ document }) => document.source));
  const current = sourcesOf(found);
  const replaced = [...sourcesOf(given)].flatMap((name) =>
    name && !current.has(name) ? name : [],
  );
  const written = atMostOne(
    found.filter(({ value }) => isScenario(value)),
    reason("Input.SecondScenario"),
  );
  if (written && (written.value as Fields).kind === "Lesson") {
    throw refusal(reason("Input.Lesson"), child(written, "kind"));
  }
  const scenario: Fields = {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    ...(written ? (written.value as Fields) : { newestByDefault: true }),
  };

  const own = written && scenario.cluster != null ? unpack(child(written, "cluster")) : [];
  const objects = [...own, ...found.filter((object) => object !== written)];
  const configurations = objects.filter(isConfiguration);
  const cluster = objects.filter((object) => !isConfiguration(object));
  scenario.cluster = cluster.map(({ value }) => value);

  const inline = written && scenario.scheduler != null ? [child(written, "scheduler")] : [];
  const stated = inline.filter(({ value }) => !isMapping(value) || Object.keys(value).length > 0);
  const scheduler = atMostOne([...stated, ...configurations], reason("Input.SecondConfiguration"));
  if (scheduler) scenario.scheduler = scheduler.value;

  const applied = written ? unpackSteps(written, scenario) : new Map<unknown, Found[]>();
  const origin = (path: Path): Origin | undefined => {
    const [field, index, action, item] = path;
    const below = (start: Found | undefined, depth: number): Origin | undefined =>
      start && { document: start.document, path: [...start.path, ...path.slice(depth)] };
    return (
      below(field === "cluster" ? cluster[Number(index)] : undefined, 2) ??
      below(field === "scheduler" ? scheduler : undefined, 1) ??
      below(
        field === "steps" && action === "apply" ? applied.get(index)?.[Number(item)] : undefined,
        4,
      ) ??
      below(written, 0)
    );
  };
  const { warnings } = outdated;
  return { scenario: scenario as unknown as Scenario, warnings, replaced, origin };
}

/** Every object of the documents, and the same by the command that may have printed them. */
function unpackDocuments(documents: Document[]): { given: Found[]; dumps: Dump[] } {
  const dumps: Dump[] = [];
  const typedLists = new Set<string>();
  let last: { dump: Dump; document: Document } | undefined;
  const add = (part: Found): Found[] => {
    const { document, value } = part;
    const objects = unpack(part);
    const form = !isList(value) ? "loose" : value.kind === "List" ? "List" : "typed";
    let continues = last?.dump.form === form && form !== "List";
    const kind = form === "typed" ? (value as Manifest & { kind: string }).kind.slice(0, -4) : "";
    if (kind) {
      // `cluster-info dump` prints the nodes, and then a list for each kind in each namespace.
      const first = objects[0]?.value as Manifest | undefined;
      const list = JSON.stringify([kind, fields(first?.metadata).namespace]);
      continues &&= !(first && typedLists.has(list));
      if (!continues) typedLists.clear();
      if (first) typedLists.add(list);
    } else continues &&= last?.document.origin === document.origin;
    if (!last || !continues) {
      last = { dump: { source: document.source, form, kinds: new Set(), objects: [] }, document };
      dumps.push(last.dump);
    }
    if (kind) {
      last.dump.kinds.add(kind);
      last.dump.version = Number(fields((value as Manifest).metadata).resourceVersion);
    }
    for (const { value } of objects) if (isMapping(value)) last.dump.objects.push(value);
    return objects;
  };
  const given = documents.flatMap((document) => {
    const whole = { document, path: [], value: document.value };
    const { value } = whole;
    if (isList(value) && !("items" in value) && !value.apiVersion && value.metadata)
      throw refusal(START_CUT_OFF, whole);
    return Array.isArray(value) && value.some(isList)
      ? value.flatMap((_, index) => add(child(whole, index)))
      : add(whole);
  });
  return { given, dumps };
}

/** Opens the Lists that steps apply, and returns their objects by the step's index. */
function unpackSteps(written: Found, scenario: Fields): Map<unknown, Found[]> {
  const applied = new Map<unknown, Found[]>();
  if (!Array.isArray(scenario.steps)) return applied;
  scenario.steps = scenario.steps.map((step: unknown, index) => {
    if (!isMapping(step)) return step;
    if (!(Array.isArray(step.apply) ? step.apply.some(isList) : isList(step.apply))) return step;
    const objects = unpack(child(child(child(written, "steps"), index), "apply"));
    applied.set(index, objects);
    return { ...step, apply: objects.map(({ value }) => value) };
  });
  return applied;
}

/** The objects in an array, a List or a typed list such as PodList; anything else is itself. */
export function unpack(found: Found, around: unknown[] = []): Found[] {
  const { value } = found;
  if (!Array.isArray(value) && !isList(value)) return [found];
  if (around.includes(value)) throw refusal(CONTAINS_ITSELF, found);
  if (around.length > MAX_NESTING) throw refusal(TOO_DEEP, found);
  const inside = [...around, value];
  if (!isList(value)) return value.flatMap((_, index) => unpack(child(found, index), inside));
  const items = child(found, "items");
  if (items.value == null) return [];
  if (!Array.isArray(items.value)) throw refusal(reason("Input.ItemsNotAList"), items);
  const kind = value.kind.slice(0, -"List".length);
  // The API server leaves the type out of a typed list's items.
  return unpack(items, inside).map((item) =>
    kind && isMapping(item.value) && !(item.value.kind && item.value.apiVersion)
      ? { ...item, value: { apiVersion: value.apiVersion, kind, ...item.value } }
      : item,
  );
}

function refuseUnusable(found: Found): void {
  const { value } = found;
  if (!isMapping(value)) throw refusal(NOT_AN_OBJECT, found);
  if (value instanceof Promise) throw refusal(reason("Input.NotAwaited"), found);
  const toRender = found.path.length === 0 && unrendered(value, found.document.source);
  if (toRender) throw new InputError(toRender, { source: found.document.source });
  if (!Array.isArray(value.items) || "spec" in value) return;
  // kubectl writes a list's kind after its items, so a cut takes all or part of it.
  if (typeof value.kind !== "string") throw refusal(END_CUT_OFF, child(found, "kind"));
  if (!isMapping(value.metadata) || !value.metadata.name) {
    throw refusal(reason("Input.ListWithoutKind"), child(found, "kind"));
  }
}

function atMostOne(candidates: Found[], ifMore: Reason): Found | undefined {
  if (candidates.length > 1) throw refusal(ifMore, candidates[1]);
  return candidates[0];
}

function refusal(why: Why, { document, path }: Origin): InputError {
  return new InputError(why, document.locate(path).place);
}

function child({ document, path, value }: Found, key: string | number): Found {
  // A spread would leave spare room in each of a million arrays.
  return { document, path: path.concat(key), value: (value as Fields)[key] };
}

export function isList(value: unknown): value is Manifest & { kind: string } {
  if (!isMapping(value) || typeof value.kind !== "string") return false;
  return value.kind === "List" || (value.kind.endsWith("List") && "items" in value);
}

/** `{cluster, steps}` needs no header to be one. */
export function isScenario(value: unknown): boolean {
  if (!isMapping(value)) return false;
  if (typeof value.apiVersion === "string" && value.apiVersion.startsWith("schedscope/")) {
    // A scenario has no spec, so a group is an object even with a typo in its kind.
    return value.kind === "Scenario" || (value.kind !== "NodeGroup" && !("spec" in value));
  }
  return value.kind === undefined
    ? "cluster" in value || "steps" in value
    : value.kind === "Scenario";
}

function isConfiguration({ value }: Found): boolean {
  return isMapping(value) && value.kind === "KubeSchedulerConfiguration";
}
