// Keeps of objects what the engine's list names. What needs no change is returned as it is.
import type { Json, Manifest, Scenario } from "../../engine/scenario.ts";
import { areAllKept, isAllKept } from "./all-kept.ts";
import { entryOf, type Type, typeNamed, typeOfKind } from "./kept-fields.ts";
import { BLANK, type Numbering, STAND_IN } from "./stand-ins.ts";
import { fields, isMapping, mapFields, mapItems, sortedJson } from "../values.ts";

/**
 * What becomes of a field that is not on the list. It keeps its name, so that a typo is reported,
 * and gets a `numbered` or a `blank` stand-in; or, in what a cluster has checked, it is `dropped`.
 */
type Fate = "numbered" | "blank" | "dropped";

export interface FilterOptions {
  numbering: Numbering;
  /** Whether the numbers of stand-ins that the input has already cannot meet those of `numbering`. */
  keepsStandIns: boolean;
  /** Whether a step may update a dumped object of this kind, so that all of it is compared. */
  mayUpdate(kind: Json | undefined): boolean;
}

const [OBJECT, METADATA, ANNOTATIONS, TEMPLATE, CONFIGURATION] = [
  "Object",
  "Metadata",
  "Annotations",
  "Template",
  "KubeSchedulerConfiguration",
].map(typeNamed);
const ANNOTATION_KEY =
  /^(?:(?=[^/]{1,253}\/)[a-z\d][-a-z\d.]*(?<![-.])\/)?[a-z\d][-\w.]{0,62}(?<![-_.])$/i;

/** A warning names one object, and says whether there are others. */
const NAMED_IN_A_WARNING = 2;

export class FieldFilter {
  /** The names of the fields that have lost something. */
  readonly removed = new Set<string>();
  readonly #options: FilterOptions;
  /** The last objects in which each dropped field was left by name. */
  readonly #named = new Map<Type, Map<string, Json[]>>();
  #object: Json = null;

  constructor(options: FilterOptions) {
    this.#options = options;
  }

  /** The scenario's own fields are the user's words to schedscope, and stay. */
  scenario<Part extends Partial<Scenario>>(part: Part): Part {
    return mapFields(part as Json, (key, value) => {
      if (key === "cluster") return this.objects(value);
      if (key === "scheduler") return this.#typed(value, CONFIGURATION, "blank", key);
      return key === "steps" ? mapItems(value, (step) => this.#step(step)) : value;
    }) as Part;
  }

  /** One object, or a list of them. `kind` is for an object that does not say its own. */
  objects(value: Json, kind = fields(value).kind): Json {
    if (areAllKept(value)) return value;
    if (Array.isArray(value)) return mapItems(value, (item) => this.objects(item));
    if (!isMapping(value)) return this.#standIn(value, "blank", "objects");
    if (kind === "List")
      return mapFields(value, (key, field) => (key === "items" ? this.objects(field) : field));
    this.#object = value;
    const type = typeOfKind(kind, value.apiVersion, fields(value.metadata).name);
    if (type && isAllKept(value, type)) return value;
    if (type === CONFIGURATION) return this.#typed(value, type, "blank", "");
    const isDumped = !!fields(value.metadata).uid;
    const isCompared = !isDumped || this.#options.mayUpdate(kind);
    return mapFields(value, (key, field) => {
      const isChecked = !isDumped || (isCompared && key !== "metadata" && key !== "status");
      if (type) return this.#field(type, key, field, isChecked ? "numbered" : "dropped");
      if (entryOf(OBJECT, key))
        return this.#field(OBJECT, key, field, isDumped ? "dropped" : "blank");
      // A plugin may wait for a custom resource to change. Nothing waits for a Secret's data.
      const fate = isCompared && (key === "spec" || key === "status") ? "numbered" : "blank";
      return this.#word(field, fate, key);
    });
  }

  #step(step: Json): Json {
    return mapFields(step, (action, body) => {
      if (action === "apply") return this.objects(body);
      if (action !== "patch") return body;
      return mapFields(body, (key, value) =>
        key === "merge" ? this.objects(value, fields(body).kind) : value,
      );
    });
  }

