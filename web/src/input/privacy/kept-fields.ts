// The engine's list of the fields that are kept. The file itself explains its syntax.
import text from "../../../../core/manifest/kept_fields.txt";

export interface Entry {
  /** Absent if the value is kept as it is. */
  type?: Type;
  pattern?: RegExp;
  /** What a value that is not kept should look like. Its stand-in tells if it does not. */
  form?: RegExp;
  /** Finds the parts of a text that are kept. */
  excerpt?: RegExp;
  /** Only validation and comparison read it. */
  forChecks: boolean;
}

export interface Type {
  name: string;
  entries: Map<string, Entry>;
  /** The entries that end in `*`. */
  prefixes: [string, Entry][];
  /** By the item's `type`. */
  variants?: Map<unknown, Type>;
}

const definitions = new Map<string, string[]>();
for (const [, name, words] of text.matchAll(/^([-\w/.@]+):(.*(?:\r?\n .*)*)/gm))
  definitions.set(name, words.match(/\S+/g) ?? []);

export const TYPES = new Map<unknown, Type>();
for (const name of definitions.keys()) TYPES.set(name, { name, entries: new Map(), prefixes: [] });
for (const type of TYPES.values()) {
  addEntries(type, type.name);
  const [base, variant] = type.name.split("/");
  if (variant) (typeNamed(base).variants ??= new Map()).set(variant, type);
}

function addEntries(type: Type, definition: string): void {
  for (const word of definitions.get(definition) ?? []) {
    const [, mark, field, inner, excerpt, pattern, form] =
      /^([?+]?)([^:<=~]+)(?::(.*)|<(.*)|=([^~]*))?(?:~(.*))?/.exec(word) ?? [];
    if (!field) continue;
    const kept = pattern ?? ((form || excerpt) && "");
    const entry = {
      type: inner ? typeNamed(inner) : undefined,
      pattern: kept === undefined ? undefined : whole(kept),
      form: form ? whole(String(definitions.get(typeNamed(form).name)).slice(1)) : undefined,
      excerpt: excerpt ? new RegExp(patternsOf(excerpt), "gm") : undefined,
      forChecks: mark === "?",
    };
    if (mark === "+") addEntries(type, typeNamed(field).name);
    else if (field.endsWith("*")) type.prefixes.push([field.slice(0, -1), entry]);
    else type.entries.set(field, entry);
  }
}

function patternsOf(excerpt: string): string {
  const words = definitions.get(typeNamed(excerpt).name) ?? [];
  return words
    .map((word) => (word[0] === "+" ? patternsOf(word.slice(1)) : word.slice(1)))
    .join("|")
    .replaceAll("_", " ");
}

function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

export function typeNamed(name: string): Type {
  const type = TYPES.get(name);
  if (!type) throw new Error(`the list of kept fields has no type ${name}`);
  return type;
}

export function entryOf(type: Type, field: string): Entry | undefined {
  return type.entries.get(field) ?? type.prefixes.find(([start]) => field.startsWith(start))?.[1];
}

/** An API group that is not Kubernetes' own has a domain, and not k8s.io. */
const CUSTOM_GROUP = /^[^/]*\.[^/]*(?<!\.k8s\.io)\//;

/** Undefined for a kind that is not on the list, such as most custom resources. */
export function typeOfKind(kind: unknown, apiVersion: unknown, name?: unknown): Type | undefined {
  const version = String(apiVersion);
  const type = CUSTOM_GROUP.test(version)
    ? TYPES.get(`${String(kind)}.${version.split("/")[0]}`)
    : (TYPES.get(kind) ?? TYPES.get(`${String(kind)}@${String(name)}`));
  return type?.entries.has("apiVersion") ? type : undefined;
}

/** Whether the list has a field of this name anywhere. Such a word is Kubernetes' own. */
export function isFieldName(word: string): boolean {
  return [...TYPES.values()].some(({ entries }) => entries.has(word));
}
