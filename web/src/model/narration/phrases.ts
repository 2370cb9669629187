import type { ObjectName, PodKey } from "../../engine/trace.ts";

/** `web` in the default namespace, `data/web` elsewhere. */
export function podName(key: PodKey): string {
  return key.replace(/^default\//, "");
}

/** `node a`, `pod web`, `Deployment shop/cart`. */
export function objectName({ kind, name, namespace }: ObjectName): string {
  const noun = kind === "Pod" || kind === "Node" ? kind.toLowerCase() : kind;
  if (kind === "Node" && name.startsWith("node-")) return name;
  return `${noun} ${namespace ? podName(`${namespace}/${name}`) : name}`;
}

/** `1 node`, `3 nodes`. */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** `a`, `a and b`, `a, b and c`, `a, b, c and 5 more`. */
export function list(names: readonly string[], limit = 3): string {
  const shown =
    names.length > limit + 1 ? [...names.slice(0, limit), `${names.length - limit} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** `250ms`, `1.5s`, `5m`, `1h2m3s`. */
export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  const tenths = Math.round(milliseconds / 100);
  const parts = {
    h: Math.floor(tenths / 36_000),
    m: Math.floor(tenths / 600) % 60,
    s: (tenths % 600) / 10,
  };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount ? `${amount}${unit}` : ""))
    .join("");
}

export function capitalised(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}
