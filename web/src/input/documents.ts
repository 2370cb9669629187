import type { Json } from "../engine/scenario.ts";
import { InputError, type Place } from "./input-error.ts";
import { leadingJson } from "./json.ts";
import { likelyCause, refuseOtherOutput } from "./mistakes.ts";
import { sections } from "./sections.ts";
import { fieldName, type Path, type Range, Text } from "./text.ts";
import { type AliasBudget, aliasBudget, type Ranges, YamlDocument } from "./yaml-values.ts";

/** One top-level value of a source. */
export interface Document {
  value: unknown;
  /** Where a field is, or the nearest one above it that exists; and how it is written there. */
  locate(path: Path): { place: Place; written: string };
}

export function objectDocument(source: string | undefined, value: unknown): Document {
  return { value, locate: (path) => ({ place: { source, field: fieldName(path) }, written: "" }) };
}

/** Empty documents, of which Helm writes many, are left out. */
export function textDocuments(text: Text, budget: AliasBudget): Document[] {
  const documents: Document[] = [];
  const add = (range: Range, value = yamlValue(text, range, budget)): void => {
    if (value !== null) documents.push({ value, locate: (path) => locate(text, range, path) });
  };
  for (let section of sections(text)) {
    refuseOtherOutput(text, section);
    for (let json; (json = leadingJson(text, section));) {
      add(json.range, json.value);
      section = { start: json.range.end, end: section.end };
    }
    add(section);
  }
  return documents;
}

function yamlValue(text: Text, range: Range, budget: AliasBudget): Json {
  try {
    return new YamlDocument(text, range, budget).value();
  } catch (error) {
    throw error instanceof InputError ? likelyCause(error, text, range) : error;
  }
}

/** No positions are kept while reading. The one document at fault is parsed again for them. */
function locate(text: Text, document: Range, path: Path): ReturnType<Document["locate"]> {
  const ranges: Ranges = new Map();
  const scratch = new Text(text.name, text.content); // Takes the repeated warnings.
  let value = new YamlDocument(scratch, document, aliasBudget(), ranges).value();
  const firstContent = /^([ \t]*)[^\s#]/m.exec(text.slice(document));
  let range = text.restOfLine(
    document.start + (firstContent ? firstContent.index + firstContent[1].length : 0),
  );
  for (const key of path) {
    const entry = ranges.get(value)?.get(key);
    if (!entry) break;
    range = entry.end - entry.start > 1 ? entry : text.restOfLine(entry.start);
    value = (value as Record<string, Json>)[key];
  }
  return { place: text.place(range, path), written: text.slice(range) };
}
