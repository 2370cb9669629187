import type { Amounts } from "../../engine/protocol.ts";

const BINARY = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** Exact, as it could be written in a manifest: `500m`, `2`, `1536Mi`. */
export function quantity(resource: string, amount: number): string {
  if (resource === "cpu") return amount % 1000 ? `${amount}m` : `${amount / 1000}`;
  if (!inBytes(resource) || amount === 0) return `${amount}`;
  const power = BINARY.findLastIndex((_, index) => amount % 1024 ** index === 0);
  return `${amount / 1024 ** power}${BINARY[power]}`;
}

/** Exact too, and all in one unit, so that they can be compared: `4000m`, `2500m`. */
export function quantities(resource: string, amounts: number[]): string[] {
  const areWhole = (unit: number) => amounts.every((amount) => amount % unit === 0);
  if (resource === "cpu" && !areWhole(1000)) return amounts.map((amount) => `${amount}m`);
  if (!inBytes(resource) || !amounts.some(Boolean))
    return amounts.map((amount) => quantity(resource, amount));
  const power = BINARY.findLastIndex((_, index) => areWhole(1024 ** index));
  return amounts.map((amount) => `${amount / 1024 ** power}${BINARY[power]}`);
}

/** Rounded, and both in the whole's unit: `3.5 / 4`, `0.5 / 16Gi`. */
export function share(resource: string, part: number, whole: number): string {
  const reference = whole || part;
  const power = inBytes(resource) ? BINARY.findLastIndex((_, i) => reference >= 1024 ** i) : 0;
  const unit = resource === "cpu" ? 1000 : 1024 ** Math.max(power, 0);
  const rounded = (amount: number) => Number((amount / unit).toFixed(amount < 10 * unit ? 2 : 1));
  return `${rounded(part)} / ${rounded(whole)}${BINARY[power] ?? ""}`;
}

/** Every resource named in any of the amounts: cpu, memory, and then the rest by name. */
export function resourcesIn(...amounts: Amounts[]): string[] {
  const names = amounts.flatMap((some) => Object.keys(some).filter((name) => some[name]));
  return [...new Set(["cpu", "memory", ...names.sort()])];
}

/** `05:12.004`; hours lead when there are any. */
export function clockText(milliseconds: number): string {
  const pad = (number: number, width = 2) => String(Math.floor(number)).padStart(width, "0");
  const seconds = milliseconds / 1000;
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${pad((seconds / 60) % 60)}:${pad(seconds % 60)}.${pad(milliseconds % 1000, 3)}`;
}

/** `1.4s`, `4:59`. */
export function countdown(milliseconds: number): string {
  const left = Math.max(0, milliseconds);
  if (left < 60_000) return `${(Math.ceil(left / 100) / 10).toFixed(1)}s`;
  const seconds = Math.ceil(left / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** `12 kB`, `3.4 MB`. */
export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The parts of a CamelCase name, for line breaks between them. */
export function humps(name: string): string[] {
  return name.split(/(?<=[a-z/])(?=[A-Z])/);
}

function inBytes(resource: string): boolean {
  return /^(memory|ephemeral-storage|hugepages-.*)$/.test(resource);
}