  /** `name` is that of the field that holds the value. */
  #typed(value: Json, type: Type, fate: Fate, name: string): Json {
    if (Array.isArray(value)) return mapItems(value, (item) => this.#typed(item, type, fate, name));
    if (!isMapping(value)) return this.#standIn(value, fate, name);
    // A dump's templates are compared too: a Deployment's with those of its ReplicaSets.
    if (type === TEMPLATE) fate = "numbered";
    if (type === ANNOTATIONS && fate !== "dropped") return this.#annotations(value, fate);
    const own = type.variants?.get(value.type) ?? type;
    return mapFields(value, (key, field) => this.#field(own, key, field, fate, name));
  }

  #field(type: Type, key: string, value: Json, fate: Fate, within = ""): Json | undefined {
    const entry = entryOf(type, key);
    const name = key === "name" || key === "value" ? within : key;
    const listed = Array.isArray(value) && entry?.pattern && matchingItems(entry.pattern, value);
    if (listed) {
      const others = value.filter((item) => !listed.includes(item));
      if (others.length === 0) return value;
      const left = this.#field(type, key, others, fate, within);
      return Array.isArray(left) ? [...listed, ...left] : listed;
    }
    const parts = entry?.excerpt && typeof value === "string" && value.match(entry.excerpt);
    if (parts) {
      if (parts.join("\n") !== value) this.removed.add(name);
      return parts.join("\n");
    }
    if (fate === "dropped" && (!entry || entry.forChecks)) {
      if (value === BLANK) return value;
      const isNamed = !entry && type !== METADATA && type !== ANNOTATIONS;
      this.removed.add(type === ANNOTATIONS ? within : name);
      return isNamed && this.#isAmongFirst(type, key) ? BLANK : undefined;
    }
    if (entry?.type) return this.#typed(value, entry.type, fate, key);
    if (entry && (!entry.pattern || matches(entry.pattern, value))) return value;
    // kubectl's directive in a strategic patch.
    if (key === "$patch" && matches(/^(delete|replace)$/, value)) return value;
    return this.#standIn(value, fate, name, entry?.form);
  }

  /** The engine warns of a field that it does not know, so it must meet the name. */
  #isAmongFirst(type: Type, key: string): boolean {
    // It also doubts its answer for each Pending pod that has one.
    const { kind, spec } = fields(this.#object);
    if (kind === "Pod" && !fields(spec).nodeName) return true;
    const byKey = this.#named.get(type) ?? new Map<string, Json[]>();
    const objects = byKey.get(key) ?? [];
    if (objects.length === NAMED_IN_A_WARNING) return false;
    if (objects.at(-1) !== this.#object) objects.push(this.#object);
    this.#named.set(type, byKey.set(key, objects));
    return true;
  }

  /** Their keys are the user's too. A malformed one stays, for the engine to refuse. */
  #annotations(annotations: Manifest, fate: Fate): Json {
    return mapEntries(annotations, (key, value) => {
      if (entryOf(ANNOTATIONS, key))
        return [key, this.#field(ANNOTATIONS, key, value, fate) as Json];
      const number = fate === "numbered" ? `-${this.#options.numbering(key)}` : "";
      const hidden = ANNOTATION_KEY.test(key) ? `schedscope.dev/removed${number}` : key;
      this.removed.add("annotations");
      return [hidden, this.#standIn(value, fate, "annotations")];
    });
  }

  /** It has the value's shape: a wrong type is still refused, and a patch still merges into a map. */
  #standIn(value: Json, fate: Fate, name: string, form?: RegExp): Json {
    if (Array.isArray(value)) {
      if (form) return mapItems(value, (item) => this.#word(item, fate, name, form));
      if (value.length === 0) return value;
      const standIn = this.#word(value.length === 1 ? value[0] : value, fate, name, form);
      return standIn === value[0] ? value : [standIn];
    }
    if (!isMapping(value) || isNumber(value)) return this.#word(value, fate, name, form);
    return mapEntries(value, (key, field) => [
      this.#word(key, fate, name) as string,
      this.#standIn(field, fate, name),
    ]);
  }

  #word(value: Json, fate: Fate, name: string, form?: RegExp): Json {
    if (value == null || value === "" || typeof value === "boolean" || value === BLANK)
      return value;
    const isStandIn = matches(STAND_IN, value);
    if (isStandIn && this.#options.keepsStandIns) return value;
    if (!isStandIn) this.removed.add(name);
    const items = Array.isArray(value) ? value : [value];
    const isMalformed = isStandIn
      ? (value as string).includes("malformed")
      : form && !items.every((item) => matches(form, item));
    const isNumeric = items.some(isNumber) || (isStandIn && (value as string).includes("number"));
    const type = (isNumeric ? " number" : "") + (isMalformed ? " malformed" : "");
    if (fate !== "numbered") return `(removed${type})`;
    return `(removed${type} ${this.#options.numbering(sortedJson(value))})`;
  }
}

function isNumber(value: Json): boolean {
  return typeof value === "number" || typeof fields(value).$integer === "string";
}

function matches(pattern: RegExp, value: Json): boolean {
  return typeof value !== "object" && pattern.test(String(value));
}

/** Undefined if there are none. */
function matchingItems(pattern: RegExp, items: Json[]): Json[] | undefined {
  const found = items.filter((item) => item && matches(pattern, item));
  return found.length > 0 ? found : undefined;
}

function mapEntries(map: Manifest, change: (key: string, value: Json) => [string, Json]): Manifest {
  const entries = Object.entries(map).map(([key, value]) => change(key, value));
  const isSame = entries.every(([key, value]) => Object.hasOwn(map, key) && map[key] === value);
  return isSame ? map : Object.fromEntries(entries);
}
