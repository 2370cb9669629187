// From sources to a scenario: bytes become text, text becomes documents, and those are assembled.
import { type Catalogue, sentence } from "../base/reason.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { ReasonsOf } from "../engine/reason-fields.ts";
import type { Scenario } from "../engine/scenario.ts";
import { assemble } from "./assemble.ts";
import { Budget } from "./budget.ts";
import {
  type Document,
  objectDocument,
  plainReader,
  type Reader,
  textDocuments,
} from "./documents.ts";
import { refuseUnrenderedFile } from "./folders.ts";
import { InputError, placed, type Why } from "./input-error.ts";
import { EMPTY, withLikelyCause } from "./mistakes.ts";
import { reason } from "./reasons.ts";
import { holdsLogs } from "./sections.ts";
import { decoded, type Source } from "./sources.ts";
import { fieldName, Text } from "./text.ts";

export type { Source };

export interface Input extends ReasonsOf<"warnings"> {
  /** It shares objects with the sources, and with itself where YAML has aliases: do not edit it. */
  scenario: Scenario;
  warnings: string[];
  /** The names of the sources of which newer dumps have left nothing. */
  replaced: string[];
  /** Finds the place of an engine's refusal of `scenario`. */
  place(refusal: Refusal): InputError;
}

/** Reads the sources as one input, with all their fields. Throws `InputError`. */
export function readInput(sources: Source[], catalogue?: Catalogue, reader = plainReader): Input {
  try {
    const { documents, warnings } = documentsOf(sources, reader);
    const { scenario, origin, replaced, warnings: ofDumps } = assemble(documents);
    const warningsData = [...warnings, ...ofDumps];
    const placedError = ({ message, path }: Refusal) => {
      const from = origin(path);
      if (!from) return new InputError(message, { field: fieldName(path) }, catalogue);
      const { place, written } = from.document.locate(from.path);
      return new InputError(withLikelyCause(message, written, path.at(-1)), place, catalogue);
    };
    return {
      scenario,
      warnings: warningsData.map((warning) => sentence(warning, catalogue)),
      warningsData,
      replaced,
      place: (refusal) => placedError(refusal).withCodeOf(refusal),
    };
  } catch (error) {
    if (!catalogue || !(error instanceof InputError)) throw error;
    throw new InputError(error.why, error.place, catalogue);
  }
}

function documentsOf(
  sources: Source[],
  reader: Reader,
): { documents: Document[]; warnings: Why[] } {
  for (const { name } of sources) refuseUnrenderedFile(name);
  const budget = new Budget();
  const warnings: Why[] = [];
  const documents = decoded(sources).flatMap(({ name, content }) => {
    if (typeof content !== "string") return [objectDocument(name, content)];
    const text = new Text(name, content, reader.bracketedLength);
    const found = textDocuments(text, reader, budget);
    warnings.push(...text.warnings);
    if (found.length === 0 && !holdsLogs(text))
      warnings.push(placed(reason("Input.NoObjects"), { source: name }));
    return found;
  });
  if (documents.length === 0)
    throw new InputError(EMPTY, { source: sources.length === 1 ? sources[0].name : undefined });
  return { documents, warnings };
}
