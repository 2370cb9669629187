import type { Refusal } from "../engine/protocol.ts";
import type { Scenario } from "../engine/scenario.ts";
import { assemble } from "./assemble.ts";
import { decode } from "./decode.ts";
import { objectDocument, textDocuments } from "./documents.ts";
import { InputError, withPlace } from "./input-error.ts";
import { EMPTY, templateHint } from "./mistakes.ts";
import { fieldName } from "./text.ts";
import { aliasBudget } from "./yaml-values.ts";

export interface Source {
  /** For messages: a file's name. */
  name?: string;
  /** YAML or JSON as text or bytes, an object, or an array of objects. */
  content: string | Uint8Array | object;
}

export interface Input {
  /** It shares objects with the sources, and with itself where YAML has aliases: do not edit it. */
  scenario: Scenario;
  warnings: string[];
  /** Finds the place of an engine's refusal of `scenario`. */
  place(refusal: Refusal): InputError;
}

/** Reads the sources as one input. Throws `InputError`. */
export function readInput(sources: Source[]): Input {
  const warnings: string[] = [];
  const budget = aliasBudget();
  const documents = sources.flatMap(({ name, content }) => {
    const written = asTextOrBytes(content);
    if (written === undefined) return [objectDocument(name, content)];
    const text = decode(name, written);
    const found = textDocuments(text, budget);
    warnings.push(...text.warnings);
    if (found.length === 0) warnings.push(withPlace("this holds no objects", { source: name }));
    return found;
  });
  if (documents.length === 0) {
    throw new InputError(EMPTY, { source: sources.length === 1 ? sources[0].name : undefined });
  }
  const { scenario, origin } = assemble(documents);
  const place = ({ message, path }: Refusal): InputError => {
    const from = origin(path);
    if (!from) return new InputError(message, { field: fieldName(path) });
    const { place, written } = from.document.locate(from.path);
    return new InputError(message + templateHint(written), place);
  };
  return { scenario, warnings, place };
}

function asTextOrBytes(content: Source["content"]): string | Uint8Array | undefined {
  if (typeof content === "string") return content;
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (!ArrayBuffer.isView(content)) return undefined;
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}
