// Takes out of manifests what may be private and has no bearing on scheduling.
import type { Json, Scenario, Step } from "../engine/scenario.ts";
import { isMapping, mapFields, mapItems } from "./values.ts";

export type Removal =
  | "Secret and ConfigMap data"
  | "env values"
  | "commands and args"
  | "unrelated annotations"
  | "probe paths and headers"
  | "storage options";

/** The annotations that the engine reads, and the one that `rollout restart` writes. */
const RELATED = new RegExp(
  `^(?:${[
    "schedscope.dev/.*",
    "kubectl.kubernetes.io/restartedAt",
    "controller.kubernetes.io/pod-deletion-cost",
    "deployment.kubernetes.io/(?:revision|desired-replicas|max-replicas)",
    "resource.kubernetes.io/pod-claim-name",
    "batch.kubernetes.io/job-completion-index",
    "pv.kubernetes.io/(?:bind-completed|bound-by-controller|provisioned-by|migrated-to)",
    "volume(?:.beta)?.kubernetes.io/(?:selected-node|storage-provisioner|storage-class)",
    "storageclass(?:.beta)?.kubernetes.io/is-default-class",
    "storage.alpha.kubernetes.io/migrated-plugins",
  ]
    .join("|")
    .replace(/\.(?!\*)/g, "\\.")})$`,
);
const ANNOTATION_KEY =
  /^(?:(?=[^/]{1,253}\/)[a-z\d][-a-z\d.]*(?<![-.])\/)?[a-z\d][-\w.]{0,62}(?<![-_.])$/i;
const STAND_IN = /^\(removed (\d{1,9})\)$/;
const STAND_IN_ANNOTATION = "schedscope.dev/removed";
const CONTAINER_LISTS = ["containers", "initContainers", "ephemeralContainers"];

/**
 * Replaces private values with numbered stand-ins. Equal values get equal stand-ins, since a
 * template that differs only in an env value still starts a rollout. A hash would do that too, but
 * would give a short password away. What needs no change is returned as it is, never copied.
 */
export class Redactor {
  readonly #standIns = new Map<string, string>();
  #highest = 0;
  #removed = new Set<Removal>();
  /** A first pass only notes the stand-ins that are there, so that none is given out twice. */
  #surveying = false;

