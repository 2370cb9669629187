// Quantities as kubectl sorts them and adds them up. What a pod requests is always the engine's figure.
import type { Json } from "../../../engine/scenario.ts";
import { show } from "../json.ts";

const DECIMAL = ["", "k", "M", "G", "T", "P", "E"];
const BINARY = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

export function isQuantity(value: Json | undefined): boolean {
  return typeof value === "number" || /^-?\d+(\.\d+)?([numkMGTPE]|[KMGTPE]i)?$/.test(show(value));
}

export function parseQuantity(quantity: Json | undefined): number {
  const [, digits = "0", suffix = ""] = /^(.*?)([a-zA-Z]*)$/.exec(show(quantity)) ?? [];
  const power = suffix ? "num kMGTPE".indexOf(suffix[0]) - 3 : 0;
  const scale = BINARY.includes(suffix) ? 1024 ** BINARY.indexOf(suffix) : 1000 ** power;
  return Number(digits) * scale;
}

export function isBinary(quantity: Json | undefined): boolean {
  return show(quantity).endsWith("i");
}

/** With the largest suffix that loses nothing. */
export function formatQuantity(amount: number, binary: boolean): string {
  const thousandths = Math.round(amount * 1000);
  if (amount < 1e12 && thousandths % 1000) return `${thousandths}m`;
  const [base, suffixes] = binary ? [1024, BINARY] : [1000, DECIMAL];
  let [rest, power] = [Math.round(amount), 0];
  for (; rest > 0 && rest % base === 0 && power < suffixes.length - 1; power++) rest /= base;
  return `${rest}${suffixes[power]}`;
}
