// Two dumps of one cluster. What the newer one asked for and lacks is gone; all else adds up.
import type { Reason } from "../base/reason.ts";
import type { Json, Manifest } from "../engine/scenario.ts";
import { reason } from "./reasons.ts";
import { fields } from "./values.ts";

/** What one command printed. */
export interface Dump {
  source?: string;
  /** `List` is from `kubectl get`, `typed` lists from `cluster-info dump`; the rest is `loose`. */
  form: "List" | "typed" | "loose";
  /** Those of typed lists, which may be empty. */
  kinds: Set<Json>;
  /** The cluster's resourceVersion at the time, which only typed lists give. */
  version?: number;
  objects: Manifest[];
}

export interface Outdated {
  objects: Set<unknown>;
  warnings: Reason[];
}

const metadataOf = (object: Manifest) => fields(object.metadata);
const namespaceOf = (object: Manifest) => metadataOf(object).namespace;
const versionOf = (object: Manifest) => Number(metadataOf(object).resourceVersion) || 0;
const createdAt = (object: Manifest) => Date.parse(metadataOf(object).creationTimestamp as string);
const isPlaced = (object: Manifest) => object.kind === "Pod" && !!fields(object.spec).nodeName;

/** The objects that a cluster stored, by kind and name. */
class Contents {
  readonly byKey = new Map<string, Manifest>();
  readonly kinds: Set<Json>;
  readonly namespaces = new Set<Json>();
  readonly dump: Dump;
  version = 0;
  latestCreation = -Infinity;
  hasPlacedPod = false;

  constructor(dump: Dump) {
    this.dump = dump;
    this.kinds = new Set(dump.kinds);
    for (const object of dump.objects) {
      const { uid, namespace = "", name } = metadataOf(object);
      if (!uid) continue;
      this.byKey.set(JSON.stringify([object.kind, namespace, name]), object);
      this.kinds.add(object.kind);
      if (namespace) this.namespaces.add(namespace);
      this.version = Math.max(this.version, versionOf(object));
      if (createdAt(object) > this.latestCreation) this.latestCreation = createdAt(object);
      this.hasPlacedPod ||= isPlaced(object);
    }
  }

  /** Those of `other` that are not here, though the command that made this dump asked for them. */
  lacks(other: Contents): Manifest[] {
    const { form } = this.dump;
    const hasNodes = this.kinds.has("Node");
    if (form === "loose" && !(hasNodes && this.kinds.has("Pod"))) return [];
    // With -A, the last pod of a namespace takes the namespace out of the dump.
    const overlaps = [...this.namespaces].some((one) => other.namespaces.has(one));
    const isClusterWide = form !== "typed" && (this.namespaces.size > 1 || (hasNodes && overlaps));
    const asksFor = (object: Manifest) =>
      this.kinds.has(object.kind) &&
      (isClusterWide || !namespaceOf(object) || this.namespaces.has(namespaceOf(object))) &&
      // A list of nothing but waiting pods was made with --field-selector.
      (form === "typed" || hasNodes || this.hasPlacedPod || !isPlaced(object));
    return [...other.byKey].flatMap(([key, one]) =>
      !this.byKey.has(key) && asksFor(one) ? [one] : [],
    );
  }

  /** By resourceVersion. If that cannot tell, the one that was given later is the newer. */
  isOlderThan(later: Contents): boolean {
    if (this.dump.version && later.dump.version) return this.dump.version <= later.dump.version;
    for (const [key, object] of this.byKey) {
      const twin = later.byKey.get(key);
      const gain = twin && versionOf(twin) - versionOf(object);
      if (gain) return gain > 0;
    }
    // An object that is missing from a dump, though older than something in it, was deleted.
    const sawDeletion = (one: Contents, other: Contents) =>
      one.lacks(other).some((object) => versionOf(object) < one.version);
    return sawDeletion(later, this) || !sawDeletion(this, later);
  }

  /** Two selectors give parts with nothing in common, and each lacks what was there by its time. */
  complements(older: Contents): boolean {
    return (
      [...this.byKey.keys()].every((key) => !older.byKey.has(key)) &&
      older.lacks(this).some((object) => createdAt(object) < older.latestCreation)
    );
  }
}

/** The objects to leave out: those that a newer dump has too, or shows to be gone. */
export function outdatedIn(dumps: Dump[]): Outdated {
  const outdated: Outdated = { objects: new Set(), warnings: [] };
  if (dumps.length < 2) return outdated;
  const all = dumps.map((dump) => new Contents(dump)).filter(({ kinds }) => kinds.size > 0);
  for (const [index, later] of all.entries()) {
    for (const earlier of all.slice(0, index)) {
      const [older, newer] = earlier.isOlderThan(later) ? [earlier, later] : [later, earlier];
      for (const [key, object] of older.byKey)
        if ((newer.byKey.get(key) ?? object) !== object) outdated.objects.add(object);
      const missing = newer.complements(older) ? [] : newer.lacks(older);
      const gone = missing.filter((object) => !outdated.objects.has(object));
      gone.forEach((object) => outdated.objects.add(object));
      if (gone.length > 0) outdated.warnings.push(goneWarning(gone, older.dump, newer.dump));
    }
  }
  return outdated;
}

function goneWarning(gone: Manifest[], older: Dump, { source }: Dump): Reason {
  const [first] = gone;
  const name = [namespaceOf(first), metadataOf(first).name].filter(Boolean) as string[];
  const object = `${first.kind as string} ${name.join("/")}`;
  const [count, others] = [gone.length, gone.length - 1];
  return source && source !== older.source
    ? reason("Input.GoneFromSource", { object, count, others, source })
    : reason("Input.Gone", { object, count, others });
}