  /** Redacts each of the scenarios, or parts of one. */
  redact<Part extends Partial<Scenario>>(parts: Part[]): { clean: Part[]; removed: Removal[] } {
    this.#removed = new Set();
    this.#surveying = true;
    const surveyed = parts.map((part) => this.#scenario(part));
    this.#surveying = false;
    const clean = this.#removed.size > 0 ? parts.map((part) => this.#scenario(part)) : surveyed;
    return { clean, removed: [...this.#removed] };
  }

  /** Redacts one object of many. Stand-ins that a later one may hold must be `reserve`d first. */
  object(object: Json): Json {
    return this.#value(object);
  }

  reserve(standIn: string): void {
    this.#isStandIn(standIn);
  }

  #scenario<Part extends Partial<Scenario>>(part: Part): Part {
    return mapFields(part as Json, (key, value) => {
      if (key === "cluster") return this.#value(value);
      return key === "steps" ? mapItems(value, (step) => this.#step(step)) : value;
    }) as Part;
  }

  #step(step: Json): Json {
    const kind = (step as Step | null)?.patch?.kind;
    return mapFields(step, (action, body) => {
      if (action !== "patch") return this.#value(body);
      return mapFields(body, (_, value) => this.#value(value, "", kind));
    });
  }

  /** `name` is the field that holds the value, or the list that it is in. */
  #value(value: Json, name = "", patchedKind?: string): Json {
    if (Array.isArray(value)) return mapItems(value, (item) => this.#value(item, name));
    if (!isMapping(value)) return value;
    const kind = patchedKind ?? value.kind;
    // The items of a SecretList or a ConfigMapList have no kind.
    const holdsData = kind === "Secret" || kind === "ConfigMap" || (!kind && "metadata" in value);
    return mapFields(value, (key, field) => {
      if (holdsData && /^(data|stringData|binaryData)$/.test(key)) {
        this.#removed.add("Secret and ConfigMap data");
        return undefined;
      }
      if (field === null) return field;
      if (name === "httpGet" && key === "path")
        return this.#standIn(field, "probe paths and headers");
      if (typeof field !== "object" && !CONTAINER_LISTS.includes(name) && name !== "metadata")
        return field;
      if (name === "metadata" && key === "annotations") return this.#annotations(field);
      // It lists the keys of what is removed.
      if (name === "metadata" && key === "managedFields") return undefined;
      if (
        typeof field === "object" &&
        (key === "mountOptions" ||
          (name === "csi" && key === "volumeAttributes") ||
          (name === "flexVolume" && key === "options") ||
          (key === "parameters" && (kind === "StorageClass" || "provisioner" in value)))
      )
        return this.#options(field);
      // Elsewhere a string under one of these names is a label: `env: prod`.
      if (Array.isArray(field) || CONTAINER_LISTS.includes(name)) {
        if (key === "command" || key === "args") return this.#words(field);
        if (key === "env") return this.#pairs(field, "env values");
        if (key === "httpHeaders") return this.#pairs(field, "probe paths and headers");
      }
      return this.#value(field, key);
    });
  }

  #words(words: Json): Json {
    if (!Array.isArray(words)) return this.#standIn(words, "commands and args");
    if (words.length === 0) return words;
    const standIn = this.#standIn(words.length === 1 ? words[0] : words, "commands and args");
    return standIn === words[0] ? words : [standIn];
  }

  #pairs(pairs: Json, removal: Removal): Json {
    if (!Array.isArray(pairs)) return this.#standIn(pairs, removal);
    return mapItems(pairs, (pair) =>
      isMapping(pair)
        ? mapFields(pair, (key, value) =>
            key === "name" || key === "valueFrom" ? value : this.#standIn(value, removal),
          )
        : this.#standIn(pair, removal),
    );
  }

  #options(options: Json): Json {
    // An unquoted number or boolean stays for the engine to refuse, as an API server does.
    const hide = (value: Json) =>
      typeof value === "number" || typeof value === "boolean"
        ? value
        : this.#standIn(value, "storage options");
    return Array.isArray(options)
      ? mapItems(options, hide)
      : mapFields(options, (_, value) => hide(value));
  }

  #annotations(annotations: Json): Json {
    if (!isMapping(annotations)) return this.#standIn(annotations, "unrelated annotations");
    const entries = Object.entries(annotations);
    this.#isStandIn(annotations[STAND_IN_ANNOTATION]);
    // An unquoted number or boolean stays for the engine to refuse, as an API server does.
    const stays = ([key, value]: [string, Json]) =>
      RELATED.test(key) || typeof value === "number" || typeof value === "boolean";
    // So do a malformed key and a nested value, without what they hold.
    const refused = entries.find(
      ([key, value]) => !ANNOTATION_KEY.test(key) || (value && typeof value === "object"),
    );
    if (refused) return { [refused[0]]: typeof refused[1] === "object" ? {} : "" };
    if (entries.every(stays)) return annotations;
    const unrelated = entries.filter((entry) => entry[0] === STAND_IN_ANNOTATION || !stays(entry));
    unrelated.sort(([a], [b]) => (a < b ? -1 : 1));
    return {
      ...Object.fromEntries(entries.filter(stays)),
      [STAND_IN_ANNOTATION]: this.#standIn(unrelated, "unrelated annotations"),
    };
  }

  #standIn(value: Json, removal: Removal): Json {
    if (value == null || value === "" || this.#isStandIn(value)) return value;
    this.#removed.add(removal);
    if (this.#surveying) return value;
    const text = fingerprint(JSON.stringify(value));
    const standIn = this.#standIns.get(text) ?? `(removed ${++this.#highest})`;
    this.#standIns.set(text, standIn);
    return standIn;
  }

  #isStandIn(value: Json | undefined): boolean {
    const found = typeof value === "string" && STAND_IN.exec(value);
    if (found) this.#highest = Math.max(this.#highest, Number(found[1]));
    return !!found;
  }
}

/** Stands for a long text, so that what was removed is not held after all. It is never stored. */
function fingerprint(text: string): string {
  if (text.length < 40) return text;
  let [a, b] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul(b + code, 0x5bd1e995) ^ (b >>> 15);
  }
  return [text.length, a, b].join();
}
