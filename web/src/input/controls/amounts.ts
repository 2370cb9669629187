// The numbers of a slider, which may be written in different units: from `500m` to `4`.
import type { Json } from "../../engine/scenario.ts";

export interface Amount {
  number: number;
  suffix: string;
}

/** The size of each unit among those of its kind. `m` is a thousandth or a minute. */
const KINDS: Record<string, number | undefined>[] = [
  {
    ...{ m: 1e-3, "": 1, k: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15 },
    ...{ Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40, Pi: 2 ** 50 },
  },
  { ms: 1, s: 1e3, m: 6e4, h: 3.6e6 },
  { "%": 1 },
];

export function amountOf(value: Json | undefined): Amount | undefined {
  if (typeof value === "number") return { number: value, suffix: "" };
  const parts = typeof value === "string" && /^(-?\d*\.?\d+)([A-Za-z%]*)$/.exec(value);
  if (!parts || !KINDS.some((sizes) => Object.hasOwn(sizes, parts[2]))) return undefined;
  return { number: Number(parts[1]), suffix: parts[2] };
}

/** How many of that unit it is. Undefined if the units are of different kinds. */
export function inUnit({ number, suffix }: Amount, unit: string): number | undefined {
  if (number === 0) return 0;
  for (const { [suffix]: from, [unit]: to } of KINDS) {
    if (from && to) return rounded((number * from) / to);
  }
  return undefined;
}

/** Without the last digits of a binary fraction: 0.3 for 0.1 + 0.2. */
export function rounded(number: number): number {
  return Number(number.toPrecision(15));
}
