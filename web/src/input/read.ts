import { loadAll } from "js-yaml";
import type { Refusal } from "../engine/protocol.ts";
import type { Manifest, Scenario } from "../engine/scenario.ts";
import { InputError } from "./input-error.ts";

export interface Source {
  /** For messages: a file's name. */
  name?: string;
  /** YAML or JSON as text or bytes, an object, or an array of objects. */
  content: string | Uint8Array | object;
}

export interface Input {
  scenario: Scenario;
  warnings: string[];
  /** Finds the place of an engine's refusal of `scenario`. */
  place(refusal: Refusal): InputError;
}

/** Reads the sources as one input. Throws `InputError`. */
export function readInput(sources: Source[]): Input {
  const documents = sources
    .flatMap(({ content }) => (typeof content === "string" ? loadAll(content) : content))
    .filter(Boolean) as Manifest[];
  const scenario = documents.find(({ kind }) => kind === "Scenario") as Scenario | undefined;
  return {
    scenario: scenario ?? { apiVersion: "schedscope/v1", kind: "Scenario", cluster: documents },
    warnings: [],
    place: ({ message, path }) => new InputError(message, { field: path.join(".") }),
  };
}
