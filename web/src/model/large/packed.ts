import { exactJson } from "../../engine/exact-integer.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { codeIn, type PluginCode } from "../store/consent.ts";
import { sizeOf, type Size } from "./size.ts";

/** A scenario as a Blob, which passes between threads without being copied, and its outline. */
export interface Packed {
  json: Blob;
  title?: string;
  description?: string;
  size: Size;
  plugins: PluginCode[];
}

/** `scenario` must hold nothing private. */
export function pack(scenario: Scenario): Packed {
  const { title, description } = scenario;
  const json = new Blob([exactJson(scenario)]);
  return { json, title, description, size: sizeOf(scenario), plugins: codeIn(scenario) };
}
