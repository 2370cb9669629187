// Paths to a field, as an author writes them: `spec.containers[0].resources.limits["nvidia.com/gpu"]`.
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields } from "../values.ts";

/** A field's name, an item's index, or the item that has a field with this value. */
export type Segment = string | number | { field: string; value: string };

const SEGMENT = /(?:^|\.)([\w-]+)|\.?\[(?:(\d+)|"([^"]*)"|'([^']*)'|(\w+)=([^\]]*))\]/gy;

/** Undefined if the text is not a path. */
export function parsePath(text: string): Segment[] | undefined {
  const matches = [...text.matchAll(SEGMENT)];
  if (matches.map(([whole]) => whole).join("") !== text) return undefined;
  return matches.map(([, name, index, quoted, singlyQuoted, field, value]) =>
    field ? { field, value } : index ? Number(index) : (name ?? quoted ?? singlyQuoted),
  );
}

export function valueAt(root: Json | undefined, path: Segment[]): Json | undefined {
  return path.reduce(child, root);
}

/** A copy with another value at the path, or with none. What is missing on the way is made. */
export function withValueAt(
  root: Json | undefined,
  path: Segment[],
  value: Json | undefined,
): Json | undefined {
  if (path.length === 0) return value;
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const [segment, ...below] = path;
  const made = typeof segment === "object" ? { [segment.field]: segment.value } : undefined;
  const inner = withValueAt(child(root, segment) ?? made, below, value);
  if (typeof segment === "string") {
    const mapping: Manifest = { ...fields(root), [segment]: inner ?? null };
    if (inner === undefined) delete mapping[segment];
    return mapping;
  }
  const items = Array.isArray(root) ? root : [];
  return items.toSpliced(indexIn(items, segment), 1, ...(inner == null ? [] : [inner]));
}

function child(parent: Json | undefined, segment: Segment): Json | undefined {
  if (typeof segment !== "string")
    return Array.isArray(parent) ? parent[indexIn(parent, segment)] : undefined;
  return Object.hasOwn(fields(parent), segment) ? fields(parent)[segment] : undefined;
}

/** An item that is not there would come last. */
function indexIn(items: Json[], segment: Exclude<Segment, string>): number {
  if (typeof segment === "number") return segment;
  const index = items.findIndex((item) => fields(item)[segment.field] === segment.value);
  return index < 0 ? items.length : index;
}
